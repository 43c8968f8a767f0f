"""Refusals that the GM cannot overrule, as they can those of `Scene.forbid`."""

from typing import Any

from rules.core.basics.errors import Forbidden, Refused
from rules.core.basics.messages import Msg, msg
from rules.core.game.actions import Use, not_running


def refuse(reason: Msg | None) -> None:
    """Refuses the action for this reason, if there is one."""
    if reason:
        raise Refused(reason)


def not_their_turn(use: Use[Any]) -> Msg | None:
    return None if use.fight.turn.who == use.actor.id else msg("It is not {who}'s turn.", who=use.actor.who)


def check_may_end_turn(use: Use[Any]) -> None:
    """A combatant can end their own turn, and the GM anyone's."""
    refuse(not_running(use))
    if use.actor_if_any:
        refuse(not_their_turn(use))
    elif not use.seat.gm:
        raise Forbidden(msg("Only the GM can do that."))
