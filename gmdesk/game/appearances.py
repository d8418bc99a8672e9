"""What the players see of a character whom a secret or blind roll has changed."""

from gmdesk.base.values import replace
from gmdesk.game.result import Visibility
from gmdesk.game.state import Appearance, Character


def appearance(was: Character, now: Character, visibility: Visibility) -> Appearance | None:
    """After a command of this visibility. None when they are as they seem."""
    seen = was.appears or Appearance(was.damage, was.plot_points)
    if visibility != "secret":
        points = max(seen.plot_points + now.plot_points - was.plot_points, 0)
        seen = replace(seen, plot_points=points)
    if visibility == "public":
        fell = was.status != now.status
        moved = seen.damage + (now.damage - was.damage) - (was.damage - now.damage)
        seen = replace(seen, damage=now.damage if fell else moved)
    return None if seen == Appearance(now.damage, now.plot_points) else seen
