"""What the players would see in spite of `secret` or `blind`, which is then refused."""

from gmdesk.engine import events as ev
from gmdesk.engine.game import Game


def given_away(event: ev.Event, before: Game, after: Game) -> str:
    """What the players would see of the event, if anything. The games are the command's ends."""
    seen = {
        one.id: one
        for game in (after, before)
        for one in game.characters.values()
        if not one.hidden
    }
    match event:
        case ev.Appeared(who) | ev.Returned(who) | ev.Joined(who) if who in seen:
            return f"{seen[who].name} arrive"
        case ev.Left(who) | ev.Removed(who) | ev.Hid(who) if who in seen:
            return f"{seen[who].name} go"
        case ev.Rolled(result) | ev.Amended(result) if result.purpose == "initiative":
            return "the new order" if result.who in seen else ""
        case ev.TurnBegan(who) if who in seen or (before.active and before.active.id in seen):
            return "the turn pass"
        case ev.FightEnded() if any(map(before.fighting, seen)):
            return "the fight end"
        case ev.Concealed(who) | ev.SheetChanged(who) if who in seen:
            return f"{seen[who].name} as they are"
        case ev.EffectEnded(who, name, public=True) if who in seen:
            return f"that {seen[who].name} is no longer {name}"
        case ev.EffectBegan(who, effect) if who in seen and effect.public:
            return f"that {seen[who].name} is {effect.name}"
        case ev.ReadAloud():
            return "the text on their screen change"
        case ev.SceneBegan() | ev.SessionEnded() | ev.AdventureChosen():
            return "the story move on"
    return ""
