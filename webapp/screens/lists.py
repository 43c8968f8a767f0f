"""The items of the order and of the log, which are pushed one by one."""

from markupsafe import Markup
from msgspec import Struct

from rules.core.model.events import Entry
from rules.core.views.fight_view import Row


class OrderRow(Struct, frozen=True):
    row: Row
    joined: bool = False


class GmRow(Struct, frozen=True):
    row: Row
    selected: bool
    here: bool


class FoldedRow(Struct, frozen=True):
    rows: list[Row]
    acting: bool
    next: bool


class StripCard(Struct, frozen=True):
    """One combatant, or several of a kind, in the order under the TV's map. `shown` is whose token it bears."""

    rows: list[Row]
    shown: Row
    emblem: str
    joined: bool


class LogEntry(Struct, frozen=True):
    entry: Entry
    events: list[Markup]


class LatestEntry(Struct, frozen=True):
    """Two who act at once stand face to face, between what came before and after."""

    id: str
    before: list[Markup]
    sides: list[list[Markup]]
    after: list[Markup]


def latest_entry(entry: Entry, events: list[Markup]) -> LatestEntry:
    kinds = ("", "brief", "request", "talk")
    told = [(it.column, html) for it, html in zip(entry.events, events, strict=True) if it.kind in kinds]
    first = next((place for place, (column, _) in enumerate(told) if column), len(told))
    after, *sides = ([html for column, html in told[first:] if column == wanted] for wanted in range(3))
    return LatestEntry(entry.id, [html for _, html in told[:first]], sides if any(sides) else [], after)
