"""Initiative for those who join, or rise, after the order has been set."""

from collections.abc import Callable
from functools import partial

from rules.core.basics.messages import msg
from rules.core.common.corrections import place_by_initiative
from rules.core.game.actions import Action
from rules.core.game.scene import Scene
from rules.core.model.fight import Fight
from rules.core.rounds.turns import T


def unrolled(fight: Fight[T]) -> list[T]:
    return [other for other in fight.combatants if other.standing and other.initiative is None]


def _awaited(fight: Fight[T]) -> list[T]:
    return unrolled(fight) if fight.phase == "running" else []


def call(scene: Scene[T]) -> None:
    """For a game's `settle`."""
    if _awaited(scene.fight):
        scene.follow_with("initiative")


def one_by_one(roll: Callable[[Scene[T], T], None], scene: Scene[T], late: list[T]) -> None:
    scene.together(partial(roll, scene, combatant) for combatant in late)
    for combatant in late:
        place_by_initiative(scene.fight, combatant)


def action(seat: Callable[[Scene[T], list[T]], None]) -> Action[T]:
    """`seat` rolls for them and puts them in the order. One whose place has passed waits for the next round."""

    def perform(scene: Scene[T]) -> None:
        if late := _awaited(scene.fight):
            seat(scene, late)
        order = [combatant.id for combatant in scene.fight.combatants]
        for combatant in late:
            combatant.acted = combatant.begun = scene.fight.turn.who in order[order.index(combatant.id) :]

    return Action(
        name="initiative",
        label=msg("Roll initiative"),
        help=msg("For those who have no place in the order yet."),
        perform=perform,
        by="gm",
        offered=lambda use: bool(_awaited(use.fight)),
    )
