import pytest


def test_reviewing_neither_changes_the_game_nor_starts_a_session(table, tmp_path):
    table.play("roll 2d6", "session end")
    before = table.desk.game, table.desk.save.last
    table.play("star 3", "annotate 3 Well", "log", "stats", f"export log {tmp_path}/log.md")
    assert (table.desk.game, table.desk.save.last) == before


def test_a_star_toggles_and_lands_on_the_entry_that_counts(table):
    assert table.play("roll mira d8 vs 9", "boost mira 1", "star").facts["number"] == 3
    assert [each["number"] for each in table.log("is:starred")] == [3]
    table.play("star 3")
    assert table.log("is:starred") == []


def test_an_annotation_that_is_replaced_is_said_once_more(table):
    assert "It was: First" in table.play("annotate 1 First", "annotate 1").text
    assert "annotation" not in table.log()[0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("star 9", "runs from 1 to 2"),
        ("star mira", "an entry’s number"),
        ("annotate well", "an entry’s number"),
        ("annotate 1", "has no annotation"),
        ("export stats x.md", "“log” or “recap”"),
        ("export recap x.csv", ".md or .html"),
        ("export recap x.md as", "Give a PC"),
        ('export recap x.md as ""', "Give a PC"),
        ("export recap x.md as guard", "no PC “guard”"),
        ("export recap x.md session:2", "no session 2"),
        ("export recap x.md unicorn", "nothing to recap"),
        ("export log missing/x.csv", "Cannot write"),
        ("export log x.csv who:mria", "Did you mean Mira Vale?"),
        ("export log x.csv unicorn", "nothing was written"),
    ],
)
def test_refusals_leave_no_file(table, line, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reply = table.desk.run(line)
    assert not reply.ok
    assert reason in reply.text
    assert [each.name for each in tmp_path.iterdir()] == ["night"]


def test_log_gives_the_latest_matches_in_order(table):
    table.play(*(f"note number {n}" for n in range(12)), "roll 2d6")
    entries = table.play("log kind:note").facts["entries"]
    assert [each["text"] for each in entries] == [f"Note: number {n}" for n in range(2, 12)]


def test_an_export_asks_before_it_overwrites(table, tmp_path):
    path = tmp_path / "the night.HTML"
    path.write_text("mine")
    table.play("note The duke did it", "say A bell tolls.")
    reply = table.desk.run(f'export recap "{path}" players')
    assert (reply.ok, path.read_text()) == (False, "mine")
    table.play(reply.hints[0].line)
    assert "A bell tolls." in path.read_text()
    assert "duke" not in path.read_text()
