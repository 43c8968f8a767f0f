"""An attack's numbers, before any die is thrown."""

from fractions import Fraction
from math import lcm

from rules.core import Chance, Tally, effects, msg
from rules.world_of_empire.derived import minuses, scores
from rules.world_of_empire.equipment import gear
from rules.world_of_empire.model.character import Character, Combat, Declaration
from rules.world_of_empire.rolls import roll_offs
from rules.world_of_empire.tables.stand_ins import Weapon

MARGINS = (1, 10, 30)
OUTCOMES = [msg("Miss"), msg("Hit"), msg("One level more"), msg("Two levels more")]
_BYPASSES = {
    "strike-weapon": ("weapon", "parry"),
    "strike-shield": ("shield",),
    "shield-bash": ("shield", "parry", "dodge", "effort-defense"),
    "jump": ("skill", "parry"),
}


def damage_type(weapon: Weapon, declaration: Declaration) -> str:
    return declaration.type if declaration.type in weapon.types else weapon.types[0]


def will_deflect(fight: Combat, defender: Character, attacker: Character, declaration: Declaration) -> bool:
    """It takes the better initiative, and someone bound cannot do it with a shield."""
    quicker = (defender.initiative or 0) > (attacker.initiative or 0)
    stance = gear.stance(fight, defender)
    hindered: object = effects.find(defender, "bound") and (stance.shield or stance.second)
    hindered = hindered or minuses.helpless(fight, defender) or not scores.faces(fight, defender, attacker)
    return declaration.main.startswith("strike-") and defender.does("deflect") and quicker and not hindered


def against(fight: Combat, attacker: Character, target: Character, declaration: Declaration) -> Tally:
    if gear.stance(fight, attacker, declaration.weapon).weapon.missile:
        return scores.target_rating(fight, target, attacker)
    return scores.defense(fight, target, attacker, _BYPASSES.get(declaration.main, ()))


def odds(fight: Combat, attacker: Character, target: Character, declaration: Declaration) -> list[Chance]:
    """Against the target as they stand now. A fumble is a miss."""
    attack = scores.attack(fight, attacker, declaration, deflected=will_deflect(fight, target, attacker, declaration))
    needed = against(fight, attacker, target, declaration).total - attack.total
    fumbling = scores.fumble_range(fight, attacker, declaration).total
    reach = [roll_offs.chance_of(max(-99, min(needed + margin, 300)), above=fumbling) for margin in MARGINS]
    shares = [more - fewer for more, fewer in zip([Fraction(1), *reach], [*reach, Fraction(0)], strict=True)]
    every = lcm(*(share.denominator for share in shares))
    return [Chance(label, int(share * every), every) for label, share in zip(OUTCOMES, shares, strict=True)]
