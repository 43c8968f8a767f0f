"""The standard attack, and the weapon qualities that change one of its numbers."""

from typing import NamedTuple

from rules.core import effects, positions
from rules.core.actions import DETAILS, MODIFIERS, Action, Preview
from rules.core.common.roster import attack_title, stay_hidden_field, usual_target
from rules.core.errors import Refused
from rules.core.fields import Field, Option, options_of
from rules.core.fight import Effect
from rules.core.messages import Msg, Value, joined, msg
from rules.core.tally import Tally
from rules.sifrp import derived, hands, injuries, turn
from rules.sifrp.abilities import ABILITIES
from rules.sifrp.character import Character, CombatScene, CombatUse
from rules.sifrp.defeat import YIELDED
from rules.sifrp.detection import has_surprise
from rules.sifrp.pools import DEGREES, GM_MODIFIERS, Pool
from rules.sifrp.weapons import GRADES, QUALITIES, Weapon

REACH = 3


def weapon_pool(pool: Pool, weapon: Weapon, *, both_hands: bool) -> Pool:
    """Training comes off the specialty's bonus dice, and what they cannot pay becomes penalty dice."""
    character, qualities = pool.character, weapon.qualities
    paid = min(weapon.training, character.bonus_dice(weapon.ability, weapon.specialty))
    pool.add(msg("training"), -paid, "B").add(msg("untrained"), paid - weapon.training, "D")
    if weapon.grade == "Poor":
        pool.add(GRADES["Poor"], -1, "D")
    elif weapon.grade != "Common":
        pool.add(GRADES[weapon.grade], 1)
    if "Two-Handed" in qualities and not both_hands:
        pool.add(msg("one hand"), -2, "D")
    if "Mounted" in qualities and not character.mounted:
        pool.add(msg("on foot"), -2, "D")
    if "Unwieldy" in qualities and character.mounted:
        pool.add(QUALITIES["Unwieldy"], -2, "D")
    return pool


def base_damage(character: Character, weapon: Weapon, *, both_hands: bool, extra: int = 0) -> Tally | None:
    """None for a weapon that does no damage."""
    if weapon.whole_damage == 0 or (weapon.whole_damage is None and not weapon.damage_ability):
        return None
    if weapon.whole_damage is not None:
        tally = Tally(weapon.name, weapon.whole_damage)
    else:
        tally = Tally(ABILITIES[weapon.damage_ability], character.rank(weapon.damage_ability))
        tally.add(weapon.name, weapon.damage_modifier).add(GRADES[weapon.grade], int(weapon.grade == "Extraordinary"))
        if "Powerful" in weapon.qualities:
            tally.add(QUALITIES["Powerful"], character.bonus_dice("Athletics", "Strength"))
    tally.add(msg("two hands"), int("Adaptable" in weapon.qualities and both_hands))
    for label, amount in effects.modifiers(character, "damage"):
        tally.add(label, amount)
    return tally.add(msg("GM"), extra).at_least(1, derived.MINIMUM)


def usual_grip(character: Character, name: str) -> bool:
    """Whether the weapon would be held in both hands."""
    if name == character.main_hand:
        return character.both_hands
    return name != character.off_hand and "Two-Handed" in character.weapons[name].qualities


class Attack(NamedTuple):
    """One set of figures serves the preview, the odds, the roll and the log."""

    name: str
    weapon: Weapon
    both_hands: bool
    drawing: bool
    cost: int
    distance: int
    pool: Pool
    damage: Tally | None
    problem: Msg | None


def _line_up(use: CombatUse, target: Character | None) -> Attack:
    actor, name = use.actor, use.text("weapon")
    if name not in actor.weapons:
        raise Refused(msg("{who} no longer has that weapon.", who=actor.who))
    weapon, drawing = actor.weapons[name], not hands.in_hand(actor, name)
    both_hands = use.text("hands") == "2" if use.given("hands") else usual_grip(actor, name)
    cost = turn.LESSER + (drawing and not use.fight.options["free_draw"])
    distance = use.number("distance", _usual_distance(use, weapon, target))
    pool = weapon_pool(Pool(use.fight, actor, weapon.ability, weapon.specialty), weapon, both_hands=both_hands)
    if weapon.range_step:
        pool.add(msg("range"), -(max(0, distance - 1) // weapon.range_step), "D")
    elif "Reach" in weapon.qualities and distance < REACH:
        pool.add(msg("too close"), -1, "D")
    if target and has_surprise(use.fight, actor, target):
        pool.add(msg("surprise"), 1, "D")
    if target and actor.mounted and not target.mounted and not weapon.range_step:
        pool.add(msg("mounted"), 1, "B")
    damage = base_damage(actor, weapon, both_hands=both_hands, extra=use.number("damage"))
    attack = Attack(name, weapon, both_hands, drawing, cost, distance, pool.with_gm_modifiers(use), damage, None)
    return attack._replace(problem=_problem(actor, attack))


def _usual_distance(use: CombatUse, weapon: Weapon, target: Character | None) -> int:
    known = positions.distance(use.fight, use.actor, target) if target else None
    if weapon.range_step:
        return 10 if known is None else known
    if "Reach" in weapon.qualities:
        return REACH if known is None else min(known, REACH)
    return 0


def _problem(actor: Character, attack: Attack) -> Msg | None:
    weapon = attack.weapon
    if attack.cost > max(turn.LESSER, actor.lesser_actions):
        return msg("Drawing the {weapon} takes a lesser action, and none is to spare.", weapon=weapon.name)
    if "Set for Charge" in weapon.qualities:
        return msg("The {weapon} can only be set against a charge.", weapon=weapon.name)
    if attack.both_hands and not usual_grip(actor, attack.name) and actor.off_hand:
        return msg("{who} has no free hand for a two-handed grip.", who=actor.who)
    if "Reach" in weapon.qualities and attack.distance > REACH:
        return msg("The {weapon} reaches {n} yards at most.", weapon=weapon.name, n=REACH)
    if not weapon.range_step and "Reach" not in weapon.qualities and attack.distance:
        return msg("The {weapon} needs an adjacent target, at distance 0.", weapon=weapon.name)
    return None


def _fields(use: CombatUse) -> list[Field]:
    actor = use.actor
    others = [
        other
        for other in use.seen()
        if other is not actor and (other.standing or (other.fate == YIELDED and use.seat.gm))
    ]
    # A page starts from what is in hand, and a script from the first weapon on the sheet.
    ready = (actor.main_hand or actor.off_hand or "Fist") if use.on_page else next(iter(actor.weapons))
    choice = Field("weapon", msg("Weapon"), "choice", ready, hands.weapon_options(actor), section=DETAILS)
    weapon = actor.weapons[use.peek(choice)]
    far = bool(weapon.range_step) or "Reach" in weapon.qualities
    grips = [Option("", msg("As held")), Option("1", msg("One hand")), Option("2", msg("Two hands"))]
    return [
        Field("target", msg("Target"), "combatant", usual_target(use), options_of(others), required=True),
        choice,
        Field(
            "distance",
            msg("Distance in yards"),
            "number",
            hint=msg("As last known") if far else msg("Adjacent"),
            section=None if far else DETAILS,
        ),
        Field("hands", msg("Grip"), "choice", "", grips, section=DETAILS),
        *stay_hidden_field(actor),
        *GM_MODIFIERS,
        Field("damage", msg("Base damage"), "number", low=-99, high=99, gm=True, section=MODIFIERS),
    ]


def _refusal(use: CombatUse) -> Msg | None:
    if reason := turn.needs(turn.LESSER)(use):
        return reason
    return msg("{who} has already attacked this round.", who=use.actor.who) if use.actor.attacked else None


def _preview(use: CombatUse) -> Preview:
    target = use.target if use.given("target") else None
    attack = _line_up(use, target)
    notes = [
        msg("damage {n}", n=attack.damage.total) if attack.damage else msg("no damage"),
        msg("at {n} yards", n=attack.distance) if attack.distance else "",
        msg("drawing it takes a lesser action") if attack.cost > turn.LESSER else "",
    ]
    defense = derived.defense(use.fight, target).total if target else None
    return attack.pool.preview(defense, title=attack.weapon.label, note=joined(notes, " · "), warning=attack.problem)


def _attack(scene: CombatScene) -> None:
    fight, actor, target = scene.fight, scene.actor, scene.target
    if target is actor:
        raise Refused(msg("{who} cannot attack themselves.", who=actor.who))
    if target.out and target.fate != YIELDED:
        raise Refused(msg("{who} is out of the fight.", who=target.who))
    scene.forbid(msg("{who} has yielded.", who=target.who) if target.out else None)
    attack = _line_up(scene, target)
    scene.forbid(attack.problem)
    _commit_to(scene, attack, target)
    positions.place(fight, actor, target, attack.distance)

    defense = derived.defense(fight, target).total
    result = attack.pool.roll(scene, "attack", attack_title(target, attack.weapon.name), target=target)
    degrees = result.degrees(defense)
    names: dict[str, Value] = {"who": actor.who, "target": target.who, "weapon": attack.weapon.name}
    against = target.veil(msg("against Defense {n}", n=defense))
    if not degrees:
        text = msg("{who} misses {target} · {weapon}", **names)
        attack.pool.tell(scene, text, result, against=against, verdict=msg("Miss"))
        return
    damage, arithmetic = _damage(attack, target, degrees)
    verdict = joined([DEGREES[degrees], target.veil(msg("{n} damage", n=damage))], " · ")
    attack.pool.tell(
        scene,
        msg("{who} strikes {target} · {weapon}", **names),
        result,
        against=against,
        sums=[target.veil(arithmetic)],
        verdict=verdict,
    )
    injuries.suffer(scene, [(target, damage)], victor=actor, vicious="Vicious" in attack.weapon.qualities)


def _commit_to(scene: CombatScene, attack: Attack, target: Character) -> None:
    actor, in_hand = scene.actor, attack.name.removesuffix(" (thrown)")
    if attack.drawing:
        hands.draw(actor, attack.name, one_handed=not attack.both_hands)
    if attack.name == actor.main_hand:
        actor.both_hands = attack.both_hands
    turn.spend(actor, attack.cost)
    actor.attacked, actor.last_target = True, target.id
    if attack.name not in actor.held and in_hand in actor.held:
        hands.let_go(actor, in_hand)
    elif "Defensive" in attack.weapon.qualities:
        effect = Effect(
            id=scene.new_id(),
            label=msg("not parrying"),
            kind="unguarded",
            subject=attack.name,
            moment="turn-start",
            whose=actor.id,
        )
        effects.add(actor, effect)


def _damage(attack: Attack, target: Character, degrees: int) -> tuple[int, Value]:
    """Armor comes off once, after the degrees have multiplied the damage."""
    if attack.damage is None:
        return 0, msg("no damage")
    rating = derived.armor_rating(target).total
    pierced = min(rating, attack.weapon.qualities.get("Piercing", 0))
    damage = max(0, attack.damage.total * degrees - rating + pierced)
    parts: list[Value] = [f"{attack.damage.total} × {degrees}"]
    parts += ["−", rating, derived.ARMOR] if rating else []
    parts += ["+", pierced, QUALITIES["Piercing"]] if pierced else []
    return damage, joined([*parts, "=", damage], " ")


ACTIONS = [
    Action(
        name="attack",
        label=msg("Attack"),
        help=msg("Test against Defense. One attack a round."),
        perform=_attack,
        reveals=True,
        fields=_fields,
        refusal=_refusal,
        preview=_preview,
        cost=turn.COSTS[turn.LESSER],
        group=turn.ON_YOUR_TURN,
        timing="round",
        place="main",
        key="a",
    ),
]
