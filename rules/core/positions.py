"""There is no map. A fight remembers the last distance given between two combatants; at 0 they are engaged."""

from rules.core.fight import C, Fight, Seat
from rules.core.messages import Who


def distance(fight: Fight[C], one: C, other: C) -> int | None:
    return fight.distances.get(one.id, {}).get(other.id)


def place(fight: Fight[C], one: C, other: C, apart: int) -> None:
    fight.distances.setdefault(one.id, {})[other.id] = apart
    fight.distances.setdefault(other.id, {})[one.id] = apart


def engaged_with(fight: Fight[C], combatant: C) -> list[C]:
    known = fight.distances.get(combatant.id, {})
    return [other for other in fight.combatants if known.get(other.id) == 0 and other.standing]


def move(fight: Fight[C], mover: C, length: int, toward: C | None) -> None:
    """Moving takes the mover that far from those they were engaged with. An unknown distance is taken to be closed."""
    if not length:
        return
    for other in engaged_with(fight, mover):
        if other is not toward:
            place(fight, mover, other, length)
    if toward:
        place(fight, mover, toward, max(0, (distance(fight, mover, toward) or 0) - length))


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


def withdraw(fight: Fight[C], mover: C, length: int) -> None:
    """Puts that much more between the mover and each foe whose distance is known."""
    for foe in fight.combatants:
        if foe.side != mover.side and (apart := distance(fight, mover, foe)) is not None:
            place(fight, mover, foe, apart + length)
