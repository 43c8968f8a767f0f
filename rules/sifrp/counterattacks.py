"""An attack held back until a foe comes on, and setting for a charge."""

from rules.core import effects, positions
from rules.core.actions import Action, Preview, not_running
from rules.core.fields import Field
from rules.core.messages import Msg, joined, msg
from rules.core.pending import Choice
from rules.sifrp import attack_forms, blows, conditions, hands, reach, steeds, strikes, turn
from rules.sifrp.blows import Attack, Setting
from rules.sifrp.character import Character, CombatScene, CombatUse
from rules.sifrp.pools import GM_MODIFIERS

_SET = msg("set for a charge")


def _held_weapon(character: Character) -> str | None:
    held = effects.find(character, "counterattack")
    ready = held and held.subject in character.weapons and hands.in_hand(character, held.subject)
    return held.subject if held and ready and not conditions.helpless(character) else None


def provoke(scene: CombatScene, comer: Character, holder: Character, *, charging: bool = False) -> bool:
    """Offers the holder their counterattack on someone who attacks or approaches. Returns whether they made it."""
    name = _held_weapon(holder)
    if not name or comer.hidden or comer.side == holder.side or not comer.standing:
        return False
    weapon, apart = holder.weapons[name], positions.distance(scene.fight, holder, comer)
    if not weapon.range_step:
        if apart is None or apart > reach.farthest(scene.fight, weapon) + int(scene.fight.options["advanced_reach"]):
            return False
        # They are struck as they come within reach, and not where they stop.
        apart = apart if comer.id in holder.inside_guard else max(apart, reach.best(scene.fight, weapon))

    def aimed_at(target: Character) -> Attack:
        attack = blows.line_up(scene.fight, holder, name, target, Setting(distance=apart, against_charge=charging))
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
    stood = positions.distance(scene.fight, holder, comer)
    _strike(scene, aimed_at(steeds.stand_in(comer)) if answer == "steed" else attack)
    if stood is not None:
        positions.put(scene.fight, holder, comer, stood)
    return True


def _strike(scene: CombatScene, attack: Attack) -> None:
    effects.remove(attack.attacker, "counterattack")
    attack.attacker.last_target = attack.victim.id
    scene.tell(msg("{who} counterattacks.", who=attack.attacker.who))
    strikes.strike(scene, attack)


def _hold(scene: CombatScene) -> None:
    actor = scene.actor
    attack = blows.line_up(scene.fight, actor, scene.text("weapon"), None, Setting(against_charge=True))
    attack_forms.commit(scene, attack, turn.GREATER)
    actor.lesser_actions = actor.extra_actions = 0
    known = scene.fight.distances.get(actor.id, {})
    actor.inside_guard = [other for other, apart in known.items() if apart < reach.best(scene.fight, attack.weapon)]
    conditions.impose(scene, actor, "counterattack", subject=attack.name)
    scene.tell(msg("{who} holds an attack ready · {weapon}", who=actor.who, weapon=attack.weapon.name))


def _line_up(use: CombatUse) -> Attack:
    target, name = use.target if use.given("target") else None, _held_weapon(use.actor) or hands.ready_weapon(use.actor)
    how = Setting(distance=use.number("distance") if use.given("distance") else None)
    attack = blows.line_up(use.fight, use.actor, name, target, how)
    attack.pool.with_gm_modifiers(use)
    return attack


def _fields(use: CombatUse) -> list[Field]:
    weapon = use.actor.weapons[_held_weapon(use.actor) or hands.ready_weapon(use.actor)]
    return [attack_forms.target_field(use), attack_forms.distance_field(use, weapon), *GM_MODIFIERS]


def _preview(use: CombatUse) -> Preview:
    attack = _line_up(use)
    return attack_forms.preview(attack, attack.defense() if attack.target else None)


def _nothing_held(use: CombatUse) -> Msg | None:
    return not_running(use) or (
        None if _held_weapon(use.actor) else msg("{who} has no attack held ready.", who=use.actor.who)
    )


def _loose(scene: CombatScene) -> None:
    attack_forms.check_target(scene, scene.target)
    attack = _line_up(scene)
    if attack.melee and not reach.threatens(scene.fight, scene.actor, scene.target):
        attack.object_to(msg("{target} has not engaged {who}.", target=scene.target.who, who=scene.actor.who))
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
