"""All that a save's JSON says as it is undone to its start, to compare one release with another."""

SHOWN = ("all", "fight", "stash", "table", "threads", "tasks", "reminders", "people")


def undo_trail(desk):
    """What is so at first, and then what each undo changes."""
    was = {}
    while True:
        now = dict(_facts(desk))
        yield {key: now.get(key) for key in sorted(was | now) if was.get(key) != now.get(key)}
        was = now
        if not desk.run("undo").ok:
            return


def _facts(desk):
    for subject in SHOWN:
        facts = desk.run(f"show {subject}").facts
        for each in facts.get("characters", [facts]):
            whose = each.get("name", subject)
            for key, value in each.items():
                yield f"{whose}.{key}", sorted(value) if key == "people" else value
