"""Reads one table as a GM types or pastes it: a heading, and then rows parted by commas, semicolons or tabs."""

import csv
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeVar

from rules.core.basics import limits
from rules.core.basics.errors import Malformed
from rules.core.basics.messages import Name, Value, msg
from rules.core.basics.text import excerpt, fold, plain
from rules.core.model.fields import read_number
from rules.core.model.fightfile import at

T = TypeVar("T")
_MOST_ROWS = 200


class Row(NamedTuple):
    """`number` counts lines from the top of the text, as its writer sees them."""

    number: int
    cells: list[str]
    heading: Sequence[Value]

    def text(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def name(self) -> str:
        """It must be possible to write it in a stat block's list."""
        text = self.text(0)
        if not fold(text) or len(text) > limits.NAME or set(text) & set("(),;:"):
            raise Malformed(msg("“{text}” will not do as a name. Leave out brackets and commas.", text=excerpt(text)))
        return text

    def whole(self, column: int, low: int = -99, high: int = limits.NUMBER, blank: int | None = None) -> int:
        if blank is not None and self.text(column) in ("", "-"):
            return blank
        return read_number(self.heading[column], self.text(column), low, high)


def reading(row: Row) -> AbstractContextManager[None]:
    return at(msg("Row {n} ({text})", n=row.number, text=excerpt(", ".join(row.cells[:3]))))


def rows(text: str, heading: list[Name], *, any_width: bool = False) -> list[Row]:
    """Under our headings, English or Spanish, columns can be in any order. Otherwise they go by their place."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if fold(line)]
    if not lines or len(lines) > _MOST_ROWS:
        raise Malformed(msg("A table needs from 1 to {limit} rows.", limit=_MOST_ROWS))
    separator = max("\t;,", key=lines[-1][1].count)
    found = []
    for number, line in lines:
        cells = [plain(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        while cells and not cells[-1]:
            cells.pop()
        found.append(Row(number, cells, [*heading, *map(str, range(len(heading), len(cells)))]))
    found = _below_heading(found, heading, any_width=any_width)
    if not any_width:
        _no_wider(found, len(heading))
    return found


def _no_wider(found: list[Row], columns: int) -> None:
    for row in found:
        if len(row.cells) > columns:
            with reading(row):
                raise Malformed(msg("It has more than the table's {n} columns.", n=columns))


def _below_heading(found: list[Row], heading: list[Name], *, any_width: bool) -> list[Row]:
    wanted, english = [fold(name.en) for name in heading], {fold(name.es): fold(name.en) for name in heading}
    for index, row in enumerate(found):
        names = [english.get(cell, cell) for cell in map(fold, row.cells)]
        if not any_width and set(wanted) <= set(names):
            _no_wider(found[index + 1 :], len(names))
            return [it._replace(cells=[it.text(names.index(name)) for name in wanted]) for it in found[index + 1 :]]
        if not any_width and len(set(wanted) & set(names)) > len(wanted) / 2 and names != wanted[: len(names)]:
            with reading(row):
                missing = next(name for name in heading if fold(name.en) not in names)
                raise Malformed(msg("The column “{name}” is missing.", name=missing))
    first = found[0]
    named = fold(first.text(0)) in (wanted[0], fold(heading[0].es), "nivel", "nombre")
    return found[1:] if named or not any(map(str.isdigit, "".join(first.cells))) else found


def by_face(found: list[Row], sides: int, read: Callable[[Row], T]) -> list[T]:
    """A result for each face of a die, from rows that begin with a range."""
    spans = []
    for row in found:
        with reading(row):
            low = row.whole(0, 1, sides)
            spans.append((low, row.whole(1, low, sides), row, read(row)))
    results: list[T] = []
    for low, high, row, result in sorted(spans, key=lambda span: span[0]):
        with reading(row):
            if low <= len(results):
                raise Malformed(msg("It overlaps another row at {n}.", n=low))
            if low > len(results) + 1:
                raise Malformed(msg("There is a gap before it: no row has {n}.", n=len(results) + 1))
        results += [result] * (high - low + 1)
    if not spans:
        raise Malformed(msg("A table needs from 1 to {limit} rows.", limit=_MOST_ROWS))
    if len(results) < sides:
        with reading(max(spans, key=lambda span: span[1])[2]):
            raise Malformed(msg("There is a gap after it: no row has {n}.", n=len(results) + 1))
    return results


def by_name(found: list[Row], read: Callable[[Row], tuple[str, T]], needed: Collection[str] = ()) -> dict[str, T]:
    results: dict[str, T] = {}
    for row in found:
        with reading(row):
            name, result = read(row)
            if fold(name) in map(fold, results):
                raise Malformed(msg("It overlaps another row of the same name."))
            results[name] = result
    for name in needed:
        if name not in results:
            raise Malformed(msg("There is a gap: the row “{name}” is missing.", name=name))
    return results
