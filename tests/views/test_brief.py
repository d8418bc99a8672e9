"""The short form of a result, and numbers beside names."""

import re
from pathlib import Path
from random import Random

import pytest

from gmdesk.desk.opening import scratch_desk
from gmdesk.desk.reviewing.review import ENDINGS
from gmdesk.engine.history import events as ev
from gmdesk.engine.sheets.damage import in_words
from gmdesk.ui.rows.reply import reply_lines
from gmdesk.views import charts
from gmdesk.views.exports import log as logs
from gmdesk.views.exports import recap
from gmdesk.views.players.table import table_view
from gmdesk.views.players.text import table_text
from tests.engine.table import play

CASES = Path(__file__).parents[1] / "cases"
GAMES = ("cortex", "target-number")


def seated(rules="cortex"):
    desk = scratch_desk(rules=rules, seed=1)
    prefix = "" if rules == "cortex" else "target-number-"
    play(desk, f"import pc {CASES}/{prefix}party.md", "new npc Rat x12")
    return desk


def rows(reply, width=80):
    return [line.plain.rstrip() for line in reply_lines(reply, "", width, "Ctrl+L")]


def shown(*lines, width=80):
    return [re.sub(" +Ctrl", " Ctrl", row[3:]) for row in rows(play(seated(), *lines), width)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["roll mira agi+covert vs 7 rolled 6 4"],
            ["Success by 3 · Mira Vale: 10 against 7 · Agility d10[6] + Covert d4[4]"],
        ),
        (
            ["attack mira rat2 rolled 3 3 / 4 / 2"],
            [
                "Hit by 2 · Mira on Rat 2: 1 Stun 3 Wounds, 8 left",
                "d10[3]+d10[3] = 6 vs d6[4] · margin 2 + Longsword d8[2] W",
            ],
        ),
        (["pp party +1"], ["+1 PP each, now 7 · Mira, Bram"]),
        (["pp mira +2", "pp party +1"], ["+1 PP each · Mira (9), Bram (7)"]),
        (["xp party +3"], ["+3 XP each, now 3 · Mira, Bram"]),
        (["give party 5 gold"], ["+5 gold each, now 5 · Mira, Bram"]),
        (["effect foes blinded"], ["Each is blinded · Rat 1–12"]),
        (["new npc Bat x12 hidden"], ["Now at the table, hidden · Bat 1–12"]),
        (
            ["hurt rat2 10 stun", "hurt foes 3 stun"],
            [
                "3 Stun each · Rat 1 (9 left), Rat 2, Rat 3–12 (9 left) │ Knocked out: Rat 2.",
            ],
        ),
        (
            ["roll party agi vs 5 mira=10 bram=2"],
            ["1 of 2 succeed · Agility against 5", "✔ 10 Mira  ✘  2 Bram Ctrl+L for more"],
        ),
        (
            ["say " + "The bell tolls again. " * 30],
            ["Shown to the players: The bell tolls again. The bell…"],
        ),
        (
            ["pp party +1", "undo", "redo"],
            ["Redid #3: pp party +1 │ +1 PP each, now 7 · Mira, Bram"],
        ),
    ],
)
def test_the_outcome_comes_first_in_a_line_or_two(lines, expected):
    assert shown(*lines) == expected


def test_initiative_is_cut_to_a_line_and_the_whole_reply_keeps_its_dice():
    reply = play(seated(), "fight")
    order, turn = rows(reply, 60)
    assert re.fullmatch(r" • Initiative · .*, \+\d+ more", order)
    assert "’s turn." in turn
    assert turn.endswith("Ctrl+L for more")
    assert reply.text.count("d6[") > 24


def test_faces_give_way_to_a_pointer_when_they_do_not_fit():
    assert shown("roll 40d1") == ["Total 40 Ctrl+L for more"]


def test_a_groups_table_has_aligned_columns():
    _, *table = shown("roll foes agi vs 3", width=60)
    starts = {tuple(m.start() for m in re.finditer("[✔✘‼]", row)) for row in table}
    assert len(starts - {()}) == 1
    assert len(re.findall(r"Rat \d+", " ".join(table))) == 12


def test_a_groups_attack_is_one_summary():
    reply = play(seated(), "set party lp 200", "attack rats mira,bram")
    told = " ".join(rows(reply, 60))
    for name in ("Mira Vale", "Bram Oake"):
        own = [each for each in reply.entry.results if reply.entry.people[each.rival].name == name]
        hits = sum(each.succeeded for each in own)
        left = 200 - sum(each.strike.dealt.total for each in own)
        assert re.search(rf"{hits} of 6 hit {name}: [^.]*, {left} left", told)
    assert "Rat 1 " not in told


def test_a_fix_says_what_else_came_out_differently():
    told = " ".join(shown("hurt rat1 2 stun", "hurt rat1 5 stun", "fix -2 hurt rat1 9 stun"))
    assert told.startswith("Fixed #3: Rat 1 takes 9 Stun.")
    assert "Then #4: Rat 1 takes 5 Stun → knocked out" in told


def test_the_preview_is_the_short_form():
    assert seated().preview("pp party +1").subject == "+1 PP each, now 7 · Mira, Bram"


def any_line(random, desk):
    pc = random.choice(desk.game.party).name.split()[0]
    one, other = random.sample([pc, *(f"rat{n}" for n in range(1, 13))], 2)
    who = random.choice((one, f"{one},{other}", "party", "foes", "all"))
    veil, n = random.choice(("", "", "", " secret", " blind")), random.randint(1, 9)
    return random.choice(
        [
            f"roll {who} d8+d6 vs {n}{veil}",
            f"roll {who} d8 vs {other} d6{veil}",
            f"roll {one} 5 vs {other} 3",
            f"roll {one} d8 vs {other} {n}",
            f"odds {who} d8 vs {n}",
            f'roll {who} d8 for "Door 2" vs 30',
            *[f"attack {one} {other} force{veil}"] * 2,
            f"attack foes {pc},{other} force{veil}",
            f"hurt {who} {n}{veil}",
            f"heal {who} {n + 9} force",
            f"effect {who} dazed {random.choice(('for 1h', 'for 1', f'until end {other}'))}",
            f"pp {who} +1 force{veil}",
            f"fix -{n % 3 + 1} hurt {who} {n * 2}",
            *(f"{verb} {one} 1 force" for verb in ("boost", "soak")),
            *(f"xp {who} +{n}", f"give {who} {n} gold", f"counter {who} Luck {n}"),
            *(f"clear {who} dazed", f"remind {n}0m Bell", f"wait {n}h", f"rest {who} {n}d"),
            *(f"reroll {one}", f"init {one} {n}", f"wind {who}", f"reveal {who}", f"show {one}"),
            *("fight", "fight party foes mob", "fight end", "show fight", "delay"),
            *("next", "next", "next", "undo", "redo"),
            *('clock "Alarm 2" 6', "clock alarm show", "clock alarm +1"),
        ]
    )


def spelled_out(text):
    """With every name of a run such as `Rat 1–3`."""

    def names(run):
        return ", ".join(f"Rat {n}" for n in range(int(run[1]), int(run[2]) + 1))

    return re.sub(r"Rat (\d+)–(\d+)", names, " ".join(text.split()))


def needs_acting_on(entry, rules):
    """Pairs of a name, or none, and the words that must be shown with it."""
    if entry.visibility != "public":
        yield "", entry.visibility
    for event in entry.events:
        name = entry.people[event.who].name if isinstance(event, ev.Personal) else ""
        match event:
            case ev.Hurt(status=status) if status != "ok":
                yield name, rules.say(in_words(status))
            case ev.Healed(revived=True, status="ok"):
                yield name, "back up"
            case ev.EffectEnded(_, effect):
                yield name, f"no longer {effect}"
            case ev.ReminderEnded(reminder, True):
                yield "", f"Due: {reminder.text}"
            case ev.TurnSkipped() if not event.mob:
                yield name, "skipped"
    blows = {each.rival: each.strike for each in entry.results if each.strike and each.succeeded}
    for who, strike in blows.items():
        if strike.status != "ok":
            yield entry.people[who].name, rules.say(in_words(strike.status))


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_the_gm_must_act_on_is_left_out(rules, seed):
    random, desk, checked = Random(seed), seated(rules), 0
    for _ in range(150):
        reply = desk.run(line := any_line(random, desk))
        assert "fault" not in reply.text, line
        if not (entry := reply.entry):
            continue
        width = random.choice((40, 60, 80, 132))
        drawn = rows(reply, width)
        assert max(map(len, drawn)) <= width, line
        text = spelled_out(
            " ".join(row[3:] for row in drawn).replace("Ctrl+L", "").replace("for more", "")
        )
        told = entry.revisions[0] if entry.revisions else entry
        for name, words in needs_acting_on(told, desk.system):
            checked += 1
            assert words.lower() in text.lower(), (line, text)
            short = name if name.startswith("Rat") else name.partition(" ")[0]
            assert re.search(rf"{short}\b", text), (line, text)
        for warning in reply.warnings:
            assert set(re.findall(r"\w+", warning)) <= set(re.findall(r"\w+", text)), (line, text)
    assert checked > 5


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_no_number_runs_into_a_name(rules, seed):
    random, desk, texts = Random(seed), seated(rules), []
    for _ in range(150):
        preview = desk.preview(line := any_line(random, desk))
        reply = desk.run(line)
        if reply.ok:
            texts += [preview.subject, preview.chances, reply.text, *rows(reply)]
            texts += [hint.text for hint in reply.hints]
            texts.append(table_text(table_view(desk.save, desk.game, desk.campaign, "")))
    texts.append(desk.previously().text)
    for for_players in (False, True):
        reader = desk.review.reader(for_players=for_players)
        for form in ENDINGS["log"].values():
            texts.append("".join(logs.written(form, reader.rules, reader.items(""))))
        texts += ["".join(write(reader.recap("session:all"))) for write in recap.FORMATS.values()]
        texts.append(str(charts.report(reader.figures(""))))
    for record, _ in filter(None, desk.review.reader().search("", everything=True)):
        texts += [text.text for label, text in desk.review.opened(record)[0] if label != "Typed"]
    for text in texts:
        plain = re.sub("<[^>]*>", "", text)
        assert not re.findall(r".*(?:Rat|Door|Alarm) \d+ [-+<>]?\d.*", plain)
