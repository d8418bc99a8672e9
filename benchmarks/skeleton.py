"""The baseline for the screen: four tabs, a DataTable, an Input and a Footer, and nothing else."""

from textual.app import App
from textual.widgets import DataTable, Footer, Input, Label, TabbedContent, TabPane


class Skeleton(App):
    AUTO_FOCUS = "Input"
    CSS = "TabbedContent { height: 1fr; }"

    def compose(self):
        with TabbedContent():
            with TabPane("Party"):
                yield DataTable()
            for title in ("Initiative", "Log", "Notes"):
                with TabPane(title):
                    yield Label(title)
        yield Input()
        yield Footer()

    def on_mount(self):
        self.query_one(Input).cursor_blink = False
        table = self.query_one(DataTable)
        table.add_columns("Name", "Life")
        table.add_rows((name, 20) for name in ("Dunna", "Isket", "Jory", "Nim", "Oswin", "Yarrow"))


if __name__ == "__main__":
    Skeleton().run()
