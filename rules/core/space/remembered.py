"""Positions with no map: the last distance between each two combatants. Rules reach this only through `positions`.

A distance that nobody has given is unknown, and is taken to be whatever the action needs.
"""

from sys import maxsize

from rules.core.basics.messages import Who
from rules.core.model.fight import C, Fight, Seat


def distance(fight: Fight[C], one: C, other: C) -> int | None:
    known = fight.distances.get(one.id, {}).get(other.id)
    if known is None and one.id in fight.line and other.id in fight.line:
        return abs(fight.line[one.id] - fight.line[other.id]) or None  # allies who began together
    return known


def engaged_with(fight: Fight[C], combatant: C) -> list[C]:
    known = fight.distances.get(combatant.id, {})
    return [other for other in fight.combatants if known.get(other.id) == 0 and other.standing]


def engagements(fight: Fight[C], seat: Seat) -> list[tuple[Who, Who]]:
    """Each engaged pair that the seat can see, once."""
    seen = {combatant.id: combatant.who for combatant in fight.seen_by(seat) if combatant.standing}
    rank = {combatant_id: index for index, combatant_id in enumerate(seen)}
    return [
        (one, seen[other])
        for one in seen.values()
        for other, apart in fight.distances.get(one.id, {}).items()
        if apart == 0 and rank.get(other, -1) > rank[one.id]
    ]


def put(fight: Fight[C], one: C, other: C, apart: int) -> None:
    """They are this far apart, and nobody has moved for it."""
    fight.distances.setdefault(one.id, {})[other.id] = apart
    fight.distances.setdefault(other.id, {})[one.id] = apart


def approach(fight: Fight[C], mover: C, target: C, length: int | None = None, *, stop: int = 0, near: int = 0) -> int:
    """Goes up to `length` toward the target, or all the way, and no nearer than `stop`. Returns how far that was.

    The mover leaves behind whoever else was within `near`. An unknown distance is closed, and counts as `length`.
    """
    known = distance(fight, mover, target)
    gap = (length or 0) if known is None else max(0, known - stop)
    covered = gap if length is None else min(gap, length)
    left = _within(fight, mover, near) if covered else {}
    if known is not None:
        _slide(fight, mover, covered * _way(fight, mover, target))
    for other, apart in left.values():
        put(fight, mover, other, apart + covered)
    put(fight, mover, target, stop if known is None else known - covered)
    return covered


def move(fight: Fight[C], mover: C, length: int, *, near: int = 0) -> None:
    """Goes nowhere in particular, and so only leaves behind whoever was within `near`."""
    for other, apart in _within(fight, mover, near).values():
        put(fight, mover, other, apart + length)


def withdraw(fight: Fight[C], mover: C, length: int, *, near: int = 0, from_all: bool = False) -> None:
    """Gets that much farther from each foe whose distance is known, or `from_all` of them."""
    known = ((other, distance(fight, mover, other)) for other in fight.combatants if other.side != mover.side)
    foes = {foe.id: (foe, apart or 0) for foe, apart in known if apart is not None or (from_all and foe.standing)}
    _go_from(fight, mover, length, _within(fight, mover, near) | foes)


def push(fight: Fight[C], victim: C, by: C, length: int) -> None:
    """The victim is driven straight back, out of every engagement."""
    _go_from(fight, victim, length, {by.id: (by, distance(fight, victim, by) or 0)} | _within(fight, victim, 0))


def line_up(fight: Fight[C], apart: int) -> None:
    """The party faces everyone else along a line, so that a move toward one foe also nears or passes the others."""
    everyone = fight.present()
    ours = fight.party_sides or {it.side for it in everyone[:1]}
    fight.line = {it.id: 0 if it.side in ours else apart for it in everyone}
    for one in everyone:
        for other in everyone:
            if one.side in ours and other.side not in ours:
                put(fight, one, other, apart)


def join_line(fight: Fight[C], newcomer: C) -> None:
    """Someone who comes late to sides that began apart comes in where their own side began."""
    if not fight.line or newcomer.id in fight.line:
        return
    here = 0 if newcomer.side in fight.party_sides else fight.opening_distance or 0
    for other in fight.combatants:
        if other.id in fight.line and other.side != newcomer.side:
            put(fight, newcomer, other, max(1, abs(fight.line[other.id] - here)))
    fight.line[newcomer.id] = here


def take_place_of(fight: Fight[C], newcomer: C, other: C) -> None:
    for third, apart in _within(fight, other, maxsize).values():
        if third is not newcomer:
            put(fight, newcomer, third, apart)
    if other.id in fight.line:
        fight.line[newcomer.id] = fight.line[other.id]


def forget(fight: Fight[C], combatant: C | None = None) -> None:
    """Nothing is known any more of where this combatant stands, or with none, of where anyone does."""
    if combatant is None:
        fight.distances, fight.line = {}, {}
        return
    fight.line.pop(combatant.id, None)
    for other in fight.distances.pop(combatant.id, {}):
        fight.distances.get(other, {}).pop(combatant.id, None)


def _within(fight: Fight[C], mover: C, near: int) -> dict[str, tuple[C, int]]:
    known = fight.distances.get(mover.id, {})
    return {it.id: (it, known[it.id]) for it in fight.combatants if it.id in known and known[it.id] <= near}


def _go_from(fight: Fight[C], mover: C, length: int, left: dict[str, tuple[C, int]]) -> None:
    for nearest, _ in sorted(left.values(), key=lambda it: it[1])[:1]:
        _slide(fight, mover, -length * _way(fight, mover, nearest))
    for other, apart in left.values():
        put(fight, mover, other, apart + length)


def _way(fight: Fight[C], mover: C, other: C) -> int:
    """Which way along the line the other lies. Two on one spot face each other as their sides began."""
    here, there = fight.line.get(mover.id), fight.line.get(other.id)
    if here is None or there is None:
        return 0
    return 1 if there > here or (there == here and mover.side in fight.party_sides) else -1


def _slide(fight: Fight[C], mover: C, step: int) -> None:
    """Passing someone, or stopping beside them, does not engage them."""
    if not step:
        return
    before, after = fight.line[mover.id], fight.line[mover.id] + step
    fight.line[mover.id] = after
    for other in fight.combatants:
        apart, there = fight.distances.get(mover.id, {}).get(other.id), fight.line.get(other.id)
        if apart is not None and there is not None:
            # The 1 that keeps two on one spot from being engaged is no part of their distance.
            slack = min(apart, 1) if before == there else 0
            put(fight, mover, other, max(1, apart - slack + abs(after - there) - abs(before - there)))
