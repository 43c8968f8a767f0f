"""Every move goes through `go`, past those who Wait. An action that needs reach gets there through `close`."""

from collections.abc import Callable

from rules.core import Route, moving, msg, positions, typed_distance
from rules.termite.attacks import parting_blows, waiting
from rules.termite.groups import vanguards
from rules.termite.model.character import Character, CombatScene
from rules.termite.movement import reach, routes
from rules.termite.movement.routes import Approach
from rules.termite.rolls import scores


def close(scene: CombatScene, way: Approach, deed: Callable[[], None], leg: int = 0) -> bool:
    """Makes one leg of the approach, and does the deed unless the actor is stopped on the way. Says if it was done."""
    actor, target, path = scene.actor, way.targets[leg], way.paths[leg] if way.paths else None
    if not leg:
        scene.forbid(way.problem)
        typed_distance.hold(scene, target)
        if way.legats and not (way.legs[0] or way.problem):  # steps count even on a blow that comes before them
            routes.pay(scene, way.legats, way.pace)
    if way.pace == "charge" and (path or not positions.mapped(scene.fight)):
        return go(scene, way.legats, target, way.pace, within=way.within or 0, then=deed, path=path)
    if way.problem:  # the GM has overruled it
        if way.within:
            positions.approach(scene.fight, actor, target)
    elif way.legs[leg] and (
        routes.rooted(actor)
        or not go(scene, way.legs[leg], target, within=way.within or 0, of_all=way.legats, path=path)
    ):
        return False
    deed()
    return True


def close_safely(scene: CombatScene, way: Approach, deed: Callable[[], None]) -> None:
    """For an action with no preview, which could not warn of a parting blow."""
    fight, actor = scene.fight, scene.actor
    if warning := parting_blows.warning(fight, actor, parting_blows.left_behind(fight, actor, way.paths)):
        scene.forbid(msg("{warning} Move there first.", warning=warning))
    close(scene, way, deed)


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
    path: Route | None = None,
    fleeing: bool = False,
) -> bool:
    """Whether the actor got there and can go on. `of_all` is the whole Move, where this is one leg of it.

    `then` is part of the same rush, and so comes before the blow of anyone who reacts too late.
    On a map they follow the `path`, and someone `fleeing` breaks off from every foe.
    """
    fight, actor, whole = scene.fight, scene.actor, of_all or legats
    hindrance, arrived = routes.rooted(actor), False
    routes.pay(scene, path.length if path and pace == "charge" else whole, pace)

    def travel() -> None:
        nonlocal arrived
        if pace == "run":
            scores.until_turn(scene, actor, "running", msg("running"), defence=-4)
        if path:
            left = parting_blows.pursuers(fight, actor) if fleeing else parting_blows.left_behind(fight, actor, [path])
            parting_blows.strike(scene, actor, left)
        if not (actor.standing and routes.rooted(actor) == hindrance and routes.keeps_footing(scene, path)):
            return
        if path:
            arrived = moving.walk(scene, actor, path)
            vanguards.gather(fight, actor)
            routes.part(fight)
        else:
            routes.shift(fight, actor, legats, toward, within, away=away)
            arrived = True
        routes.leave_behind(fight, actor, everything=routes.leaves_post(fight, actor, whole, pace))
        if not arrived:
            scene.tell(msg("{who} is stopped short.", who=actor.who))
        elif legats:
            scene.tell(msg("{who} moves {far}.", who=actor.who, far=reach.legats(legats)))

    def able() -> bool:
        return arrived and actor.standing and routes.rooted(actor) == hindrance

    waiting.around(scene, actor, "move", travel, lambda: then() if able() else None)
    return able()
