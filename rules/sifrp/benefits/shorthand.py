"""The shapes that many entries share."""

from collections.abc import Callable

from rules.sifrp.model.character import Character
from rules.sifrp.model.traits import Change
from rules.sifrp.model.weapons import Weapon
from rules.sifrp.rolls.pools import Pool


def flat(amount: int) -> Callable[[Character], int]:
    return lambda character: amount


def rank_in(ability: str) -> Callable[[Character], int]:
    return lambda character: character.rank(ability)


def dice_in(ability: str, specialty: str) -> Callable[[Character], int]:
    return lambda character: character.bonus_dice(ability, specialty)


def on_tests(ability: str, amount: Callable[[Character], int], unit: str = "") -> Callable[[Pool, str], Change]:
    return lambda pool, detail: (amount(pool.character) if pool.ability == ability else 0, unit)


def gains(qualities: dict[str, int], *specialties: str) -> Callable[[Weapon], Weapon]:
    return lambda weapon: weapon.with_qualities(qualities) if weapon.specialty in specialties else weapon


def holding(character: Character, specialty: str) -> list[str]:
    return [name for name, weapon in character.held.items() if weapon.specialty == specialty]
