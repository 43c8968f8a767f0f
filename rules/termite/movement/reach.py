"""How far a weapon reaches, and who is therefore in a melee."""

from rules.core import Msg, nmsg, positions
from rules.termite.equipment import gear
from rules.termite.equipment.tables import Weapon
from rules.termite.model import profiles
from rules.termite.model.character import Character, Combat


def legats(amount: int) -> Msg:
    return nmsg("{n} Legat", "{n} Legats", amount)


def of(weapon: Weapon) -> int:
    return max(1, weapon.size - 1)


def needed(fight: Combat, weapon: Weapon) -> int | None:
    """How near its wielder must be. Missiles and words carry any distance."""
    return None if weapon.missile or profiles.of(fight).social else of(weapon)


def gap(fight: Combat, one: Character, other: Character, reach: int | None) -> int:
    """What must be crossed to come within reach."""
    return 0 if reach is None else max(0, (positions.distance(fight, one, other) or 0) - reach)


def foes(fight: Combat, character: Character) -> list[Character]:
    """Those in sight who fight for themselves."""
    others = (it for it in fight.combatants if it.side != character.side and it.standing)
    return [it for it in others if not (it.hidden or it.vanguard or it.is_unit)]


def threatens(fight: Combat, one: Character, other: Character) -> bool:
    apart = positions.distance(fight, one, other)
    return apart is not None and (apart <= 1 or apart <= of(gear.held(fight, one)))


def foes_on(fight: Combat, character: Character) -> list[Character]:
    """Those who have the character within their reach."""
    return [] if profiles.of(fight).social else [it for it in foes(fight, character) if threatens(fight, it, character)]


def melee(fight: Combat, character: Character) -> int:
    """The distance of the farthest foe with whom a blow could pass, either way."""
    near = (it for it in foes(fight, character) if threatens(fight, it, character) or threatens(fight, character, it))
    return max((positions.distance(fight, character, it) or 0 for it in near), default=0)


def meet(fight: Combat, one: Character, other: Character) -> None:
    """A distance that nobody has given is closed for nothing."""
    if positions.distance(fight, one, other) is None:
        positions.approach(fight, one, other)
