"""Keeping secrets as a command plays: what would give one away."""

from gmdesk.base.values import replace
from gmdesk.engine.history import events as ev
from gmdesk.engine.sheets.things import STASH
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.rules import Rules


def given_away(event: ev.Event, before: Game, after: Game) -> str:
    """What the players would see of an event in spite of `secret`, if anything.

    `before` and `after` are the game on either side of the whole command.
    """
    seen = {
        character.id: character
        for game in (after, before)
        for character in game.characters.values()
        if not character.hidden
    }
    match event:
        case ev.Appeared(who) | ev.Returned(who) | ev.Joined(who) if who in seen:
            return f"{seen[who].name} arrive"
        case ev.Left(who) | ev.Removed(who) | ev.Hid(who) if who in seen:
            return f"{seen[who].name} go"
        case ev.Rolled(result) | ev.Amended(result) if result.purpose == "initiative":
            return "the new order" if result.who in seen else ""
        case ev.TurnBegan() | ev.TurnDelayed() if seen.keys() & _acting(before, after):
            return "the turn pass"
        case ev.MobChanged(_, members) if seen.keys() & members:
            return "who acts together"
        case ev.FightEnded() if any(map(before.fighting, seen)):
            return "the fight end"
        case ev.Concealed(who) | ev.SheetChanged(who) if who in seen:
            return f"{seen[who].name} as they are"
        case ev.EffectEnded(who, name, public=True) if who in seen:
            return f"that {seen[who].name} is no longer {name}"
        case ev.EffectBegan(who, effect) if who in seen and effect.public:
            return f"that {seen[who].name} is {effect.name}"
        case ev.SideChosen(who) if who in seen:
            return f"which side {seen[who].name} is on"
        case ev.PresenceChanged(who) if who in seen:
            return f"whether {seen[who].name} is here"
        case ev.ThingsChanged(who) if who == STASH or (who in seen and seen[who].pc):
            return "the party’s things change"
        case ev.TaskSet(task) | ev.TaskAdvanced(task) if _is_shown(task.name, before, after):
            return f"{task.name} change"
        case ev.TaskDropped(name) if _is_shown(name, before, after):
            return f"{name} go"
        case ev.RuleSet():
            return "the game played another way"
        case ev.ReadAloud():
            return "the text on their screen change"
        case ev.HandedOut() | ev.TakenBack():
            return "their handouts change"
        case ev.ClueFound():
            return "the clue"
        case ev.SceneBegan() | ev.SessionEnded() | ev.AdventureChosen() | ev.Arrived():
            return "the story move on"
    return ""


def _acting(*games: Game) -> set[str]:
    return {who for game in games if game.fight for who in game.fight.acting}


def _is_shown(task: str, *games: Game) -> bool:
    return any(task in game.tasks and game.tasks[task].public for game in games)


def as_a_stranger(rules: Rules, character: Character) -> Character:
    """No more than anyone at the table can see of them: their sheet is an ordinary one."""
    return Character(
        character.id,
        character.known_as,
        rules.sheet_format().improvise("Stranger", ""),
        character.pc,
        known_as=character.known_as,
        effects=tuple(replace(each, form=None) for each in character.known.effects),
        shown_status=character.known.status,
        stance=character.stance,
        away=character.away,
    )
