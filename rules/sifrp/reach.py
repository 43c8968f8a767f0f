"""How far a weapon strikes, under the basic rule or the advanced one."""

from rules.core import positions
from rules.core.messages import Msg, msg
from rules.core.tally import Term
from rules.sifrp import conditions, derived, hands
from rules.sifrp.character import Character, Combat
from rules.sifrp.options import yards
from rules.sifrp.weapons import Weapon

_REACH = 3


def best(fight: Combat, weapon: Weapon) -> int:
    basic = _REACH if "Reach" in weapon.qualities else 0
    return (weapon.length or basic) if fight.options["advanced_reach"] else basic


def farthest(fight: Combat, weapon: Weapon) -> int:
    """Without a penalty."""
    return best(fight, weapon) + weapon.extra_reach


def usual_distance(fight: Combat, attacker: Character, weapon: Weapon, target: Character | None) -> int:
    """With no map, a fighter who was last known to be out of reach is taken to have closed, if they could have."""
    known = positions.distance(fight, attacker, target) if target else None
    if weapon.range_step:
        return 10 if known is None else known
    within = known is not None and known <= farthest(fight, weapon) + int(fight.options["advanced_reach"])
    if known is None or target is None:
        return best(fight, weapon)
    held_back = conditions.rooted(attacker) or conditions.has(attacker, "prone") or conditions.has(target, "fleeing")
    far = known - farthest(fight, weapon) > derived.sprint(fight, attacker).total
    return known if within or held_back or far else best(fight, weapon)


def _off_by(fight: Combat, weapon: Weapon, distance: int) -> int:
    return max(0, best(fight, weapon) - distance, distance - farthest(fight, weapon))


def penalty(fight: Combat, weapon: Weapon, distance: int) -> Term:
    if weapon.range_step:
        return Term(msg("range"), -(max(0, distance - 1) // weapon.range_step), "D")
    if distance < best(fight, weapon):
        return Term(msg("too close"), -1, "D")
    return Term(msg("too far"), -min(1, _off_by(fight, weapon, distance)), "D")


def problem(fight: Combat, weapon: Weapon, distance: int) -> Msg | None:
    if weapon.range_step:
        return None
    near, far = best(fight, weapon), farthest(fight, weapon)
    if fight.options["advanced_reach"]:
        if _off_by(fight, weapon, distance) <= 1:
            return None
        near, most = max(0, near - 1), yards(fight, far + 1)
        return msg("The {weapon} strikes from {near} to {far} away.", weapon=weapon.name, near=near, far=most)
    if distance <= far:
        return None
    if far:
        return msg("The {weapon} reaches {far} at most.", weapon=weapon.name, far=yards(fight, far))
    return msg("The {weapon} needs an adjacent target, at distance 0.", weapon=weapon.name)


def fighting_weapon(fight: Combat, character: Character) -> str | None:
    """What they would strike with at once. An archer has nothing."""
    for name, weapon in (character.held or {"Fist": character.weapons["Fist"]}).items():
        if not (weapon.range_step or "Set for Charge" in weapon.qualities or hands.unusable(fight, character, name)):
            return name
    return None


def threatens(fight: Combat, foe: Character, other: Character) -> bool:
    """Whether the other is known to be inside the reach of the foe's weapon."""
    apart = positions.distance(fight, foe, other)
    if apart is None or foe.left or foe.side == other.side or conditions.helpless(foe):
        return False
    name = fighting_weapon(fight, foe)
    return name is not None and apart <= farthest(fight, foe.weapons[name])
