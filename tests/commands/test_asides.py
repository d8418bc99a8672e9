"""No label, option or aside of the GM's reaches a player, and a line reaches only whom it names."""

from random import Random

import pytest

from gmdesk.desk.players.seats import Seats
from gmdesk.engine.history import events as ev
from tests.commands.test_any_line import shaped_line
from tests.engine.table import attempt, play, refusal, seated

PUBLIC_LINES = (
    *("say The door opens", "tell mira You feel fine", "summary We left town"),
    *("give mira ring", "give stash 3 torches", "give party rope", "give bram key from warden"),
    *("clock Alarm{} 6 show", "counter mira Charm{} 3 public", "effect guard dazed{} public"),
    *("scene The Gate{} public", "rename guard Wendel", "new npc Hob", "set mira gear lamp"),
    *("handout letter whole titled The Will", "roll mira agi vs easy", "hurt guard 2"),
    *("pp mira +1", "attack warden bram", "ask party agi vs easy", "xp party +1"),
)
ASIDES = (
    *(" # xyzzy", " #xyzzy", "# xyzzy", " (xyzzy)", " (xyzzy).", " (it is xyzzy!)", " [xyzzy]"),
    *(" {xyzzy}", " (xyzzy", " (a (b) xyzzy)", " // xyzzy", " GM: xyzzy", " %%xyzzy%%"),
    *(' # the "xyzzy"', " (xyzzy) # plugh", " secret", " SECRET", ", secret", " --secret"),
    *(" blind", " hidden", " private", " (secret)"),
)
OPTIONS = ("secret", "blind", "hidden", "private")


@pytest.fixture
def table(desk):
    play(desk, "give warden 99 keys", "new scene Letter: Come at once.", "scene The Road")
    return desk


def all_that_players_have(desk):
    seats = ["", *(one.id for one in desk.game.party)]
    pages = Seats(desk.save.folder).views(seats)
    readers = [desk.review.reader(seat=name) for name in ("mira", "bram")]
    logs = [item.text for reader in readers for item in reader.items("")]
    recaps = [list(reader.recap("").sessions) for reader in readers]
    return repr((pages, logs, recaps)).lower()


@pytest.mark.parametrize("line", PUBLIC_LINES)
def test_no_aside_reaches_a_player(table, line):
    play(table, line.format(""), "undo", "roll d6")
    for aside in ASIDES:
        typed = line.format(aside) if "{}" in line else line + aside
        reply = attempt(table, typed)
        if not reply.ok and reply.suggestions:
            reply = play(table, reply.suggestions[0].line)
        if reply.entry:
            seen = all_that_players_have(table)
            assert "xyzzy" not in seen and "plugh" not in seen, typed
            # The roles of some spans are called `secret`, so only text that ends in one counts.
            assert not any(f" {word}'" in seen for word in OPTIONS), typed
            play(table, "undo")


@pytest.mark.parametrize("rules", ["cortex", "target-number", "5e", "any"])
def test_no_label_on_any_command_is_in_an_event(rules):
    """The players' views are made of events, so a label that is in none cannot reach them."""
    random, desk, accepted = Random(19), seated(rules), 0
    for _ in range(600):
        line = shaped_line(rules, random)
        if '"' not in line and (entry := attempt(desk, f"{line} # xyzzy").entry):
            accepted += 1
            own = (
                ev.SubjectChanged,
                ev.Noted,
                ev.ThreadChanged,
                ev.ReminderSet,
                ev.ReminderEnded,
                ev.Fixed,
            )
            events = [e for e in entry.events if not isinstance(e, (*own, ev.Undone, ev.Redone))]
            assert "xyzzy" not in repr(events), line
    assert accepted > 50


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Room #3 is locked", "Room #3 is locked"),
        ('"Who goes there?"', '"Who goes there?"'),
        ('"Halt!" # he is "bluffing"', '"Halt!"'),
        ('He is 6" tall # the "mimic"', 'He is 6" tall'),
        ('"The door opens (slowly)"', "The door opens (slowly)"),
        ('"Press # to open"', "Press # to open"),
        ("The (old) door opens", "The (old) door opens"),
        ("It is a secret", "It is a secret"),
        ("The way is hidden.", "The way is hidden."),
        ("See https://example.org/map", "See https://example.org/map"),
        ("The guard turns to Mira", "The guard turns to Mira"),
    ],
)
def test_what_is_the_players_is_shown_whole(typed, shown):
    desk = seated()
    play(desk, f"say {typed}")
    assert desk.game.aloud == shown


@pytest.mark.parametrize(
    "line", ["say It opens (slowly)", 'say "Go," he says (twice) # a lie', "say Keep it secret"]
)
def test_the_last_suggestion_shows_it_all(line):
    desk = seated()
    play(desk, desk.run(line).suggestions[-1].line)
    assert desk.game.aloud.endswith(line.partition(" #")[0].split()[-1])


def test_an_npcs_aside_on_a_thing_stays_behind(desk):
    play(desk, "give warden 2 rings (cursed)", "give mira ring from warden")
    assert [str(pile) for pile in desk.campaign.things(desk.game.party[0])] == ["ring"]
    play(desk, 'give bram "rings (cursed)" from warden')
    assert "cursed" in str(desk.campaign.things(desk.game.party[1])[0])


def told(desk, line):
    (event,) = (e for e in play(desk, line).entry.events if isinstance(e, ev.Told))
    return "".join(desk.game.characters[who].name[0] for who in event.listeners), event.text


@pytest.mark.parametrize(
    ("line", "listeners", "text"),
    [
        ("tell mira Bram is the traitor", "M", "Bram is the traitor"),
        ("tell mira and bram you smell smoke", "MB", "you smell smoke"),
        ("tell Mira Vale & Bram Oake Run", "MB", "Run"),
        ("tell mira,bram Will you come?", "MB", "Will you come?"),
        ("tell mira, you feel ill", "M", "you feel ill"),
        ("tell mira, Warden is a spy", "M", "Warden is a spy"),
        ("tell mira: Bram, I said, is a spy", "M", "Bram, I said, is a spy"),
        ("tell to mira Run", "M", "Run"),
        ("tell the party Run", "MB", "Run"),
        ("tell party but the door is shut", "MB", "but the door is shut"),
    ],
)
def test_whom_tell_reaches(line, listeners, text):
    assert told(seated(), line) == (listeners, text)


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("tell mira, Bram is a spy", [("M", "Bram is a spy"), ("MB", "is a spy")]),
        ("tell mira,Bram is a spy", [("M", "Bram is a spy"), ("MB", "is a spy")]),
        ("tell mira bram You hear it", [("M", "bram You hear it"), ("MB", "You hear it")]),
        ("tell mira and b You hear it", [("M", "and b You hear it"), ("MB", "You hear it")]),
        ("tell mira and brma Run", [("M", "and brma Run")]),
        ("tell party except bram Run", [("M", "Run"), ("MB", "except bram Run")]),
    ],
)
def test_an_audience_that_reads_two_ways_is_refused_with_both(line, readings):
    desk = seated()
    reply = attempt(desk, line)
    assert not reply.ok and [told(desk, each.line) for each in reply.suggestions] == readings


@pytest.mark.parametrize("line", ["say to mira Run", "say mira: Run", "say Run to mira"])
def test_say_takes_no_listener(line):
    desk = seated()
    private, public = attempt(desk, line).suggestions
    assert told(desk, private.line) == ("M", "Run")
    play(desk, public.line)
    assert desk.game.aloud == line.removeprefix("say ")


@pytest.mark.parametrize("ending", ["to mira", "mira", "for mira and bram", "to mira only"])
def test_a_title_that_ends_in_a_name_is_refused_with_both(table, ending):
    reply = attempt(table, f"handout letter whole titled The hidden door {ending}")
    private, public = (play(table, each.line).entry.events[-1] for each in reply.suggestions)
    assert private.handout.listeners and private.handout.title == "The hidden door"
    assert (public.handout.listeners, public.handout.title) == ((), f"The hidden door {ending}")


def test_a_handout_for_the_party_is_everyones_and_says_what_it_gave(table):
    reply = play(table, "handout letter party whole")
    assert reply.entry.events[-1].handout.listeners == ()
    assert "Come at once." in reply.text


def test_a_house_rule_cannot_be_secret():
    assert "cannot be secret" in refusal(seated(), "rule initiative each-round secret")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("add guard x4", "Players see it"),
        ("add guard x4 hidden", "Only you see it"),
        ("roll guard agi", "Players see it"),
        ("roll guard agi secret", "Only you see it"),
        ("tell mira Run", "Only Mira sees it"),
        ("xp party +1", "Only Mira and Bram see it"),
        ("counter mira Doom 2", "Only you see it"),
        ("set guard agi d12", "Only you see it"),
        ("note Hm", "Only you see it"),
        ("show mira", "Only you see it"),
        ("undo", "Players may see it"),
        ("import npc cast.md", "Players may see it"),
    ],
)
def test_the_preview_says_who_will_see(line, says):
    assert str(seated().preview(line).audience) == says


@pytest.mark.parametrize("seed", range(3))
def test_no_page_changes_for_anyone_who_was_not_said_to_see(desk, seed):
    random, kinds = Random(seed), set()

    def pages():
        names = {one.id: one.name for one in desk.game.party} | {"": "TV"}
        views = Seats(desk.save.folder).views(names)
        # What is on offer also lapses with time, which tells nothing.
        return {names[seat]: (v.table, v.sheet, v.told, v.history) for seat, v in views.items()}

    for _ in range(250):
        before, reply = pages(), attempt(desk, shaped_line("cortex", random))
        if (seen_by := reply.facts.get("seen_by")) is not None:
            kinds.add(tuple(seen_by))
            changed = {name for name, page in pages().items() if before.get(name, page) != page}
            assert seen_by == ["everyone"] or changed <= set(seen_by), reply.entry.line
    assert {(), ("everyone",)} <= kinds


@pytest.mark.parametrize(
    "line",
    [
        *(f"tell party {words} He lies" for words in ("(not bram)", "(except Bram):", "-bram")),
        *(f"tell party {words} bram He lies" for words in ("other than", "apart from", "w/o")),
        *("clock Assassins show up 6", "clock show trial 6", "clock Going to the show 6"),
        *("effect mira public enemy", "counter mira Public Shame 3", "clock Rats hide out 4"),
        "give mira 2 rings to bram",
    ],
)
def test_a_line_that_would_say_or_show_something_else_is_refused(table, line):
    assert refusal(table, line)


def test_a_whisper_with_no_name_goes_to_nobody(table):
    play(table, "new pc Isket")
    assert "Who is to hear" in refusal(table, "tell I saw Bram take it")
    assert play(table, "tell i You saw it").facts["seen_by"] == ["Isket"]


def test_a_title_that_ends_in_public_is_not_made_public_by_that(table):
    play(table, "scene Xyzzy goes public")
    assert "Xyzzy" not in str(all_that_players_have(table))


@pytest.mark.parametrize("aside", ["(She is xyzzy.)", "// xyzzy", "# xyzzy", "*(Only if xyzzy)*"])
def test_a_passage_keeps_back_what_the_desk_would(desk, tmp_path, aside):
    page = tmp_path / "inn.md"
    page.write_text(f"# Inn\n\n> The fire (what is left) is low. {aside}\n", encoding="utf-8")
    play(desk, f"adventure {page}", "scene inn", "aloud")
    seen = str(all_that_players_have(desk))
    assert "what is left" in seen and "xyzzy" not in seen


def test_a_plural_says_when_it_takes_in_an_ambush(table):
    play(table, "new npc Rat x2 hidden", "add rat")
    assert any("hidden too" in each for each in play(table, "hurt rats 1").warnings)
    assert play(table, "reveal rat1").ok
