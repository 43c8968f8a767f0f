"""Questions that only the Narrator can answer, since there is no map and some things need leave."""

from rules.core.basics.messages import Msg, Value, msg
from rules.core.model.pending import Choice
from rules.sifrp.model.character import Character, CombatScene


def approves(scene: CombatScene, request: Value) -> bool:
    """What the Narrator does for someone needs no leave."""
    if scene.seat.gm:
        return True
    scene.tell(msg("{who} asks the GM: {request}", who=scene.actor.who, request=request))
    choices = [Choice(False, msg("Refuse")), Choice(True, msg("Allow it"))]
    title = msg("{who} asks: {request}", who=scene.actor.name, request=request)
    if scene.ask(None, "approve", title, "", choices):
        return True
    scene.tell(msg("The GM refuses, and no point is lost."))
    return False


def pick(scene: CombatScene, purpose: str, title: Msg, candidates: list[Character]) -> Character | None:
    choices = [Choice("", msg("Nobody")), *(Choice(other.name, other.name) for other in candidates)]
    name = scene.ask(None, purpose, title, "", choices)
    return next((other for other in candidates if other.name == name), None)


def pick_several(scene: CombatScene, purpose: str, title: Msg, candidates: list[Character]) -> list[Character]:
    picked: list[Character] = []
    while one := pick(scene, purpose, title, [other for other in candidates if other not in picked]):
        picked.append(one)
    return picked
