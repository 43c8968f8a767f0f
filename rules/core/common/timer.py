"""An optional limit on a player's turn, for games with no clock of their own."""

from typing import Any

from rules.core.basics.errors import Refused
from rules.core.basics.messages import joined, msg, nmsg
from rules.core.game.actions import Action
from rules.core.game.options import TURN_SECONDS
from rules.core.game.ruleset import Ruleset
from rules.core.game.scene import Scene
from rules.core.model.fight import C, Fight


def _late(game: Ruleset[C], fight: Fight[C]) -> list[C]:
    """The time of someone hidden would show."""
    return [it for it in fight.combatants if it.player and not it.hidden and game.may_act(fight, it)]


def deadline(game: Ruleset[C], fight: Fight[C]) -> int:
    seconds = int(fight.options.get(TURN_SECONDS.name, 0))
    return seconds if seconds and fight.phase == "running" and _late(game, fight) else 0


def _time_up(scene: Scene[C]) -> None:
    late = _late(scene.game, scene.fight)
    if not deadline(scene.game, scene.fight):
        raise Refused(msg("No clock is running."))
    scene.tell(nmsg("{who} is out of time.", "{who} are out of time.", len(late), who=joined(it.who for it in late)))
    for combatant in late:
        scene.actor_if_any = combatant
        scene.carry_out("end-turn", {})


TIME_UP: Action[Any] = Action(
    name="time-up",
    label=msg("Out of time"),
    help=msg("Give up what is left of the turn."),
    perform=_time_up,
    by="gm",
    timing="round",
    place="none",
)
