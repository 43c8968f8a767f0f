"""A distance that someone types holds, since the table may have a battlemat. One that Fray knows is only a hint."""

from rules.core.basics.messages import Value, msg
from rules.core.game.actions import Use
from rules.core.game.scene import Scene
from rules.core.model.fields import Field
from rules.core.model.fight import C
from rules.core.space import positions


def field(use: Use[C], target: C | None, section: Value | None = None) -> Field:
    """It has no default, or a form that was sent as drawn would count as typed."""
    known = positions.distance(use.fight, use.actor, target) if target else None
    hint = msg("Not known") if known is None else use.game.battlefield.length(use.fight, known)
    return Field(
        "distance", use.game.battlefield.distance_label(use.fight), "number", hint=hint, section=section, measured=True
    )


def apart(use: Use[C], target: C) -> int | None:
    """How far the target is from the actor: as typed, or else as last known."""
    return use.number("distance") if use.given("distance") else positions.distance(use.fight, use.actor, target)


def hold(scene: Scene[C], target: C) -> None:
    """Remembers and logs the distance, if one was typed. It comes before any move that the action makes."""
    if scene.given("distance"):
        state(scene, scene.actor, target, scene.number("distance"))


def state(scene: Scene[C], one: C, other: C, typed: int) -> None:
    positions.put(scene.fight, one, other, typed)
    far = scene.game.battlefield.length(scene.fight, typed)
    scene.tell(msg("{who} is {far} from {target}, as typed.", who=one.who, far=far, target=other.who), kind="minor")
