"""Who is beside whom, which the Narrator says."""

from rules.core import Choice, Msg, msg
from rules.sifrp.model.character import Character, CombatScene


def pick(scene: CombatScene, purpose: str, title: Msg, candidates: list[Character]) -> Character | None:
    choices = [Choice("", msg("Nobody")), *(Choice(other.name, other.name) for other in candidates)]
    name = scene.ask(None, purpose, title, "", choices)
    return next((other for other in candidates if other.name == name), None)


def pick_several(scene: CombatScene, purpose: str, title: Msg, candidates: list[Character]) -> list[Character]:
    picked: list[Character] = []
    while one := pick(scene, purpose, title, [other for other in candidates if other not in picked]):
        picked.append(one)
    return picked
