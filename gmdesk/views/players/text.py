"""The players' live view as plain text, for `watch --once`."""

from gmdesk.views.charts import fitted
from gmdesk.views.exports.recap import hero_text
from gmdesk.views.players.table import Figure, Stage


def stage_text(stage: Stage) -> str:
    blocks = {
        f"Round {stage.round}" if stage.round else "The fight": [*map(_figure, stage.order)],
        "The party": [f"  {fitted(hero.name, 24)} {hero_text(hero)}" for hero in stage.party],
        "Also here": [*map(_figure, stage.bystanders)],
        "Read aloud": [f"  {line}".rstrip() for line in stage.aloud.splitlines()],
        "Rolls": [f"  {line}" for lines in stage.recent for line in lines],
    }
    told = ["\n".join([title, *lines]) for title, lines in blocks.items() if lines]
    return "\n\n".join(filter(None, [stage.title, *told])) or "Nothing to show yet."


def _figure(figure: Figure) -> str:
    state = ", ".join([figure.health, *figure.effects])
    return f"{'▶' if figure.active else ' '} {fitted(figure.name, 24)} {state}"
