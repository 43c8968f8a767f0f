"""The ordinary move."""

from rules.core import Action, Field, Msg, Refused, msg
from rules.core.game import pickers
from rules.gods_and_monsters.model import budget
from rules.gods_and_monsters.model.character import CombatScene, CombatUse
from rules.gods_and_monsters.movement import moving


def _move_fields(use: CombatUse) -> list[Field]:
    return [
        Field("distance", msg("Feet"), "number", moving.feet_left(use.fight, use.actor)),
        pickers.optional(pickers.others(use), msg("Toward"), msg("Nobody: away from the foe")),
    ]


def _cannot_move(use: CombatUse) -> Msg | None:
    spent = not moving.feet_left(use.fight, use.actor)
    return moving.cannot_move(use) or (
        msg("{who} has {far} of movement left.", who=use.actor.who, far=moving.feet(0)) if spent else None
    )


def _move(scene: CombatScene) -> None:
    actor, feet = scene.actor, scene.number("distance")
    toward = scene.target if scene.given("target") else None
    if toward is actor:
        raise Refused(msg("{who} is already there.", who=actor.who))
    if feet > (left := moving.feet_left(scene.fight, actor)):
        scene.forbid(msg("{who} has {far} of movement left.", who=actor.who, far=moving.feet(left)))
    moving.go(scene, actor, feet, toward)


ACTIONS = [
    Action(
        name="move",
        label=msg("Move"),
        help=msg("Up to your movement in feet, as well as acting."),
        perform=_move,
        fields=_move_fields,
        refusal=_cannot_move,
        cost=budget.FREE,
        group=budget.IN_THE_ROUND,
        timing="round",
        key="m",
    )
]
