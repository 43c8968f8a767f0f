"""The attacks that are made on one target: standard, two-weapon, cautious, reckless and the charge."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rules.core import positions
from rules.core.actions import DETAILS, Action, Chance, Preview
from rules.core.fields import Field, Option
from rules.core.messages import Msg, msg
from rules.sifrp import (
    attack_forms,
    battlefield,
    conditions,
    counterattacks,
    derived,
    hands,
    movement,
    reach,
    strikes,
    turn,
)
from rules.sifrp.blows import Attack, Setting
from rules.sifrp.character import Character, CombatScene, CombatUse
from rules.sifrp.options import distance_label, yards
from rules.sifrp.turn import GREATER, LESSER
from rules.sifrp.weapons import QUALITIES

_CHARGE = msg("charge")


class Manner(NamedTuple):
    """`shape` changes the attack's figures, and `stance` is what it leaves the attacker with."""

    cost: int
    shape: Callable[[CombatUse, Attack], object] = lambda use, attack: None
    stance: Callable[[CombatScene, Attack], object] = lambda scene, attack: None
    fields: Callable[[CombatUse], list[Field]] = lambda use: []


def _fields(manner: Manner, use: CombatUse) -> list[Field]:
    choice = attack_forms.weapon_field(use, first_on_sheet=True)
    weapon = use.actor.weapons[use.peek(choice)]
    return [
        attack_forms.target_field(use),
        choice,
        attack_forms.distance_field(use, weapon),
        *manner.fields(use),
        *attack_forms.technique_fields(use, weapon, "attack"),
        *attack_forms.circumstance_fields(use, weapon),
    ]


def _line_up(manner: Manner, use: CombatUse) -> Attack:
    attack = attack_forms.from_form(use, use.target if use.given("target") else None)
    manner.shape(use, attack)
    if attack.technique and attack.technique.greater and manner.cost == GREATER:
        attack.object_to(msg("That technique is a greater action of its own."))
    return attack


def _cost(manner: Manner, attack: Attack) -> int:
    return GREATER if attack.technique and attack.technique.greater else manner.cost


def _preview(manner: Manner, use: CombatUse) -> Preview:
    attack = _line_up(manner, use)
    cost, drawing = _cost(manner, attack), attack_forms.drawing(attack)
    if not turn.not_now(use):
        attack.object_to(turn.too_costly(use.fight, use.actor, cost, drawing))
    notes = [msg("drawing it takes a lesser action") if drawing else "", turn.COSTS[cost] if cost > manner.cost else ""]
    return attack_forms.preview(attack, attack.defense() if attack.target else None, notes)


def _odds(line_up: Callable[[CombatUse], Attack], use: CombatUse) -> list[Chance]:
    attack = line_up(use)
    return attack.pool.odds(attack.defense(), attack.extra_degrees)


def _attack(manner: Manner, scene: CombatScene) -> None:
    actor, target = scene.actor, scene.target
    attack_forms.check_target(scene, target)
    attack = _line_up(manner, scene)
    attack_forms.commit(scene, attack, _cost(manner, attack))
    manner.stance(scene, attack)
    if counterattacks.provoke(scene, actor, target):
        attack = _line_up(manner, scene)
        if broken_off(scene, attack):
            return
    strikes.strike(scene, attack)


def broken_off(scene: CombatScene, attack: Attack) -> bool:
    """After a counterattack, whether the attack can no longer be made."""
    if attack.attacker.standing and attack.problem:
        scene.tell(attack.problem)
    return not attack.attacker.standing or attack.problem is not None


def _off_hand_choices(character: Character) -> list[str]:
    """What is in the other hand, and for an empty hand its fist, or a weapon that can be drawn."""
    paired = [name for name, weapon in character.weapons.items() if "Off-hand" in weapon.qualities]
    return sorted(
        paired, key=lambda name: (name != character.off_hand, not hands.is_natural(character, name), name == "Fist")
    )


def off_hand_field(use: CombatUse, *, optional: bool = False) -> Field:
    names = _off_hand_choices(use.actor)
    options = [option for option in hands.weapon_options(use.actor) if option.value in names]
    none = [Option("", msg("None"))] if optional else []
    default = "" if optional else names[0] if names else None
    return Field("off_hand", msg("Off-hand weapon"), "choice", default, none + options, required=not optional)


def add_off_hand(use: CombatUse, attack: Attack) -> None:
    fight, actor, name = use.fight, use.actor, use.text("off_hand")
    if name not in actor.weapons:
        return
    weapon, natural = actor.weapons[name], hands.is_natural(actor, name)
    attack.add_damage(QUALITIES["Off-hand"], weapon.qualities.get("Off-hand", 0))
    if fight.options["advanced_reach"] and reach.best(fight, weapon) != reach.best(fight, attack.weapon):
        attack.pool.add(msg("unequal reach"), -1, "D")
    attack.object_to(needs_fighting_weapon(attack) or hands.unusable(fight, actor, name))
    if attack.both_hands or actor.off_hand not in ("", name) or (name == attack.name and not natural):
        attack.object_to(msg("{who} has no hand free for the {weapon}.", who=actor.who, weapon=weapon.name))
    elif not (name == actor.off_hand or natural or hands.draws_freely(fight, actor, name)):
        attack.object_to(msg("The {weapon} must first be drawn into the off hand.", weapon=weapon.name))


def swing_off_hand(scene: CombatScene, attack: Attack) -> None:
    actor, name = scene.actor, scene.text("off_hand")
    if name in actor.weapons and not hands.is_natural(actor, name) and name != attack.name:
        hands.draw(actor, name, off_hand=True)
        strikes.lower_guard(scene, actor, name)


def needs_fighting_weapon(attack: Attack) -> Msg | None:
    return (
        None
        if attack.melee
        else msg("That needs a Fighting weapon, which the {weapon} is not.", weapon=attack.weapon.name)
    )


def _reckless(use: CombatUse, attack: Attack) -> None:
    attack.object_to(needs_fighting_weapon(attack))
    if not conditions.has(use.actor, "reckless"):
        attack.pool.add(conditions.CONDITIONS["reckless"].label, 1, "D")


def _charge_fields(use: CombatUse) -> list[Field]:
    choice = attack_forms.weapon_field(use, first_on_sheet=True)
    weapon, most = use.actor.weapons[use.peek(choice)], 2 * derived.movement(use.actor).total
    hint = msg("Up to {far}", far=yards(use.fight, most))
    return [
        attack_forms.target_field(use),
        choice,
        Field("distance", distance_label(use.fight), "number", hint=hint, section=DETAILS),
        *attack_forms.technique_fields(use, weapon, "attack"),
        *(field for field in attack_forms.circumstance_fields(use, weapon) if field.name != "ride_on"),
    ]


def _known(use: CombatUse, target: Character) -> bool:
    return use.given("distance") or positions.distance(use.fight, use.actor, target) is not None


def _run_up(use: CombatUse, target: Character | None) -> int:
    known = positions.distance(use.fight, use.actor, target) if target else None
    return use.number("distance", derived.movement(use.actor).total if known is None else known)


def _line_up_charge(use: CombatUse) -> Attack:
    actor, target = use.actor, use.target if use.given("target") else None
    weapon = actor.weapons.get(use.text("weapon"))
    attack = attack_forms.from_form(
        use, target, Setting(distance=reach.best(use.fight, weapon) if weapon else 0, steed_moves=True)
    )
    attack.pool.add(_CHARGE, -1, "D")
    attack.add_damage(_CHARGE, 2)
    if attack_forms.drawing(attack):
        attack.pool.add(conditions.CONDITIONS["hasty draw"].label, -1, "D")
    if attack.technique and attack.technique.greater:
        attack.object_to(msg("That technique is a greater action of its own."))
    return attack


def _cannot_charge(use: CombatUse, attack: Attack) -> Msg | None:
    fight, actor, target = use.fight, use.actor, attack.target
    length = _run_up(use, target)
    if attack.name in actor.dropped:
        return msg("The {weapon} must first be picked up.", weapon=attack.weapon.name)
    if target and length <= (0 if use.given("distance") else attack.distance) and _known(use, target):
        return msg(
            "{who} is already engaged with {target}. If not, give the distance.", who=actor.who, target=target.who
        )
    rough = movement.cannot_run(use, target.within) if target and not movement.cannot_run(use) else None
    return rough or movement.too_far(fight, actor, length, 2 * derived.movement(actor).total)


def _charge_preview(use: CombatUse) -> Preview:
    attack = _line_up_charge(use)
    attack.object_to(_cannot_charge(use, attack))
    return attack_forms.preview(attack, attack.defense() if attack.target else None)


def _charge(scene: CombatScene) -> None:
    fight, actor, target = scene.fight, scene.actor, scene.target
    attack_forms.check_target(scene, target)
    attack, length = _line_up_charge(scene), _run_up(scene, target)
    scene.forbid(attack.problem or _cannot_charge(scene, attack))
    turn.pay(scene, GREATER, steers=True)
    scene.tell(msg("{who} charges {far} at {target}.", who=actor.who, far=yards(fight, length), target=target.who))
    if not movement.set_out(scene, actor, length, target):
        return
    actor.within, actor.last_target = battlefield.areas_of(fight, target), target.id
    if not hands.in_hand(actor, attack.name):
        movement.draw_on_the_move(scene, attack.name)
    if attack.name == actor.main_hand:
        actor.both_hands = attack.both_hands
    positions.put(fight, actor, target, attack.distance)
    countered = counterattacks.provoke(scene, actor, target, charging=True)
    attack = _line_up_charge(scene)
    if not (countered and broken_off(scene, attack)):
        conditions.impose(scene, actor, "charged")
        strikes.strike(scene, attack)


def _action(name: str, label: Msg, help: Msg, manner: Manner, **more: Any) -> Action[Character]:
    return turn.action(
        name,
        label,
        help,
        partial(_attack, manner),
        manner.cost,
        varies=True,
        attack=True,
        fields=partial(_fields, manner),
        preview=partial(_preview, manner),
        odds=partial(_odds, partial(_line_up, manner)),
        group=turn.ATTACKS,
        **more,
    )


_CAUTIOUS = Manner(
    LESSER,
    lambda use, attack: attack.pool.add(conditions.CONDITIONS["cautious"].label, -1, "D"),
    lambda scene, attack: conditions.impose(scene, scene.actor, "cautious"),
)
_RECKLESS = Manner(GREATER, _reckless, lambda scene, attack: conditions.impose(scene, scene.actor, "reckless"))
ACTIONS = [
    _action(
        "attack", msg("Attack"), msg("Test against Defense. One attack a round."), Manner(LESSER), place="main", key="a"
    ),
    turn.action(
        "charge",
        msg("Charge"),
        msg("Move up to twice your Movement and attack, at −1D and +2 damage."),
        _charge,
        GREATER,
        varies=True,
        attack=True,
        steers=True,
        unless=movement.cannot_run,
        fields=_charge_fields,
        preview=_charge_preview,
        odds=partial(_odds, _line_up_charge),
        group=turn.ATTACKS,
    ),
    _action(
        "two-weapon-attack",
        msg("Two-Weapon Attack"),
        msg("Add your off-hand weapon's bonus to the damage. It does not parry until your next turn."),
        Manner(GREATER, add_off_hand, swing_off_hand, lambda use: [off_hand_field(use)]),
    ),
    _action(
        "cautious-attack",
        msg("Cautious Attack"),
        msg("Attack at −1D, for +3 Defense until your next turn."),
        _CAUTIOUS,
        option="advanced_actions",
    ),
    _action(
        "reckless-attack",
        msg("Reckless Attack"),
        msg("Attack at +1D, for −5 Defense until your next turn."),
        _RECKLESS,
        option="advanced_actions",
    ),
]
