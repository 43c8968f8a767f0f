"""Whole tests, rolled and told: against a Difficulty, against a passive result, or opposed."""

from functools import partial
from typing import NamedTuple

from rules.core import Msg, Value, msg
from rules.sifrp.model import derived
from rules.sifrp.model.abilities import ABILITIES
from rules.sifrp.model.character import Character, Combat, CombatScene
from rules.sifrp.rolls.pools import Pool, Result

ROUTINE, CHALLENGING, FORMIDABLE = 6, 9, 12


class Difficulty(NamedTuple):
    number: int
    words: Value


def fixed(number: int) -> Difficulty:
    return Difficulty(number, msg("against Difficulty {n}", n=number))


def passive(character: Character, ability: str, specialty: str = "") -> Difficulty:
    number = derived.passive(character, ability, specialty).total
    return Difficulty(number, character.veil(msg("against passive {name} {n}", name=ABILITIES[ability], n=number)))


def attempt(
    scene: CombatScene, pool: Pool, purpose: str, title: Msg, difficulty: Difficulty, text: Value | None = None
) -> Result:
    result = pool.roll(scene, purpose, title)
    text = text or msg("{who}: {test}", who=pool.character.who, test=title)
    pool.tell(scene, text, result, against=difficulty.words, verdict=result.verdict(difficulty.number))
    return result


def degrees(
    scene: CombatScene, pool: Pool, purpose: str, title: Msg, difficulty: Difficulty, text: Value | None = None
) -> int:
    return attempt(scene, pool, purpose, title, difficulty, text).degrees(difficulty.number)


def opposed(scene: CombatScene, purpose: str, title: Msg, challenger: Pool, other: Pool) -> bool:
    """Whether the challenger wins."""
    pools = (challenger, other)
    mine, theirs = scene.together(partial(pool.roll, scene, purpose, title) for pool in pools)
    for pool, result in zip(pools, (mine, theirs), strict=True):
        pool.tell(scene, msg("{who}: {test}", who=pool.character.who, test=title), result)
    return mine.beats(theirs)


def strength_or_contortions(fight: Combat, character: Character, difficulty: int, chosen: str = "") -> Pool:
    """Unless one is chosen, whichever is likelier to succeed."""
    pools = [Pool(fight, character, "Athletics", "Strength"), Pool(fight, character, "Agility", "Contortions")]

    def failing(pool: Pool) -> float:
        failure = pool.odds(difficulty)[0]
        return failure.ways / failure.out_of

    return min((pool for pool in pools if chosen in ("", pool.ability)), key=failing)
