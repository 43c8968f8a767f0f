"""Foul blows, their concealment and their detection."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import Choice, msg
from rules.sifrp.model import battlefield
from rules.sifrp.model.character import Character, CombatScene
from rules.sifrp.rolls import tests
from rules.sifrp.rolls.pools import Pool

_CONCEALED, _OPEN = msg("Concealed: Deception against Awareness"), msg("Openly: you are disqualified")
_RIDER, _STEED = msg("At a gap in the armor"), msg("At the steed")
FAIR = Choice("", msg("Ride fair after all"))
FOULS = [
    Choice("rider", _RIDER, _CONCEALED),
    Choice("steed", _STEED, _CONCEALED),
    Choice("rider-openly", _RIDER, _OPEN, grave=True),
    Choice("steed-openly", _STEED, _OPEN, grave=True),
]


class Foul(NamedTuple):
    at_steed: bool
    concealed: bool


def foul_of(answer: str | None) -> Foul | None:
    return Foul(answer.startswith("steed"), not answer.endswith("openly")) if answer else None


def caught(scene: CombatScene, cheat: Character, foul: Foul, watchers: Sequence[Character]) -> bool:
    """The server throws these dice, since a wait for real ones would give the cheat away."""
    aim = msg("{who} cheats: {how}", who=cheat.who, how=_STEED if foul.at_steed else _RIDER)
    if not foul.concealed:
        scene.tell(aim)
        return True
    pool = Pool(scene.fight, cheat, "Deception", "Cheat")
    deception = pool.roll(scene, "conceal", msg("Concealing a foul"), unseen=True)
    pool.tell(scene, aim, deception, kind="minor", secret_to=[cheat])
    for watcher in watchers:
        pool = Pool(battlefield.off_the_map(scene.fight), watcher, "Awareness", "Notice")
        result = pool.roll(scene, "detect", msg("Seeing a foul"), target=cheat, unseen=True)
        seen = bool(result.degrees(deception.total))
        pool.tell(
            scene,
            msg("{who} watches the lance", who=watcher.who),
            result,
            against=tests.fixed(deception.total).words,
            verdict=msg("It was no accident") if seen else msg("It looks like an accident"),
            kind="minor",
            secret_to=None if seen else [],
        )
        if seen:
            scene.tell(aim)
            return True
    return False
