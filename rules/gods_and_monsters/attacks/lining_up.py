"""The number that an attack must roll at or under."""

from rules.core import Tally, Value, joined, msg, positions
from rules.gods_and_monsters.attacks import called_shots, missiles
from rules.gods_and_monsters.harm.damage import WRONG_SIZE, sizes_off
from rules.gods_and_monsters.model import budget, scores
from rules.gods_and_monsters.model.character import Character, Combat, Swing, figure
from rules.gods_and_monsters.movement import cover
from rules.gods_and_monsters.rolls.tests import veil_sum, with_penalties


def opening(target: Character | None, swing: Swing) -> tuple[Value, int]:
    """Only the largest counts."""
    if target and target.helpless:
        return msg("immobile"), 10
    if swing.covered:
        return msg("covered"), 4
    return msg("unaware"), 4 * bool(swing.unaware or (target and target.unaware))


def bonuses(fight: Combat, actor: Character, target: Character | None, swing: Swing) -> Tally:
    """What a warrior can convert into combat pool points."""
    tally = scores.attack(actor, ranged=swing.ranged).add(*opening(target, swing))
    tally.add(msg("high ground"), int(scores.has_high_ground(fight, actor, target) and not actor.now.guards_ground))
    return tally.add(msg("breaking free"), 6 * swing.breaking_free).add(msg("GM"), swing.modifier)


def _visibility(fight: Combat, target: Character | None, swing: Swing) -> tuple[Value, int]:
    """Poor light costs half of what not seeing at all does."""
    light = {area.kind for area in positions.ground(fight, target, "dim", "dark")} if target else set()
    penalty = 6 if swing.ranged else 3
    if swing.unseen or (target and target.unseen) or "dark" in light:
        return msg("unseen"), -penalty
    return msg("poor light"), -(penalty // 2) * bool(light)


def attack_bonus(fight: Combat, actor: Character, target: Character | None, swing: Swing) -> Tally:
    weapon, skill = actor.weapons[swing.weapon], "warrior_" if actor.warrior else ""
    tally = (
        bonuses(fight, actor, target, swing)
        .add(scores.POOL, -actor.now.converted)
        .add(called_shots.CALLED, -3 * bool(swing.aim))
    )
    tally.add(*_visibility(fight, target, swing))
    if swing.ranged:
        tally.add(msg("range"), -missiles.range_penalty(actor, weapon, swing.distance))
    tally.add(msg("unfamiliar"), -figure(fight, f"{skill}unfamiliar") * swing.unfamiliar)
    tally.add(msg("off hand"), -figure(fight, f"{skill}off_hand") * swing.off_hand)
    return with_penalties(
        tally.add(WRONG_SIZE, -sizes_off(actor, weapon) * (swing.aim != "immobilize")), actor, physical=True
    )


class ToHit:
    def __init__(self, fight: Combat, actor: Character, target: Character, swing: Swing, *, crowd: bool = True) -> None:
        self.actor, self.target = actor, target
        self.base = figure(fight, "to_hit")
        self.attack = attack_bonus(fight, actor, target, swing)
        self.defense = scores.defense(fight, target, actor)
        if swing.ranged:
            among = missiles.crowd_cover(fight, target, actor) if crowd else ""
            missiles.add_cover(self.defense, fight, target, cover.against(fight, actor, target), among)
        self.needed = self.base + self.attack.total - self.defense.total

    def sums(self) -> list[Value]:
        parts = [
            msg("{label}: {sum}", label=label, sum=tally.as_sum())
            for label, tally in ((msg("Attack"), self.attack), (msg("Defense"), self.defense))
            if len(tally.terms) > 1
        ]
        total = Tally("", self.base).add(msg("attack"), self.attack.total).add(msg("defense"), -self.defense.total)
        total.add(msg("as it stood"), self.needed - total.total)
        parts.append(msg("needs {sum} or less", sum=joined([total.as_sum(), "=", self.needed], " ")))
        return [veil_sum(self.actor, self.target.veil(part)) for part in parts]


def attack_cost(actor: Character, swing: Swing) -> int:
    """In attacks. A covering attack may be free, and some natural weapons take the place of several."""
    if swing.covered and actor.free_attack:
        return 0
    return budget.attacks_each_action(actor) if actor.weapons[swing.weapon].whole_action else 1
