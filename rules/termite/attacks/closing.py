"""Every move goes through `go`, past those who Wait. An action that needs reach gets there through `close`."""

from collections.abc import Callable

from rules.core import msg, positions, typed_distance
from rules.termite.attacks import waiting
from rules.termite.model.character import Character, CombatScene
from rules.termite.movement import reach, routes
from rules.termite.movement.routes import Route
from rules.termite.rolls import scores


def close(scene: CombatScene, way: Route, deed: Callable[[], None], leg: int = 0) -> None:
    """Makes one leg of the route, and does the deed unless the actor is stopped on the way."""
    actor, target = scene.actor, way.targets[leg]
    if not leg:
        scene.forbid(way.problem)
        typed_distance.hold(scene, target)
        if way.legats and not (way.legs[0] or way.problem):  # steps count even on a blow that comes before them
            routes.pay(scene, way.legats, way.pace)
    if way.pace == "charge":
        go(scene, way.legats, target, way.pace, within=way.within or 0, then=deed)
    elif way.problem:  # the GM has overruled it
        positions.approach(scene.fight, actor, target)
        deed()
    elif not way.legs[leg] or (
        not routes.rooted(actor) and go(scene, way.legs[leg], target, within=way.within or 0, of_all=way.legats)
    ):
        deed()


def go(
    scene: CombatScene,
    legats: int,
    toward: Character | None,
    pace: str = "move",
    *,
    away: bool = False,
    within: int = 0,
    of_all: int = 0,
    then: Callable[[], None] = lambda: None,
) -> bool:
    """Whether the actor got there and can go on. `of_all` is the whole Move, where this is one leg of it.

    `then` is part of the same rush, and so comes before the blow of anyone who reacts too late.
    """
    fight, actor, whole = scene.fight, scene.actor, of_all or legats
    hindrance, arrived = routes.rooted(actor), False
    routes.pay(scene, whole, pace)

    def travel() -> None:
        nonlocal arrived
        if pace == "run":
            scores.until_turn(scene, actor, "running", msg("running"), defence=-4)
        if routes.rooted(actor) == hindrance and routes.keeps_footing(scene):
            routes.shift(fight, actor, legats, toward, within, away=away)
            routes.leave_behind(fight, actor, everything=routes.leaves_post(fight, actor, whole, pace))
            scene.tell(msg("{who} moves {far}.", who=actor.who, far=reach.legats(legats)))
            arrived = True

    def able() -> bool:
        return arrived and actor.standing and routes.rooted(actor) == hindrance

    waiting.around(scene, actor, "move", travel, lambda: then() if able() else None)
    return able()
