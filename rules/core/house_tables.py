"""A game's stand-in tables, and the actions by which the GM edits or replaces them."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import Generic, TypeVar

from rules.core import data, limits, table_text
from rules.core.actions import Action, Use
from rules.core.errors import FrayError
from rules.core.fields import Field
from rules.core.fight import C
from rules.core.messages import Msg, msg
from rules.core.scene import Scene

T = TypeVar("T")
Rows = Callable[[str], list[table_text.Row]]
"""Gives the rows of the table of that name."""


class HouseTables(Generic[T]):
    """Each stand-in is a CSV file in the package's data folder. `assemble` makes all that the rules look up.

    The tables named in `any_width` can have more or fewer columns than their stand-ins.
    """

    def __init__(self, package: str, assemble: Callable[[Rows], T], any_width: tuple[str, ...] = ()) -> None:
        self.stand_in = cache(lambda name: data.text(package, f"{name}.csv").strip())
        self._assembled = lru_cache(maxsize=64)(lambda own: assemble(partial(self._rows, dict(own))))
        self._any_width = any_width

    def read(self, own: Mapping[str, str]) -> T:
        """`own` is the text of those that the GM has replaced."""
        return self._assembled(tuple(own.items()))

    def _rows(self, own: Mapping[str, str], name: str) -> list[table_text.Row]:
        heading = self.stand_in(name).splitlines()[0].split(",")
        return table_text.rows(own.get(name) or self.stand_in(name), heading, any_width=name in self._any_width)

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
        own = use.fight.house_tables.get(name)
        label = msg("This table's own rows") if own else msg("Stand-in rows: edit them, or paste your own")
        rows = Field("rows", label, "lines", own or self.stand_in(name), high=limits.SHEET, edit=True, verbatim=True)
        return [rows, *([Field("restore", msg("Go back to the stand-in"), "flag", False)] if own else [])]

    def _replace(self, name: str, label: Msg, check: Callable[[T, C], object], scene: Scene[C]) -> None:
        fight = scene.fight
        if not (scene.flag("restore") or "rows" in scene.args):
            return
        own = {key: text for key, text in fight.house_tables.items() if key != name}
        if not scene.flag("restore") and scene.text("rows") != self.stand_in(name):
            own[name] = scene.text("rows") or "-"
        tables = self.read(own)
        for combatant in fight.combatants:
            try:
                check(tables, combatant)
            except FrayError as error:
                raise error.at(msg("{who}'s sheet", who=combatant.who)) from error
        fight.house_tables = own
        scene.tell(msg("The GM changes a table: {name}.", name=label))


def table_actions(
    group: Msg,
    tables: Mapping[str, tuple[Msg, Msg]],
    stand_in: Callable[[str], str],
    checker: Callable[[dict[str, str]], Callable[[C], object]],
) -> list[Action[C]]:
    """`tables` gives each a label and help. `checker` reads the new tables, and returns a check of one sheet."""

    def fields(name: str, use: Use[C]) -> list[Field]:
        own = use.fight.house_tables.get(name)
        label = msg("This table's own rows") if own else msg("Stand-in rows: edit them, or paste your own")
        rows = Field("rows", label, "lines", own or stand_in(name), high=limits.SHEET, edit=True, verbatim=True)
        return [rows, *([Field("restore", msg("Go back to the stand-in"), "flag", False)] if own else [])]

    def replace(name: str, scene: Scene[C]) -> None:
        fight = scene.fight
        if not (scene.flag("restore") or "rows" in scene.args):
            return
        house = {key: text for key, text in fight.house_tables.items() if key != name}
        if not scene.flag("restore") and scene.text("rows") != stand_in(name):
            house[name] = scene.text("rows") or "-"
        check = checker(house)
        for combatant in fight.combatants:
            try:
                check(combatant)
            except FrayError as error:
                raise error.at(msg("{who}'s sheet", who=combatant.who)) from error
        fight.house_tables = house
        scene.tell(msg("The GM changes a table: {name}.", name=tables[name][0]))

    return [
        Action(
            name=f"table-{name}",
            label=label,
            help=help,
            perform=partial(replace, name),
            by="gm",
            fields=partial(fields, name),
            group=group,
            timing="between",
        )
        for name, (label, help) in tables.items()
    ]
