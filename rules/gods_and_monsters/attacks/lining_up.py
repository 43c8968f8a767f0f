"""The number that an attack must roll at or under, and the attacks that the rules forbid."""

from rules.core.basics.messages import Msg, Value, joined, msg
from rules.core.rolls.tally import Tally
from rules.gods_and_monsters.attacks import called_shots
from rules.gods_and_monsters.attacks import missiles as ranged
from rules.gods_and_monsters.harm.damage import WRONG_SIZE, sizes_off
from rules.gods_and_monsters.model import budget as round
from rules.gods_and_monsters.model import scores
from rules.gods_and_monsters.model.character import Character, Combat, Swing, figure
from rules.gods_and_monsters.movement import moving as movement
from rules.gods_and_monsters.rolls.tests import veil_sum, with_penalties

_NO_LIMBS = ("Bite", "Beak", "Horns", "Sting", "Tail")


def opening(target: Character | None, swing: Swing) -> tuple[Value, int]:
    """Only the largest counts."""
    if target and target.helpless:
        return msg("immobile"), 10
    if swing.covered:
        return msg("covered"), 4
    return msg("unaware"), 4 * bool(swing.unaware or (target and target.unaware))


def bonuses(actor: Character, target: Character | None, swing: Swing) -> Tally:
    """What a warrior can convert into combat pool points."""
    tally = scores.attack(actor, ranged=swing.ranged).add(*opening(target, swing))
    tally.add(msg("high ground"), int(scores.has_high_ground(actor, target) and not actor.now.guards_ground))
    return tally.add(msg("breaking free"), 6 * swing.breaking_free).add(msg("GM"), swing.modifier)


def attack_bonus(fight: Combat, actor: Character, target: Character | None, swing: Swing) -> Tally:
    weapon, skill = actor.weapons[swing.weapon], "warrior_" if actor.warrior else ""
    tally = (
        bonuses(actor, target, swing)
        .add(scores.POOL, -actor.now.converted)
        .add(called_shots.CALLED, -3 * bool(swing.aim))
    )
    if swing.unseen or (target and target.unseen):
        tally.add(msg("unseen"), -6 if swing.ranged else -3)
    if swing.ranged:
        tally.add(msg("range"), -ranged.range_penalty(actor, weapon, swing.distance))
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
            ranged.add_cover(self.defense, fight, target, ranged.crowd_cover(fight, target, actor) if crowd else "")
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


def needs_drawing(actor: Character, swing: Swing) -> bool:
    weapon, held = actor.weapons[swing.weapon], actor.weapons.get(actor.in_hand)
    if swing.off_hand and weapon.hands == 1 and not (actor.worn("arm") or (held and held.hands == 2)):
        return False
    return swing.weapon != actor.in_hand and weapon.use != "natural" and swing.aim != "immobilize"


def attack_cost(actor: Character, swing: Swing) -> int:
    """In attacks. A covering attack may be free, and some natural weapons take the place of several."""
    if swing.covered and actor.free_attack:
        return 0
    return round.attacks_each_action(actor) if actor.weapons[swing.weapon].whole_action else 1


def _extra_from_opening(actor: Character, target: Character, swing: Swing) -> bool:
    extra = round.attacks_left(actor) <= actor.now.pool.get("attacks", 0)
    return extra and actor.now.converted > max(0, bonuses(actor, target, swing).total - opening(target, swing)[1])


def unreachable(fight: Combat, actor: Character, target: Character, swing: Swing) -> Msg | None:
    if swing.ranged and target.now.sheltering:
        return msg("{who} is wholly behind cover, and cannot be hit.", who=target.who)
    return movement.out_of_reach(fight, actor, target, swing.gap)


def problem(fight: Combat, actor: Character, target: Character, swing: Swing) -> Msg | None:
    weapon = actor.weapons[swing.weapon]
    if attack_cost(actor, swing) > round.attacks_left(actor):
        return msg("{who} has no attack left for that.", who=actor.who)
    if actor.pinned and weapon.name.en not in _NO_LIMBS:
        return msg("{who} cannot attack with immobilized limbs.", who=actor.who)
    if actor.holding not in (None, target.id):
        return msg("{who} must let go before attacking anyone else.", who=actor.who)
    if needs_drawing(actor, swing) and (reason := round.no_maneuvers(actor)):
        return reason
    if actor.now.converted > max(0, bonuses(actor, target, swing).total):
        return msg("The combat pool was filled from a bonus that this attack does not have.")
    if (
        _extra_from_opening(actor, target, swing)
        and movement.FEET_IN_A_YARD * swing.distance > scores.movement(actor).total
    ):
        return msg("An extra attack on the unaware needs them within combat reach.")
    if reason := unreachable(fight, actor, target, swing):
        return reason
    if swing.ranged and (reason := ranged.not_ready(fight, actor, swing.weapon)):
        return reason
    return called_shots.problem(actor, target, swing) if swing.aim else None
