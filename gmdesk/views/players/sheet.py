"""A PC's sheet, as their own player knows it."""

from gmdesk.base.values import Value, replace
from gmdesk.engine.history.campaign import Campaign
from gmdesk.engine.sheets.declarations import Section
from gmdesk.engine.sheets.sheet import OwnCounter
from gmdesk.engine.state.character import Character
from gmdesk.engine.state.game import Game
from gmdesk.engine.state.installed import rules_named
from gmdesk.views.players.table import CharacterView, character_view, things_of

MAX_THINGS = 200


class SheetView(Value, frozen=True):
    character: CharacterView
    """Its vitals have their life, tracks, counters and latest things."""
    headline: tuple[str, ...]
    sections: tuple[Section, ...]
    """None of them is empty."""
    own_counters: tuple[OwnCounter, ...]
    xp: int


def as_their_player_knows(character: Character) -> Character:
    """It is built afresh from what is known, so that no game's sheet can draw on anything else."""
    known = character.known
    # They know that they have had their reaction, though nobody is told so.
    spent = (it for it in character.effects if it.quiet and not (it.secret or it.public))
    return Character(
        character.id,
        character.known_as,
        replace(character.sheet, notes=""),
        character.pc,
        character.hidden,
        character.known_as,
        damage=known.damage,
        counters=known.counters,
        effects=(*known.effects, *spent),
        weapon=known.weapon,
        away=character.away,
        own_counters=tuple(each for each in known.own_counters if not each.private),
        xp=known.xp,
        survival=known.survival,
        shown_status=known.status,
    )


class SheetViews:
    """Most commands change one sheet or none, so each is drawn again only when it has changed."""

    def __init__(self) -> None:
        self._drawn: dict[str, tuple[object, SheetView]] = {}

    def of(self, game: Game, campaign: Campaign, character: Character) -> SheetView:
        known, fighting = as_their_player_knows(character), game.fighting(character.id)
        things = things_of(campaign, character, MAX_THINGS)
        sources = known, fighting, game.house, things
        if (drawn := self._drawn.get(character.id)) and drawn[0] == sources:
            return drawn[1]
        # The game's own rules know everyone's sheets, and those of the hidden among them.
        rules = rules_named(game.rules_name)(game.house, [known.sheet])
        view = SheetView(
            character_view(character, things),
            tuple(rules.headline(rules.present_sheet(known))),
            tuple(
                each for each in rules.sections_for_player(known, fighting=fighting) if each.stats
            ),
            known.own_counters,
            known.xp,
        )
        self._drawn[character.id] = sources, view
        return view
