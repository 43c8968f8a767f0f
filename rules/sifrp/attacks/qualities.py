"""What a weapon's qualities do once it has hit."""

from rules.core import Choice, msg
from rules.sifrp.attacks.lining_up import Attack
from rules.sifrp.harm import defeat
from rules.sifrp.model import conditions, derived, hands, steeds
from rules.sifrp.model.character import Character, CombatScene
from rules.sifrp.rolls import tests
from rules.sifrp.rolls.pools import Pool, Result


def staggers(scene: CombatScene, attack: Attack, degrees: int) -> bool:
    """Whether the attacker gives up a degree for it."""
    if "Staggering" not in attack.weapon.qualities or degrees < 2 or not attack.melee or attack.victim.is_steed:
        return False
    base, gauge = attack.damage.total if attack.damage else 0, msg("Damage")
    choices = [
        Choice(False, msg("Keep every degree"), "", gauge, f"{base} × {degrees}"),
        Choice(
            True, msg("Stagger them"), msg("No greater action on their next turn"), gauge, f"{base} × {degrees - 1}"
        ),
    ]
    return bool(scene.ask(attack.attacker, "stagger", msg("A staggering blow"), "", choices))


def apply(scene: CombatScene, attack: Attack, result: Result, degrees: int, *, staggered: bool) -> None:
    """`degrees` are those that were won, before any were traded."""
    qualities, attacker, victim = attack.weapon.qualities, attack.attacker, attack.victim
    if "Shattering" in qualities and degrees >= 2 and attack.melee and not victim.is_steed:
        _shatter(scene, victim, qualities["Shattering"])
    strain(scene, attack, degrees)
    if defeat.beaten(victim):
        return
    if "Entangling" in qualities:
        bearer, kind = scene.fight.get(victim.id) or victim, steeds.ENTANGLED if victim.is_steed else "entangled"
        conditions.impose(scene, bearer, kind, holder=attacker, subject=attack.name)
        scene.tell(msg("{who} is entangled.", who=victim.who), sums=[msg("Movement 1, and −5 on every test")])
    if victim.is_steed:
        return
    if staggered:
        conditions.impose(scene, victim, "staggered")
        scene.tell(msg("{who} is staggered.", who=victim.who))
    if attack.grabs and attacker.standing:
        _grab(scene, attack, result)
    if "Impale" in qualities and degrees >= 3 and attacker.standing and attack.name not in attacker.broken:
        _impale(scene, attack)


def strain(scene: CombatScene, attack: Attack, degrees: int) -> None:
    if "Fragile" in attack.weapon.qualities and degrees >= 2:
        hands.ruin(attack.attacker, attack.name)
        scene.tell(msg("{who}'s {weapon} breaks.", who=attack.attacker.who, weapon=attack.weapon.name))


def _shatter(scene: CombatScene, victim: Character, amount: int) -> None:
    guard = max(victim.held, key=lambda name: hands.defensive(victim, name), default=None)
    if guard and (bonus := hands.defensive(victim, guard)):
        victim.shattered[guard] = victim.shattered.get(guard, 0) + min(amount, bonus)
        item, left = victim.weapons[guard].name, bonus - amount
        if left <= 0:
            hands.ruin(victim, guard)
    elif (rating := victim.listed_rating - victim.armor_lost) > 0:
        item, left = victim.armor.name, rating - amount
        victim.armor_lost += min(amount, rating)
    else:
        return
    if left > 0:
        text = msg("{who}'s {item} is damaged.", who=victim.who, item=item)
        scene.tell(text, sums=[victim.veil(f"{left + amount} → {left}")])
    else:
        scene.tell(msg("{who}'s {item} is destroyed.", who=victim.who, item=item))


def _grab(scene: CombatScene, attack: Attack, result: Result) -> None:
    attacker, victim = attack.attacker, attack.victim
    ability = "Athletics" if scene.fight.options["grab_against_athletics"] else "Fighting"
    needed = derived.passive(victim, ability).total + victim.bonus_dice("Athletics", "Strength")
    against = [victim.veil(msg("{total} against {n}", total=result.total, n=needed))]
    if result.total < needed and not result.fated:
        scene.tell(msg("{who} slips the grab.", who=victim.who), sums=against)
        return
    conditions.impose(scene, victim, "grabbed", holder=attacker, subject=attack.name)
    scene.tell(msg("{who} is grabbed.", who=victim.who), sums=against)


def _impale(scene: CombatScene, attack: Attack) -> None:
    attacker, victim = attack.attacker, attack.victim
    scene.tell(msg("{who} is impaled.", who=victim.who))
    pool, difficulty = Pool(scene.fight, attacker, "Athletics"), tests.fixed(tests.CHALLENGING)
    holding = attack.melee and tests.degrees(scene, pool, "impale", msg("Keeping hold of the weapon"), difficulty)
    conditions.impose(scene, victim, "impaled", {"fixed": int(bool(holding))}, holder=attacker, subject=attack.name)
    if not holding:
        hands.let_go(attacker, attack.name)
