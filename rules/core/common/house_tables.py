"""A game's stand-in tables, and the actions by which the GM edits or replaces them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from typing import Generic, TypeVar

from rules.core.basics import data, limits
from rules.core.basics.errors import FrayError
from rules.core.basics.messages import Msg, Name, Value, Voice, joined, msg
from rules.core.game.actions import Action, Use
from rules.core.game.scene import Scene
from rules.core.model.fields import Field
from rules.core.model.fight import C
from rules.core.sheets import table_text

T = TypeVar("T")
Rows = Callable[[str], list[table_text.Row]]
"""Gives the rows of the table of that name."""


class HouseTables(Generic[T]):
    """Each stand-in is a CSV file in the package's data folder. `assemble` makes all that the rules look up.

    `words` has the Spanish of the stand-ins' headings and cells, but for columns that have their own `keywords`.
    The tables named in `any_width` can have more or fewer columns than their stand-ins.
    """

    def __init__(
        self,
        package: str,
        assemble: Callable[[Rows], T],
        words: Mapping[str, Name],
        keywords: Mapping[str, Mapping[str, Name]],
        any_width: tuple[str, ...] = (),
    ) -> None:
        self.stand_in = cache(lambda name: data.text(package, f"{name}.csv").strip())
        self.translated = cache(self._translate)
        self._assembled = lru_cache(maxsize=64)(lambda own: assemble(partial(self._rows, dict(own))))
        self._words, self._keywords, self._any_width = words, keywords, any_width

    def read(self, own: Mapping[str, str]) -> T:
        """`own` is the text of those that the GM has replaced."""
        return self._assembled(tuple(own.items()))

    def _rows(self, own: Mapping[str, str], name: str) -> list[table_text.Row]:
        text = own.get(name) or self.stand_in(name)
        return table_text.rows(text, self._heading(name), any_width=name in self._any_width)

    def _heading(self, name: str) -> list[Name]:
        return [self._words.get(it, Name(it, it)) for it in self.stand_in(name).splitlines()[0].split(",")]

    def _translate(self, name: str) -> Value:
        """The stand-in, in the reader's language."""

        def cell(column: Name, text: str) -> Value:
            words = self._keywords.get(column.en, self._words)
            return words.get(text) or joined((words.get(word, word) for word in text.split()), " ")

        heading, lines = self._heading(name), self.stand_in(name).splitlines()[1:]
        rows = [heading, *(map(cell, heading, line.split(",")) for line in lines)]
        return joined((_with_commas(row) for row in rows), "\n")

    def actions(
        self, group: Msg, tables: Mapping[str, tuple[Msg, Msg]], check: Callable[[T, C], object]
    ) -> list[Action[C]]:
        """`tables` gives each a label and help. `check` raises an error if a sheet cannot be read with new ones."""
        return [
            Action(
                name=f"table-{name}",
                label=label,
                help=help,
                perform=partial(self._replace, name, label, check),
                by="gm",
                fields=partial(self._fields, name),
                group=group,
                timing="between",
            )
            for name, (label, help) in tables.items()
        ]

    def _fields(self, name: str, use: Use[C]) -> list[Field]:
        rows = partial(Field, "rows", kind="lines", high=limits.SHEET, edit=True, verbatim=True)
        if own := use.fight.house_tables.get(name):
            restore = Field("restore", msg("Go back to the stand-in"), "flag", False)
            return [rows(msg("This table's own rows"), default=own), restore]
        label = msg("Stand-in rows: edit them, or paste your own")
        return [rows(label, default=self.stand_in(name), shown=self.translated(name))]

    def _replace(self, name: str, label: Msg, check: Callable[[T, C], object], scene: Scene[C]) -> None:
        fight = scene.fight
        if not (scene.flag("restore") or "rows" in scene.args):
            return
        own = {key: text for key, text in fight.house_tables.items() if key != name}
        as_shown = (self.stand_in(name), Voice("es").say(self.translated(name)))
        if not scene.flag("restore") and scene.text("rows") not in as_shown:
            own[name] = scene.text("rows") or "-"
        tables = self.read(own)
        for combatant in fight.combatants:
            try:
                check(tables, combatant)
            except FrayError as error:
                raise error.at(msg("{who}'s sheet", who=combatant.who)) from error
        fight.house_tables = own
        scene.tell(msg("The GM changes a table: {name}.", name=label))


def _with_commas(cells: Iterable[Value]) -> Value:
    """Each comma is a part of its own, since an empty cell would lose a separator."""
    return joined([part for cell in cells for part in (",", cell)][1:], "")
