"""Making a blow: reactions, the roll, and what comes of a hit, a miss or a fumble."""

from rules.core import positions
from rules.core.common.roster import attack_title, set_hidden
from rules.core.messages import joined, msg
from rules.core.pending import Choice
from rules.termite import blows, damage, equipment, groups, guarding, injury, profiles, rolls, scores, tables
from rules.termite.blows import Blow
from rules.termite.character import Character, Combat, CombatScene
from rules.termite.rolls import Result


def roll_to_hit(scene: CombatScene, blow: Blow, *, against_skill: bool = False) -> tuple[Blow, Result]:
    """The blow as it falls, which may be on someone else. A disarm is also `against_skill`."""
    fight, attacker = scene.fight, blow.attacker
    blow = guarding.react(scene, blow._replace(target=groups.front(fight, blow.target)))
    target, weapon = blow.target, blow.weapon
    total, defence = blows.attack(fight, blow), blows.defence(fight, target, blow)
    if against_skill:
        theirs = equipment.held(fight, target)
        total.add(msg("two hands"), 2 * ("two-handed" in weapon.traits))
        defence.add(theirs.name, scores.weapon_skill(target, theirs)).add(
            msg("two hands"), 2 * ("two-handed" in theirs.traits)
        )
    text = joined([msg("{who} attacks {target}", who=attacker.who, target=target.who), weapon.name], " · ")
    result = rolls.check(
        scene, attacker, "attack", attack_title(target, weapon.name), total, defence, by=target, text=text
    )
    if not attacker.hidden:  # the lower Defence would give them away
        target.pressed += blows.repeat_penalty(blow)
        target.attackers.append(attacker.id)
    if target.focus and target.focus[0] == "evaluate":
        target.focus = None
    attacker.last_target = target.id
    if not profiles.of(fight).social:
        positions.put(fight, attacker, target, blow.distance if weapon.missile else 0)
        _after_swinging(scene, blow)
    if result.fumble and not profiles.of(fight).social:
        _fumble(scene, blow)
    return blow, result


def _after_swinging(scene: CombatScene, blow: Blow) -> None:
    attacker, weapon = blow.attacker, blow.weapon
    if "unbalanced" in weapon.traits:
        scores.until_turn(scene, attacker, "swung", weapon.name)
    if blow.type == "power":
        scores.until_turn(scene, attacker, "power", msg("Power Attack"), defence=-1)
    if weapon.missile:
        attacker.shots += 1
        if blow.carried or (weapon.skill in blows.THROWN and "Ammunition" not in attacker.sheet.scores):
            _let_go(scene.fight, attacker)
        elif attacker.slow_reloads or not max(attacker.skill(weapon.skill), attacker.skill(weapon.name.en)):
            attacker.unloaded.append(equipment.in_hand(scene.fight, attacker))


def _let_go(fight: Combat, thrower: Character) -> None:
    """The next of its kind comes to the hand of someone skilled."""
    thrown = equipment.held(fight, thrower)
    thrower.in_hand = equipment.in_hand(fight, thrower)
    thrower.dropped.append(thrower.in_hand)
    for name, weapon in equipment.weapons(fight, thrower).items():
        if weapon.name == thrown.name and equipment.usable(thrower, name) and thrower.skill("Thrown"):
            thrower.in_hand = name


def strike(scene: CombatScene, blow: Blow) -> None:
    blow, result = roll_to_hit(scene, blow)
    attacker, target = blow.attacker, blow.target
    if not result.successes:
        if blow.flat and (result.fumble or result.face == result.needed + 1):
            scene.tell(msg("The edge strikes instead of the flat."))
            return damage.hit(scene, blow._replace(flat=False), result)
        return damage.miss(scene, blow, result)
    if blow.weapon.natural and attacker.held_by == target.id:
        attacker.held_by = ""
        scene.tell(msg("{who} breaks free.", who=attacker.who))
    if blow.type == "grapple":
        target.held_by = attacker.id
        set_hidden(scene, attacker, False)
        return scene.tell(msg("{who} is grappled.", who=target.who))
    return damage.hit(scene, blow, result)


def _fumble(scene: CombatScene, blow: Blow) -> None:
    fight, fumbler, weapon = scene.fight, blow.attacker, blow.weapon
    roll = scene.roll(fumbler, "fumble", rolls.D20, msg("Fumble"))
    row = tables.of(fight).fumbles[roll.total - 1]
    scene.tell(msg("{who}: {test}", who=fumbler.who, test=msg("Fumble")), roll=roll, total=roll.total)
    shielded = row == "broken" and equipment.shield(fight, fumbler)
    if shielded:
        damage.break_shield(scene, fumbler)
    if not weapon.natural and ("fragile" in weapon.traits or (row == "broken" and not shielded)):
        fumbler.broken.append(equipment.in_hand(fight, fumbler))
        scene.tell(msg("{who}'s {weapon} breaks.", who=fumbler.who, weapon=weapon.name))
    if row == "ally":
        stray = Blow(fumbler, _bystander(scene, fight, fumbler), weapon, blows.usual_type(weapon))
        damage.hit(scene, stray, Result(0, 0, 1, 0, critical=False, fumble=False))
    elif row == "fall":
        injury.fall(scene, fumbler)
    elif row == "unbalanced" or (weapon.natural and not shielded):
        scores.until_turn(scene, fumbler, "unbalanced", msg("unbalanced"), end=True, attack=-4, defence=-4)
        scene.tell(msg("{who} is unbalanced.", who=fumbler.who))
    elif row == "dropped":
        injury.drop(scene, fumbler)


def _bystander(scene: CombatScene, fight: Combat, fumbler: Character) -> Character:
    allies = [
        other
        for other in fight.combatants
        if other.standing and other.side == fumbler.side and not (other.hidden or other is fumbler)
    ]
    choices = [Choice(other.name, other.name) for other in (fumbler, *allies)]
    name = scene.ask(None, "ally", msg("Whom does the fumble hurt?"), "", choices)
    return next(other for other in (fumbler, *allies) if other.name == name)
