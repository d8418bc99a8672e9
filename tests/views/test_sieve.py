"""The quick searches and figures give exactly what narrating and reading every entry would."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from gmdesk.base.errors import Refusal
from gmdesk.base.text import fold
from gmdesk.engine.history.entry import Identity
from gmdesk.engine.history.log import commands_back, newest_first, oldest_first
from gmdesk.storage import Save
from gmdesk.views.figures import Figures
from gmdesk.views.filters import Filter
from gmdesk.views.gm import log as gm
from gmdesk.views.gm.sieve import Sieve

GOLDEN = Path(__file__).parents[1] / "storage" / "golden"
WORDS = ("Café", "WOLVES", "Straße", "Ærø", "Дракон", "龍", "ﬁnch™", "ogre’s", 'a"b\\c', "🔥ember")
SEARCHES = (
    *("cafe", "wolf", "strasse", "aero", "ДРАКОН", "龍", "finch", "ogres", "ember", "wendel"),
    *("botched", '"knocked out"', "wounds", "extraordinary", "undid", "guard", "12", "nowhere"),
    *("who:warden cafe", "session:2 wolf", "scene:road wolf", "is:undone cafe", "who:nobody cafe"),
)


def step(random, last):
    who, other = random.sample(("mira", "bram", "guard", "warden", "wendel"), 2)
    word, back = random.choice(WORDS), random.randint(1, 4)
    return random.choice(
        [
            *[f"roll {who} d4+d4 vs {random.randint(2, 7)} # {word}"] * 2,
            *[f"attack {who} {other} force"] * 2,
            *(f"{verb} {word}" for verb in ("note", "thread", "summary", "tell mira", "say")),
            *(f"{verb} {who} 1" for verb in ("boost", "soak", "hurt")),
            *(f"give {who} 2 {word}", f"use {who} {word}", f"effect {who} {word} for 1"),
            *(f"fix -{back} note {word}", f"fix -{back} roll {who} d6 vs 3", f"reroll {who}"),
            *(f"fix -{back} boost {who} 1", f"give {who} 2 rubies", f"use {who} rubies"),
            *(f"annotate {random.randint(1, last)} {word}", f"scene The Road to {word}"),
            *("rename guard Wendel", f"side {who} ally", f"heal {who} 9 force", f"pp {who} +1"),
            *("fight", "fight end", "next", "next", "session end", "wait 2h", f"remind 1h {word}"),
            *["undo"] * 4,
            *["redo"] * 2,
        ]
    )


def outcome(work):
    try:
        return work()
    except Refusal as refusal:
        return str(refusal).partition(". ")[0]


@pytest.mark.parametrize("game", ["table", "target_number"])
@pytest.mark.parametrize("seed", range(5))
def test_a_random_game_is_searched_and_added_up_as_the_plain_way_would(request, game, seed):
    desk, random = request.getfixturevalue(game).desk, Random(seed)
    for _ in range(150):
        desk.run(step(random, desk.save.last))
    save, reader = Save(desk.save.folder), desk.review.reader()
    records = list(newest_first(save))[::-1]
    assert list(oldest_first(save)) == records
    standing = [r for r in records if r.standing in ("counts", "amendment")]
    assert [r.entry.number for r in standing if not r.entry.revisions] == [
        entry.number for entry, _ in commands_back(save)
    ][::-1]

    everything = [gm.item_of(each, save.marks(), save.campaign().renamed()) for each in records]
    counted = [item for item, r in zip(everything, records, strict=True) if r.standing == "counts"]
    seated = [Identity(one.name, one.pc) for one in desk.game.characters.values()]
    party = [person for person in seated if person.pc]

    def agree(text):
        def plainly(items, **options):
            return Filter(reader.rules, text, seated).select(items, **options)

        def told(items):
            return outcome(lambda: sorted((item.number, item.text) for item in items))

        expected = told(plainly(everything))
        assert told(reader.items(text, everything=True)) == expected
        found = filter(None, reader.search(text, everything=True))
        assert told(item for _, item in found) == expected
        names = Filter(reader.rules, text, seated).names
        assert outcome(lambda: reader.figures(text).facts()) == outcome(
            lambda: Figures(reader.rules, plainly(counted, anyone=True), party, names).facts()
        )

    for text in ("", *SEARCHES):
        agree(text)
    assert_no_word_is_sifted_out(save)


def assert_no_word_is_sifted_out(save):
    rules, marks, renamed = type(save.game().rules), save.marks(), save.campaign().renamed()
    for record in oldest_first(save):
        item = gm.item_of(record, marks, renamed)
        words = fold(f"{item.text} {item.mark.note}").split()
        assert Sieve(rules, words, marks, renamed).may_hold(record.entry), item.text


@pytest.mark.parametrize("golden", [each.parent for each in sorted(GOLDEN.glob("*/head.json"))])
def test_no_word_of_a_golden_save_is_sifted_out(golden):
    assert_no_word_is_sifted_out(Save(golden))


def test_an_amendment_that_a_fix_made_counts_within_its_roll(table):
    table.play("roll mira d8 vs 4 rolled 4", "note A slip", "fix -1 boost mira 1")
    assert table.tally("Mira Vale")["successes"] == 1


@pytest.mark.parametrize("several", ["rubies", "knives", "loaves", "torches", "potions of luck"])
def test_a_singular_that_only_the_narration_has_is_found(table, several):
    table.play(f"give mira 3 {several}", f"use mira {several}")
    assert_no_word_is_sifted_out(Save(table.folder))


def test_only_an_entry_that_may_match_is_narrated(table, monkeypatch):
    table.play("note A basilisk", *["roll mira d8"] * 9)
    narrated, narrate = [], gm.narrate
    monkeypatch.setattr(gm, "narrate", lambda entry: narrated.append(entry) or narrate(entry))
    assert [each["number"] for each in table.log("basilisks")] == [3]
    assert table.tally("Mira Vale")["rolls"] == 9
    assert [entry.number for entry in narrated] == [3]


@pytest.mark.parametrize("job", [("stats",), ("log", "basilisk")])
def test_an_edit_that_keeps_a_chapters_size_and_date_is_refused(table, job):
    table.play("note A basilisk", *["roll mira d8"] * 9)
    path = table.folder / "chapter-00001.json"
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b"basilisk", b"basilica"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "changed since it was saved, in entry 3" in table.refusal(*job)


def test_a_chapter_that_an_editor_has_laid_out_afresh_reads_the_same(table):
    table.play("note Le café", "roll mira d8", "undo", *["roll mira d8"] * 6)
    before = table.log("cafe"), table.stats()
    for name in ("chapter-00001.json", "chapter-00002.json"):
        path = table.folder / name
        document = json.loads(path.read_bytes())
        path.write_text(json.dumps(document, indent=2, ensure_ascii=False), encoding="utf-8")
    assert (table.log("cafe"), table.stats()) == before


def test_each_side_has_its_own_filter_and_an_ally_is_not_in_the_partys_figures(table):
    table.play("side warden ally", "new npc Clerk neutral")
    table.play(*(f"roll {who} d8 vs 3" for who in ("mira", "warden", "clerk", "guard")))
    for side, name in (
        ("party", "Mira"),
        ("allies", "Warden"),
        ("neutrals", "Clerk"),
        ("foes", "Guard"),
    ):
        (found,) = table.log("kind:roll", f"who:{side}")
        assert found["text"].startswith(name)
    assert (table.stats()["party"]["rolls"], table.tally("Warden")["rolls"]) == (1, 1)


def test_the_campaigns_kinds_can_be_asked_for(table):
    table.play("give mira rope", "thread Who paid?", "tell mira Run", "summary We ran.")
    kinds = ("things", "thread", "told", "summary")
    assert [[e["number"] for e in table.log(f"kind:{k}")] for k in kinds] == [[3], [4], [5], [6]]
