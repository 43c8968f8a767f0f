"""Who is beside whom. A map knows, and with none the Narrator says."""

from rules.core import Choice, Msg, msg, positions
from rules.sifrp.model.character import Character, CombatScene
from rules.sifrp.model.weapons import Weapon


def beside(scene: CombatScene, victim: Character, candidates: list[Character]) -> list[Character]:
    if positions.mapped(scene.fight):
        return [other for other in positions.adjacent(scene.fight, victim) if other in candidates]
    title, picked = msg("Who else is adjacent to {who}?", who=victim.name), list[Character]()
    while one := _pick(scene, "adjacent", title, [other for other in candidates if other not in picked]):
        picked.append(one)
    return picked


def ally_in_the_way(
    scene: CombatScene, attacker: Character, weapon: Weapon, target: Character | None
) -> Character | None:
    """One who is adjacent, or for a shot in range. On a map it is whichever is nearest to the target."""
    fight = scene.fight
    allies = [it for it in fight.combatants if it.standing and it.side == attacker.side and it.id != attacker.id]
    if positions.mapped(fight):
        near = [it for it in allies if (positions.distance(fight, attacker, it) or 0) <= weapon.range_step]
        seen = (it for it in near if not it.hidden and positions.in_line(fight, attacker, it))
        return min(seen, key=lambda it: positions.distance(fight, target or attacker, it) or 0, default=None)
    title = msg("Which ally is adjacent to {who}?", who=attacker.name)
    if weapon.range_step:
        title = msg("Which ally is in range of {who}?", who=attacker.name)
    return _pick(scene, "ally", title, allies)


def _pick(scene: CombatScene, purpose: str, title: Msg, candidates: list[Character]) -> Character | None:
    choices = [Choice("", msg("Nobody")), *(Choice(other.name, other.name) for other in candidates)]
    name = scene.ask(None, purpose, title, "", choices)
    return next((other for other in candidates if other.name == name), None)
