"""What the log keeps: one entry for each action, made of the events that it told."""

from msgspec import Struct

from rules.core.dice import Roll
from rules.core.messages import Value


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True):
    text: Value
    kind: str = ""  # "round", "initiative", "minor", "brief", "request" and "talk" are drawn in their own way
    column: int = 0  # 1 or 2 where two who act at once are shown side by side
    roll: Roll | None = None
    total: int | None = None
    sums: list[Value] = []
    verdict: Value | None = None
    about: frozenset[str] = frozenset()
    secret_to: frozenset[str] | None = None  # the characters whose seats see it beside the GM; None is everyone


class Entry(Struct, frozen=True, omit_defaults=True):
    id: str
    events: list[Event]
    struck: bool = False
