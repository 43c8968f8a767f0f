"""The ordinary move, taking cover, and doors."""

from rules.core import Action, Field, Msg, Preview, Refused, msg, positions
from rules.core.common import moving as on_a_map
from rules.core.game import pickers
from rules.core.space.routes import Route
from rules.gods_and_monsters.model import budget
from rules.gods_and_monsters.model.character import Character, CombatScene, CombatUse
from rules.gods_and_monsters.movement import cover, moving

_A_STEP = 0.1  # in yards; less than this is no movement at all


def _move_fields(use: CombatUse) -> list[Field]:
    toward = pickers.optional(pickers.others(use), msg("Toward"), msg("Nobody: away from the foe"))
    return [
        Field("distance", msg("Feet"), "number", moving.feet_left(use.fight, use.actor), measured=True),
        *on_a_map.fields(use),
        on_a_map.heading_for(toward, on_a_map.likely_goal(use)),
    ]


def _cannot_move(use: CombatUse) -> Msg | None:
    fight, actor = use.fight, use.actor
    left = moving.room(fight, actor) >= _A_STEP if positions.mapped(fight) else moving.feet_left(fight, actor)
    spent = None if left else msg("{who} has {far} of movement left.", who=actor.who, far=moving.feet(0))
    return moving.cannot_move(use) or spent


def _toward(use: CombatUse) -> Character | None:
    if use.given("target") and use.target is use.actor:
        raise Refused(msg("{who} is already there.", who=use.actor.who))
    return use.target if use.given("target") and not use.given("at") else None


def _way(use: CombatUse) -> Route:
    fight, actor, way = use.fight, use.actor, on_a_map.asked(use)
    if toward := _toward(use):
        way = moving.affordable(
            fight, actor, positions.route(fight, actor, toward, partway=True) or Route(arrives=False)
        )
    elif way is None:
        way = moving.away(fight, actor)._replace(arrives=False)
    if not way.points:
        raise Refused(msg("{who} is already there.", who=actor.who) if way.arrives else on_a_map.NO_WAY)
    return way


def _preview(use: CombatUse, way: Route) -> Preview:
    way, left = moving.as_charged(use.actor, way), moving.yards_left(use.fight, use.actor)
    tally = msg(
        "{far} of movement, with {left} to spend. No action.", far=moving.yards(way.cost), left=moving.yards(left)
    )
    far = moving.too_far(use.fight, use.actor, way)
    return Preview(tally=tally, route=way, warning=far, out_of_reach=bool(far))


def _cross_the_map(scene: CombatScene) -> None:
    """It waits, and so runs again, if it comes upon something hidden. Its end may have been taken by then."""
    fight, actor = scene.fight, scene.actor
    try:
        way = _way(scene)
        paid = scene.settled("yards", way.cost)
    except Refused:
        if not ((paid := scene.settled("yards", 0)) and scene.given("at")):
            raise
        way = positions.route(fight, actor, scene.points("at")[0], via=scene.points("via"), partway=True) or Route()
    scene.forbid(moving.too_far(fight, actor, way))
    moving.follow(scene, actor, positions.cut(fight, actor, way, paid), _toward(scene))


def _move(scene: CombatScene) -> None:
    fight, actor = scene.fight, scene.actor
    if positions.mapped(fight):
        _cross_the_map(scene)
        return
    feet, toward = scene.number("distance"), _toward(scene)
    if feet > (left := moving.feet_left(fight, actor)):
        scene.forbid(msg("{who} has {far} of movement left.", who=actor.who, far=moving.feet(left)))
    moving.go(scene, actor, feet, toward)


def _way_to_cover(use: CombatUse) -> Route:
    if way := cover.way_to(use.fight, use.actor):
        return way
    raise Refused(msg("No new cover is within reach."))


def _take_cover(scene: CombatScene) -> None:
    moving.follow(scene, scene.actor, _way_to_cover(scene))


def pay_for_door(scene: CombatScene) -> None:
    if scene.fight.phase == "running":
        budget.use_action(scene.actor)


def door_refusal(use: CombatUse) -> Msg | None:
    if use.fight.phase == "running":
        return budget.cannot_act(use) or moving.rooted(use.actor)
    return budget.incapable(use.actor)


ACTIONS = [
    Action(
        name="move",
        label=msg("Move"),
        help=msg("Up to your movement in feet, as well as acting."),
        perform=_move,
        fields=_move_fields,
        refusal=_cannot_move,
        preview=lambda use: _preview(use, _way(use)) if positions.mapped(use.fight) else Preview(),
        cost=budget.FREE,
        group=budget.IN_THE_ROUND,
        timing="round",
        place="usual",
        key="m",
    ),
    Action(
        name="take-cover",
        label=msg("Take cover"),
        help=msg("Move to the nearest cover against the nearest foe who can shoot."),
        perform=_take_cover,
        refusal=_cannot_move,
        preview=lambda use: _preview(use, _way_to_cover(use)),
        offered=lambda use: (
            positions.mapped(use.fight) and not _cannot_move(use) and bool(cover.way_to(use.fight, use.actor))
        ),
        cost=budget.FREE,
        group=budget.IN_THE_ROUND,
        timing="round",
        place="usual",
    ),
]
