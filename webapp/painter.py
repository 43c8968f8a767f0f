"""Renders macros, and never the same thing twice: most of a screen is as it was one revision ago."""

from functools import lru_cache, partial
from typing import Any

from jinja2 import Environment

from rules.core.engine.table import Table
from rules.core.model.events import Entry
from rules.core.views.fight_view import Row


@lru_cache(maxsize=200)
def _macro(templates: Environment, macro: str) -> Any:
    file, name = macro.split(".")
    return getattr(templates.get_template(f"parts/{file}.html").module, name)


class Painter:
    """A macro's output depends only on its arguments and the language."""

    def __init__(self, templates: Environment, table: Table[Any], language: str) -> None:
        self._templates, self._table, self._language = templates, table, language

    def draw(self, place: object, macro: str, *arguments: object) -> str:
        """Each `place` remembers the last thing that a macro drew there."""
        return self._table.remembered((place, macro, self._language), arguments, lambda: self._render(macro, arguments))

    def _render(self, macro: str, arguments: tuple[object, ...]) -> str:
        return str(_macro(self._templates, macro)(*arguments))

    def row(self, row: Row, *, joined: bool = False) -> str:
        return self.draw((row.id, joined), "order.row", row, joined)

    def rows(self, rows: list[Row]) -> dict[str, str]:
        """Seats that share a list share its HTML too."""
        return self._table.cached((id(rows), self._language), lambda: {f"row-{row.id}": self.row(row) for row in rows})

    def _entry(self, entry: Entry, macro: str = "log.entry") -> str:
        events = self._table.cached(
            (id(entry), self._language), lambda: [self._render("log.event", (event,)) for event in entry.events]
        )
        return self._render(macro, (entry, events))

    def latest(self, place: object, entries: list[Entry]) -> str:
        draw = partial(self._entry, macro="log.latest")
        return "".join(self._table.each((place, "latest", self._language), entries, draw))

    def log(self, place: object, entries: list[Entry]) -> dict[str, str]:
        """Newest first."""

        def build() -> dict[str, str]:
            drawn = self._table.each((place, "log", self._language), entries, self._entry)
            return dict(reversed([(f"entry-{entry.id}", html) for entry, html in zip(entries, drawn, strict=True)]))

        return self._table.cached((id(entries), self._language), build)
