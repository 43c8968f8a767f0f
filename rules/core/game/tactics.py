"""What a combatant does when nobody chooses for them, in a forecast and in autoplay."""

from collections.abc import Callable
from typing import NamedTuple

from rules.core.basics.messages import msg
from rules.core.model.fields import Arg
from rules.core.model.fight import C, Fight
from rules.core.space import positions

MOVES_A_TURN = 12  # so that a tactic that gets nowhere cannot hold the turn for ever
_ABOUT_AS_FAR = 5
TARGETING = msg("Everyone keeps to one foe until that foe is out, and then joins whichever has the fewest attackers.")


class Move(NamedTuple):
    """One that is `complete` names every field that is not empty by default, so a forecast need not read its form."""

    action: str
    fields: dict[str, Arg] = {}
    complete: bool = False


END_TURN = Move("end-turn", {}, complete=True)


def choose_target(fight: Fight[C], actor: C, can_be: Callable[[C], bool] = lambda foe: True) -> C | None:
    side, foes, aimed_at = actor.side, [], []
    for other in fight.combatants:
        if other.out or other.left:
            continue
        if other.side == side:
            aimed_at.append(other.last_target)
        elif not other.hidden and can_be(other):
            if other.id == actor.last_target:
                return other
            foes.append(other)

    def rank(foe: C) -> tuple[int, int]:
        apart = positions.distance(fight, actor, foe)
        return 0 if apart == 0 else 1 + (apart or 0) // _ABOUT_AS_FAR, aimed_at.count(foe.id)

    return min(foes, key=rank, default=None)
