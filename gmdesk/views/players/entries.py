"""What one entry may say to the players."""

import re

from gmdesk.base.spans import AnyText, Span, safe_lines, span
from gmdesk.base.text import clean, clean_line
from gmdesk.base.values import Value, replace
from gmdesk.engine import events as ev
from gmdesk.engine.ask import INITIATIVE
from gmdesk.engine.character import HEALTH_FIELDS
from gmdesk.engine.damage import NO_DAMAGE, Damage, Status, Survival
from gmdesk.engine.entry import Entry, Identity
from gmdesk.engine.game import Task
from gmdesk.engine.installed import rules_named
from gmdesk.engine.records import Handout
from gmdesk.engine.rolls.check import SUCCESSES, Outcome
from gmdesk.engine.rolls.pool import Pool, Roll, Term
from gmdesk.engine.rolls.result import SAVE, Result
from gmdesk.views import survival
from gmdesk.views.arithmetic import arithmetic, band_upshot, fall, outcome_words, upshot, with_total
from gmdesk.views.effects import bearing
from gmdesk.views.facts import Facts
from gmdesk.views.happening import THE_STASH, Attempt, Dealing, dealings, skill_of
from gmdesk.views.item import Harm, Luck, Trial

_SOMEONE = Identity("Someone")
_UNLABELLED = re.compile(r"[0-9dF%+\-*/(){},khlrofp!<>= ]+")
# A botch or a great success would give away how many dice an NPC has, or how large.
_PLAINLY: dict[Outcome | None, Outcome] = {"botch": "failure", "great": "success"}


class PublicRoll(Value, frozen=True):
    """What a roll's line says, and no more."""

    who: Identity | None
    total: int | None
    """None if they needed no roll."""
    outcome: Outcome | None = None
    target: int | None = None
    rival: Identity | None = None
    attack: bool = False
    shows_dice: bool = False
    direction: str = ""
    """What follows its target."""
    band: str = ""
    saves_against: str | None = None
    """For a save: what forced it, which may be unknown. None for any other roll."""
    needed: int | None = None
    """After a failure, where the target was to be beaten: what would have done that."""


class PublicBlow(Value, frozen=True):
    """What a line about damage says, and no more."""

    to: Identity
    damage: Damage
    """Only a PC's is known."""
    status: Status


class PublicEntry:
    def __init__(self, entry: Entry, seat: str = "") -> None:
        """`seat` is the id of a PC, whose player alone is to read it."""
        self._entry = entry = entry.without_unseen
        self._rules = rules_named(entry.rules)
        self.seen = {
            who: Identity(clean_line(person.known_as), person.pc, side=person.side)
            for who, person in entry.people.items()
            if person.known_as
        }
        visibilities = {
            entry.visibility,
            *(result.visibility for result in entry.results),
        }
        self.secret = "secret" in visibilities
        self._blind = "blind" in visibilities
        self.veiled = self._blind
        """Some roll shows as a bare total."""
        self.said: list[tuple[str, Span]] = []
        """Each line, after its kind."""
        self.rolls: list[PublicRoll] = []
        self.blows: list[PublicBlow] = []
        self.aloud = self.confidence = ""
        self.kinds: list[str] = []
        self.actors: list[Identity] = []
        self.trials: list[Trial] = []
        self.attempts: list[Attempt] = []
        self.dealings: tuple[Dealing, ...] = ()
        self.clocks: list[Task] = []
        self.harms: list[Harm] = []
        self.points: list[tuple[Identity, int]] = []
        self._rolls: list[tuple[Identity | None, Facts]] = []
        self._spent_openly = {e.who for e in entry.events if isinstance(e, ev.Absorbed)}
        """Those who may be heard to pay for a roll, since the players hear what it bought."""
        if self.secret:
            return
        for result in entry.results:
            kind = self._rules.roll_kind(result.purpose)
            # Whether someone rolls to heal, and against what, comes from their true damage.
            if kind.is_attempt and not (kind.heals and self._believed_status(result.who)):
                self._add_result(result)
            elif result.purpose == INITIATIVE and entry.author and result.who == entry.author:
                self._add_own_initiative(result)
        for event in () if self._blind else entry.events:
            if isinstance(event, ev.Personal) and event.who in self.seen:
                self._add_consequence(event, self.seen[event.who])
            elif isinstance(event, ev.TaskSet | ev.TaskAdvanced) and event.task.public:
                self.clocks.append(task := event.task)
                self.say("task", f"{clean_line(task.name)}: {task.progress} of {task.threshold}.")
            elif isinstance(event, ev.Told) and seat in event.listeners:
                self.confidence = clean(event.text).expandtabs(1)
                self.say("told", Span("For you alone: ", "secret"), self.confidence)
            elif isinstance(event, ev.HandedOut) and event.handout.is_for(seat):
                self._add_handout(event.handout)
        if not self._blind:
            self.dealings = tuple(dealings(entry, self.seen))
        for dealing in self.dealings:
            self._add_dealing(dealing)

    def say(self, kind: str, *parts: AnyText) -> None:
        self.kinds.append(kind)
        self.said += [(kind, line) for line in safe_lines([span(*parts)])]

    @property
    def lines(self) -> list[Span]:
        return [line for _, line in self.said]

    def add_story(self, scene: str) -> None:
        """Scenes and read-aloud text, which a log tells and the list of recent rolls does not."""
        for event in self._entry.events:
            if isinstance(event, ev.SceneBegan):
                self.say("scene", f"Scene: {scene}" if event.public else f"{scene} begins.")
            elif isinstance(event, ev.ReadAloud) and event.text and not self._blind:
                self.aloud = clean(event.text).expandtabs(1)
                self.say("aloud", self.aloud)

    def facts(self) -> Facts:
        if len(self._rolls) > 1:
            return {"rolls": [{"who": who and who.name} | facts for who, facts in self._rolls]}
        return self._rolls[0][1] if self._rolls else {}

    def _add_result(self, result: Result) -> None:
        actor, rival = self.seen.get(result.who), self.seen.get(result.rival)
        if result.who and not actor:
            if result.strike and rival and not self._blind:
                self._add_open(result, _SOMEONE, rival)
        elif not self._blind and (rival or not result.rival):
            self._add_open(result, actor, rival)
        # How often someone rolls to heal depends on how the rolls went.
        elif not result.standard.automatic and not self._heals(result):
            self.veiled = True
            total = result.roll.total
            self.say(
                "roll", span(_name(actor), f" rolls {total}.") if actor else f"A roll of {total}."
            )
            self._add_roll(Trial(actor), total, None, None)
            self.rolls.append(PublicRoll(actor, total))

    def _add_own_initiative(self, result: Result) -> None:
        """The order has no figures, but a player who rolled from their seat must hear theirs."""
        if actor := self.seen.get(result.who):
            self.say("turn", _name(actor), f" rolls {result.roll.total} for Initiative.")
            self.actors.append(actor)

    def _heals(self, result: Result) -> bool:
        return bool(self._rules.roll_kind(result.purpose).heals)

    def _add_open(self, result: Result, actor: Identity | None, rival: Identity | None) -> None:
        if result.standard.automatic:
            self.say("roll", _name(actor) if actor else "It", " succeeds without a roll.")
            self.actors += [actor] if actor else []
            self.rolls.append(PublicRoll(actor, None, "success"))
            return
        ours = actor is None or actor.pc
        outcome = result.outcome if not result.work or result.outcome == "botch" else None
        outcome = outcome if ours else _PLAINLY.get(outcome, outcome)
        # A fixed number with a rival is from their sheet, and a roll to heal shows true damage.
        open_odds = ours and (rival is None or rival.pc) and not self._heals(result)
        private = result.roll.pool.private or (result.opposition and result.opposition.pool.private)
        open_odds = open_odds and not (private and result.strike)
        target = result.target if result.opposition or open_odds else None
        margin = None if target is None else result.margin
        direction = "" if target is None else result.standard.direction
        if result.standard.own_targets and not open_odds:
            # Either would give away a number from an NPC's sheet.
            margin, direction = None, ", rolling under"

        cause = _cause_of_save(result, rival)
        needed = result.needed if outcome == "failure" and margin is not None and ours else None
        parts: list[AnyText] = []
        if actor:
            attacks = span(" attacks ", _name(rival)) if result.strike and rival else ""
            parts += (_name(actor), attacks, f" against {cause}" if cause else "", ": ")
        parts.append(_arithmetic(result.roll) if ours else str(result.roll.total))
        if target is not None:
            whose = f"{rival.name}’s" if rival and not cause else result.standard.name
            against = "" if result.strike else whose
            parts.append(f" vs {clean_line(against)} {target}" if against else f" vs {target}")
            parts.append(direction)
        if result.band:
            parts.append(band_upshot(result.band))
        if outcome:
            words = outcome_words(self._rules, outcome, attack=result.strike is not None)
            words = words if cause is None else save_words(outcome).lower()
            parts.append(upshot(words if needed is None else f"{words}, needed {needed}", outcome))
        self.say("roll", *parts)
        attack = result.strike is not None
        # The line names a rival only as the one attacked, or beside their number.
        named = rival if attack or (target is not None and cause is None) else None
        self.rolls.append(
            PublicRoll(
                actor,
                result.roll.total,
                outcome,
                target,
                named,
                attack,
                ours,
                direction,
                result.band,
                cause,
                needed,
            )
        )
        luck = Luck.of(result) if open_odds and not private else None
        trial = replace(Trial.of(actor, result), outcome=outcome, luck=luck)
        facts = self._add_roll(trial, result.roll.total, target, margin)
        if not self._heals(result):
            self._add_attempt(result, trial, rival, ours=ours, target=target)
        self._spent_openly.update(result.rollers)
        if (
            result.withstands
            and result.succeeded
            and actor
            and not self._believed_status(result.who)
        ):
            self.say("healing", _name(actor), " stays up.")
            self.harms.append(Harm.of_status(actor, "ok"))
        if result.strike and rival:
            self.kinds.append("attack")
            dealt = result.strike.dealt
            facts |= self._rules.damage_facts(dealt) if rival.pc else {}
            if result.succeeded:
                status = None if self._is_followed(result) else result.strike.status
                self._add_harm(result.rival, dealt, status, actor)

    def _is_followed(self, result: Result) -> bool:
        """By another blow in the same line. A fall is told with the last, as it was seen."""
        later = (each for each in self._entry.results if each.key > result.key)
        return any(each.rival == result.rival and each.hurt for each in later)

    def _add_attempt(
        self,
        result: Result,
        trial: Trial,
        rival: Identity | None,
        *,
        ours: bool,
        target: int | None,
    ) -> None:
        """It says no more than the roll's line does."""
        level, task = result.standard.name, result.work.task if result.work else ""
        moved = (e.task for e in self._entry.events if isinstance(e, ev.TaskAdvanced))
        shown = any(each.public and each.name == task for each in moved)
        self.attempts.append(
            Attempt(
                trial,
                skill_of(self._rules, result.roll.pool) if ours else "",
                level if target is not None and level in self._rules.levels else "",
                rival,
                attack=result.strike is not None,
                task=task if shown else "",
            )
        )

    def _add_handout(self, handout: Handout) -> None:
        """The line outlasts a handout that is taken back, so it says nothing of what that held."""
        whose = Span("For you alone: ", "secret") if handout.listeners else ""
        self.say(
            "handout", whose, f"A {'picture' if handout.picture else 'passage'} is handed out."
        )

    def _add_dealing(self, dealing: Dealing) -> None:
        holder, things, other = dealing.holder, dealing.pile, dealing.other
        if dealing.reason == "shot":
            return
        partner = THE_STASH.name if other == THE_STASH else _name(other) if other else ""
        if dealing.gained:
            said = span(f" gets {things}", span(" from ", partner) if partner else "")
        elif partner:
            said = span(f" gives {things} to ", partner)
        else:
            said = Span(f" {'loses' if dealing.reason == 'taken' else 'uses'} {things}")
        self.say("things", "The stash" if holder == THE_STASH else _name(holder), said, ".")
        self.actors += [] if holder == THE_STASH else [holder]

    def _add_roll(self, trial: Trial, total: int, target: int | None, margin: int | None) -> Facts:
        facts: Facts = {
            "total": total,
            "target": target,
            "margin": margin,
            "outcome": trial.band or (trial.outcome and self._rules.say(trial.outcome)),
        }
        self._rolls.append((trial.who, facts))
        self.trials.append(trial)
        self.actors += [trial.who] if trial.who else []
        return facts

    def _add_consequence(self, event: ev.Personal, person: Identity) -> None:
        name, describe = _name(person), self._rules.describe
        match event:
            case ev.Hurt(who, damage, status, by=by):
                self._add_harm(who, damage, status, self.seen.get(by))
            # Format 1, which kept no moves, did not record how much of it the players knew.
            case ev.Healed(who, status=status) if (
                event.seen or event
            ).damage or not self._entry.move:
                healed = self._rules.describe_healing((event.seen or event).damage)
                amount = span(" ", healed) if self._entry.move and person.pc else ""
                self.say("healing", name, " recovers", amount, self._status(who, status)[1])
            case ev.Absorbed(who, _, damage, status):
                status, ending = self._status(who, status)
                known = person.pc and (self._entry.move or not self._believed_status(who))
                amount = span(" ", describe(damage)) if known and damage else ""
                self.say("healing", name, " recovers", amount, ending)
                self.harms.append(Harm(person, -damage.total if known else None, status))
            case ev.HealthChanged():
                if not self._add_health(event, person):
                    return
            case ev.EffectBegan(_, effect) if effect.public:
                self.say("effect", name, f" {bearing(self._rules.say(clean_line(effect.name)))}.")
            case ev.EffectEnded(_, ended, public=True):
                self.say(
                    "effect", name, f" {bearing(self._rules.say(clean_line(ended)), ended=True)}."
                )
            case ev.CounterChanged(who, key, reason=reason) if person.pc:
                if not (change := (event.seen or event).change):
                    return
                if reason not in ("award", "story") and who not in self._spent_openly:
                    return
                counter = self._rules.counter(key)
                verb = "gains" if change > 0 else "spends"
                why = "on the story" if reason == "story" else counter.spendings.get(reason)
                points = counter.counted(abs(change))
                self.say(
                    "points", name, f" {verb} {points} {why}." if why else f" {verb} {points}."
                )
                if counter == self._rules.counters[0]:
                    self.points.append((person, change))
            case _:
                return
        self.actors += [] if self._rolls else [person]

    def _add_health(self, event: ev.HealthChanged, person: Identity) -> bool:
        """Of an NPC they learn only the status. Says whether there was anything to tell."""
        before, after = (event.seen or event).was, (event.seen or event).now
        was, now = before.survival, after.survival
        if not person.pc:
            was, now = Survival(fall=was.fall), Survival(fall=now.fall)
        said = list(survival.news(self._rules, was, now, status_told=event.follows))
        for each in said:
            self.say("healing", _name(person), each)
        if (status := survival.new_fall(before, after)) and (status == "ok" or not event.follows):
            self.harms.append(Harm.of_status(person, status))
        return bool(said)

    def _add_harm(
        self, who: str, damage: Damage, status: Status | None, by: Identity | None
    ) -> None:
        person = self.seen[who]
        status, ending = self._status(who, status) if damage and status else ("ok", ".")
        if person.pc:
            self.say("damage", _name(person), " takes ", self._rules.describe(damage), ending)
            self.blows.append(PublicBlow(person, damage, status))
        # Whether a blow got through would tell of an NPC's armor.
        elif by is None or status != "ok":
            self.say("damage", _name(person), " is struck", ending)
            self.blows.append(PublicBlow(person, NO_DAMAGE, status))
        self.harms.append(Harm(person, damage.total if person.pc else None, status, by))

    def _status(self, who: str, status: Status) -> tuple[Status, AnyText]:
        """As the players see it, with the words that end its line."""
        status = self._believed_status(who) or status
        return status, fall(self._rules, status) or "."

    def _believed_status(self, who: str) -> Status | None:
        """What the players saw of them after this entry, if a secret had changed their health."""
        for event in reversed(self._entry.events):
            match event:
                case ev.Concealed(one, known, only) if one == who and "status" in (
                    only or HEALTH_FIELDS
                ):
                    return known.status if known else None
        return None


def _cause_of_save(result: Result, rival: Identity | None) -> str | None:
    """What an NPC's action is called is on their sheet, and so is the GM's."""
    if result.purpose != SAVE:
        return None
    if rival and rival.pc and result.forced_by:
        return f"{rival.name}’s {clean_line(result.forced_by)}"
    return rival.name if rival else ""


def save_words(outcome: Outcome) -> str:
    return "Saved" if outcome in SUCCESSES else "Failed the save"


def _name(person: Identity) -> Span:
    return Span(person.name, "name")


def _arithmetic(roll: Roll) -> AnyText:
    """With only the labels that are the players' own. A term with one inside shows as its value."""
    terms = tuple(
        Term(term.notation, clean_line(term.public_label), term.sign) for term in roll.pool.terms
    )
    names = " + ".join(term.label for term in terms if term.label and not term.notation.isdigit())
    if not roll.shown or roll.pool.private:
        return with_total(names, roll.total) if names else str(roll.total)
    shown = tuple(
        clean_line(shown) if _UNLABELLED.fullmatch(term.notation) else str(value * term.sign)
        for term, shown, value in zip(terms, roll.shown, roll.values, strict=True)
    )
    return arithmetic(replace(roll, pool=Pool(terms), shown=shown), labels=bool(names))
