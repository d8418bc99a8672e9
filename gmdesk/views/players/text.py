"""The players' view of the table as plain text, for `watch --once`."""

from gmdesk.base.text import with_figure
from gmdesk.base.values import replace
from gmdesk.engine.state.rules import Rules
from gmdesk.views.charts import fitted
from gmdesk.views.players.reports import Report
from gmdesk.views.players.table import CharacterView, TableView, Vitals


def resources_text(rules: type[Rules], vitals: Vitals) -> str:
    held = (counter.counted(vitals.counters.get(counter.key, 0)) for counter in rules.counters)
    left = [] if vitals.life is None else [f"{vitals.left} of {vitals.life} left"]
    temporary = [f"{vitals.temporary} temporary"] if vitals.temporary else []
    return ", ".join([*left, *temporary, *held])


def state_text(rules: type[Rules], character: CharacterView) -> str:
    if not (vitals := character.vitals):
        return ", ".join(filter(None, [character.health.text, *character.effects]))
    health = character.health.text
    if vitals.damage and not rules.counts_down:
        health += f" ({rules.describe(vitals.damage)})"
    states = (
        "away" if character.away else "",
        health,
        *character.effects,
        resources_text(rules, vitals),
    )
    return ", ".join(filter(None, states))


def _report_lines(report: Report) -> list[str]:
    summary = [f"  {line}" for line in (*report.outcomes, *report.lines)]
    return summary + [f"    {line}" for line in report.details]


def table_text(table: TableView) -> str:
    def row(character: CharacterView) -> str:
        mark = "▶" if character.active else "▷" if character.next else " "
        return f"{mark} {fitted(character.name, 24)}  {state_text(table.rules, character)}".rstrip()

    # The party's figures stand once, in its own block.
    order = [row(replace(each, vitals=None)) for each in table.order]
    blocks = {
        f"Round {table.round}" if table.round else "The fight": order,
        "The party": [row(each) for each in table.party],
        "Also here": [row(each) for each in table.bystanders],
        "The fallen": [f"  {roster}" for roster in table.fallen],
        "Things": [f"  {name}: {', '.join(things)}" for name, things in table.carried],
        "Clocks": [
            f"  {with_figure(each.name, each.progress)}/{each.threshold}" for each in table.clocks
        ],
        "For you alone": [f"  {text}" for text in table.told],
        "Read aloud": [f"  {line}".rstrip() for line in table.aloud.splitlines()],
        "Rolls": [line for each in reversed(table.news.reports) for line in _report_lines(each)],
    }
    told = ["\n".join([title, *lines]) for title, lines in blocks.items() if lines]
    return "\n\n".join(filter(None, [table.title, *told])) or "Nothing to show yet."
