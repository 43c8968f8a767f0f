"""An attack held back until a foe comes on, and setting for a charge."""

from rules.core import Choice, Field, Msg, effects, joined, msg, positions, typed_distance
from rules.core.game.actions import Action, Preview, not_running
from rules.sifrp.attacks import forms, lining_up, striking
from rules.sifrp.attacks.lining_up import Attack, Setting
from rules.sifrp.model import conditions, hands, steeds
from rules.sifrp.model.character import Character, Combat, CombatScene, CombatUse
from rules.sifrp.rolls.pools import GM_MODIFIERS
from rules.sifrp.round import turn
from rules.sifrp.space import gaps, reach

_SET = msg("set for a charge")


def _held_weapon(character: Character) -> str | None:
    held = effects.find(character, "counterattack")
    ready = held and held.subject in character.weapons and hands.in_hand(character, held.subject)
    return held.subject if held and ready and not conditions.helpless(character) else None


def awaits(fight: Combat, holder: Character, comer: Character) -> bool:
    """Whether the holder has an attack ready, and the comer has not yet engaged them."""
    if not holder.effects or holder.hidden or not (name := _held_weapon(holder)):
        return False
    apart, most = positions.distance(fight, holder, comer) or 0, reach.span(fight, holder.weapons[name]).most
    return apart > (most or 0) or not positions.in_line(fight, holder, comer)


def provoke(
    scene: CombatScene, comer: Character, holder: Character, *, charging: bool = False, passing: bool = False
) -> bool:
    """Offers the holder their counterattack on someone who attacks or approaches. Returns whether they made it.

    Someone `passing` came within reach on the way to where they now are.
    """
    name = _held_weapon(holder)
    if not name or comer.hidden or comer.side == holder.side or not comer.standing:
        return False
    if not (passing or positions.in_line(scene.fight, holder, comer)):
        return False
    weapon, apart = holder.weapons[name], 0 if passing else positions.distance(scene.fight, holder, comer)
    stood, span = apart, reach.span(scene.fight, weapon)
    if span.most is not None:
        # A weapon that is set meets any charge, however long the charger's own.
        if apart is None or (apart > span.most and not charging):
            return False
        # They are struck as they come within reach, and not where they stop.
        apart = apart if comer.id in holder.inside_guard else max(apart, span.best)
        apart = min(apart, span.best) if charging else apart

    def aimed_at(target: Character) -> Attack:
        attack = lining_up.line_up(scene.fight, holder, name, target, Setting(distance=apart, against_charge=charging))
        if charging and attack.melee:
            attack.add_damage(_SET, 2)
        return attack

    if (attack := aimed_at(comer)).problem:
        return False
    harm = msg("damage {n}", n=attack.damage.total) if attack.damage else ""
    strike = Choice(True, msg("Counterattack"), joined([weapon.name, attack.pool.shorthand(), harm], " · "))
    choices = [Choice(False, msg("Hold it"), msg("It is lost when your next turn starts")), strike]
    choices += [Choice("steed", msg("Strike the steed, not the rider"))] if comer.mounted else []
    title = msg("{who} charges you", who=comer.name) if charging else msg("{who} comes at you", who=comer.name)
    if not (answer := scene.ask(holder, "counterattack", title, msg("Strike first?"), choices, safest=strike)):
        return False
    free = not conditions.rooted(comer)
    _strike(scene, aimed_at(steeds.stand_in(comer)) if answer == "steed" else attack)
    if free and conditions.rooted(comer) and not passing and stood is not None and attack.distance > stood:
        positions.push(scene.fight, comer, holder, attack.distance - stood)  # held off at the weapon's point
    return True


def _strike(scene: CombatScene, attack: Attack) -> None:
    effects.remove(attack.attacker, "counterattack")
    attack.attacker.last_target = attack.victim.id
    scene.tell(msg("{who} counterattacks.", who=attack.attacker.who))
    striking.strike(scene, attack)


def _hold(scene: CombatScene) -> None:
    actor = scene.actor
    attack = lining_up.line_up(scene.fight, actor, scene.text("weapon"), None, Setting(against_charge=True))
    forms.commit(scene, attack, turn.GREATER)
    actor.lesser_actions = actor.extra_actions = 0
    known = {other.id: positions.distance(scene.fight, actor, other) for other in scene.fight.combatants}
    best = reach.best(scene.fight, attack.weapon)
    actor.inside_guard = [other for other, apart in known.items() if apart is not None and apart < best]
    conditions.impose(scene, actor, "counterattack", subject=attack.name)
    scene.tell(msg("{who} holds an attack ready · {weapon}", who=actor.who, weapon=attack.weapon.name))


def _line_up(use: CombatUse) -> Attack:
    target, name = use.target if use.given("target") else None, _held_weapon(use.actor) or hands.ready_weapon(use.actor)
    gap = gaps.measure(use, target, reach.span(use.fight, use.actor.weapons[name]), None)
    attack = lining_up.line_up(use.fight, use.actor, name, target, Setting(distance=gap.apart))
    attack.pool.with_gm_modifiers(use)
    if target and attack.melee and (gap.problem or not gap.known):
        gap = gap._replace(problem=msg("{target} has not engaged {who}.", target=target.who, who=use.actor.who))
    attack.gap, attack.problem = gap, gap.problem or attack.problem
    return attack


def _fields(use: CombatUse) -> list[Field]:
    weapon = use.actor.weapons[_held_weapon(use.actor) or hands.ready_weapon(use.actor)]
    return [forms.target_field(use), forms.distance_field(use, weapon), *GM_MODIFIERS]


def _preview(use: CombatUse) -> Preview:
    attack = _line_up(use)
    return forms.preview(use, attack, attack.defense() if attack.target else None)


def _nothing_held(use: CombatUse) -> Msg | None:
    return not_running(use) or (
        None if _held_weapon(use.actor) else msg("{who} has no attack held ready.", who=use.actor.who)
    )


def _loose(scene: CombatScene) -> None:
    forms.check_target(scene, scene.target)
    typed_distance.hold(scene, scene.target)
    attack = _line_up(scene)
    scene.forbid(attack.problem)
    _strike(scene, attack)


ACTIONS = [
    turn.action(
        "counterattack",
        msg("Counterattack"),
        msg("Strike first at whoever comes at you before your next turn. Against a charge, +2 damage."),
        _hold,
        turn.GREATER,
        varies=True,
        attack=True,
        option="advanced_actions",
        fields=lambda use: [
            Field("weapon", msg("Weapon"), "choice", hands.ready_weapon(use.actor), hands.weapon_options(use.actor))
        ],
        reveals=False,
        group=turn.ATTACKS,
    ),
    Action(
        name="strike-now",
        label=msg("Counterattack now"),
        help=msg("Make the attack that you are holding."),
        perform=_loose,
        fields=_fields,
        preview=_preview,
        refusal=_nothing_held,
        offered=lambda use: not _nothing_held(use),
        reveals=True,
        timing="round",
        place="reaction",
    ),
]
