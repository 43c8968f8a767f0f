"""Making a blow: reactions, the roll, and what comes of a hit, a miss or a fumble."""

from rules.core.basics.messages import joined, msg
from rules.core.common.roster import attack_title, set_hidden
from rules.core.model.pending import Choice
from rules.termite.attacks import damage, guarding, lining_up
from rules.termite.attacks.lining_up import Blow
from rules.termite.equipment import gear, tables
from rules.termite.groups import vanguards
from rules.termite.harm import injury
from rules.termite.model import profiles
from rules.termite.model.character import Character, Combat, CombatScene
from rules.termite.movement import reach
from rules.termite.rolls import scores, tests
from rules.termite.rolls.tests import Result


def roll_to_hit(scene: CombatScene, blow: Blow) -> tuple[Blow, Result]:
    """The blow as it falls, which may be on someone else."""
    fight, attacker = scene.fight, blow.attacker
    blow = guarding.react(scene, blow._replace(target=vanguards.front(fight, blow.target)))
    target, weapon = blow.target, blow.weapon
    total, defence = lining_up.attack(fight, blow), lining_up.defence(fight, target, blow)
    text = joined([msg("{who} attacks {target}", who=attacker.who, target=target.who), weapon.name], " · ")
    result = tests.check(
        scene, attacker, "attack", attack_title(target, weapon.name), total, defence, by=target, text=text
    )
    if not attacker.hidden:  # the lower Defence would give them away
        target.pressed += lining_up.repeat_penalty(blow)
        target.attackers.append(attacker.id)
    if target.focus and target.focus[0] == "evaluate":
        target.focus = None
    attacker.last_target = target.id
    if reach.needed(fight, weapon):
        reach.meet(fight, attacker, target)
    if not profiles.of(fight).social:
        name = gear.in_hand(fight, attacker)
        _after_swinging(scene, blow, name)
        if result.fumble:
            _fumble(scene, blow, name)
    return blow, result


def _after_swinging(scene: CombatScene, blow: Blow, name: str) -> None:
    fight, attacker, weapon = scene.fight, blow.attacker, blow.weapon
    for arm in gear.wielded(fight, attacker, weapon):
        if "unbalanced" in arm.traits:
            scores.until_turn(scene, attacker, "swung", arm.name)
    if blow.type == "power":
        scores.until_turn(scene, attacker, "power", msg("Power Attack"), defence=-1)
    if lining_up.from_supply(fight, blow):
        attacker.shots += 1
        skills = ("Thrown",) if blow.carried else (weapon.skill, weapon.name.en)
        if attacker.slow_reloads or not any(map(attacker.skill, skills)):
            attacker.unloaded.append(name)
    elif weapon.missile:
        _let_go(fight, blow, name)


def _let_go(fight: Combat, blow: Blow, thrown: str) -> None:
    """The next of its kind comes to the hand of someone skilled."""
    thrower = blow.attacker
    thrower.in_hand, thrower.thrown_at[thrown] = thrown, blow.target.id
    thrower.dropped.append(thrown)
    for name, weapon in gear.weapons(fight, thrower).items():
        if weapon.name == blow.weapon.name and gear.usable(thrower, name) and thrower.skill("Thrown"):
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
    if blow.type == "grapple" and not damage.untouchable(scene.fight, blow):
        target.held_by = attacker.id
        set_hidden(scene, attacker, False)
        return scene.tell(msg("{who} is grappled.", who=target.who))
    return damage.hit(scene, blow, result)


def _fumble(scene: CombatScene, blow: Blow, name: str) -> None:
    """It befalls the weapon of that `name`. One of a supply that has been thrown is gone already."""
    fight, fumbler, weapon = scene.fight, blow.attacker, blow.weapon
    roll = scene.roll(fumbler, "fumble", tests.D20, msg("Fumble"))
    row = tables.of(fight).fumbles[roll.total - 1]
    scene.tell(msg("{who}: {test}", who=fumbler.who, test=msg("Fumble")), roll=roll, total=roll.total)
    shielded = row == "broken" and gear.shield(fight, fumbler)
    if shielded:
        damage.break_shield(scene, fumbler)
    thrown = weapon.missile and weapon.skill in lining_up.THROWN
    if not weapon.natural and ("fragile" in weapon.traits or (row == "broken" and not shielded)):
        if not (thrown and lining_up.from_supply(fight, blow)):
            fumbler.broken.append(name)
        scene.tell(msg("{who}'s {weapon} breaks.", who=fumbler.who, weapon=weapon.name))
    if row == "ally":
        stray = Blow(fumbler, _bystander(scene, fight, fumbler), weapon, lining_up.usual_type(weapon))
        damage.hit(scene, stray, Result(0, 0, 1, 0, critical=False, fumble=False))
    elif row == "fall":
        injury.fall(scene, fumbler)
    elif row == "unbalanced" or (weapon.natural and not shielded):
        scores.until_turn(scene, fumbler, "unbalanced", msg("unbalanced"), end=True, attack=-4, defence=-4)
        scene.tell(msg("{who} is unbalanced.", who=fumbler.who))
    elif row == "dropped" and not thrown:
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
