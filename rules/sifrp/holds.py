"""Grabs, pins, entangling and impaling: keeping someone held, and getting free."""

from rules.core import effects, positions
from rules.core.actions import Action, not_running
from rules.core.errors import Refused
from rules.core.fields import Field, Option, named, options_of
from rules.core.fight import Effect
from rules.core.messages import Msg, msg
from rules.sifrp import blows, conditions, defeat, derived, hands, injuries, trials, turn
from rules.sifrp.abilities import ABILITIES
from rules.sifrp.character import Character, Combat, CombatScene, CombatUse
from rules.sifrp.injuries import Cause
from rules.sifrp.options import yards
from rules.sifrp.pools import GM_MODIFIERS, Pool
from rules.sifrp.trials import CHALLENGING, FORMIDABLE
from rules.sifrp.turn import FREE, GREATER, LESSER, TRICKS

HOLDS = ("pinned", "grabbed", "trapped", "impaled", "entangled")
"""In the order in which one gets free of them."""
_LONGEST_HAFT = 3
_GETTING_FREE = msg("Getting free")


def settle(fight: Combat) -> None:
    """A hold ends with its victim's part in the fight, and a grip with its holder's."""
    for victim in fight.combatants:
        if not victim.effects:
            continue
        for hold in [effect for effect in victim.effects if effect.kind in HOLDS]:
            holder = fight.get(hold.whose)
            gripping = holder is not None and not holder.left and not conditions.helpless(holder)
            if (
                (defeat.beaten(victim) and not victim.yielded)
                or victim.left
                or (hold.kind == "grabbed" and not gripping)
            ):
                victim.effects.remove(hold)
            elif hold.kind == "impaled" and not hold.modifiers.get("staked"):
                hold.modifiers["fixed"] &= bool(gripping and holder and hold.subject in holder.held)
        pin = effects.find(victim, "pinned")
        if pin and not any(hold.kind == "grabbed" and hold.whose == pin.whose for hold in victim.effects):
            victim.effects.remove(pin)


def _holding(use: CombatUse, *kinds: str) -> list[Character]:
    return [victim for victim, _ in conditions.held_by(use.fight, use.actor, *kinds) if use.seat.sees(victim)]


def _victim_fields(victims: list[Character]) -> list[Field]:
    first = victims[0].id if victims else None
    return [
        Field(
            "target",
            msg("Target"),
            "combatant",
            first,
            options_of({it.id: it for it in victims}.values()),
            required=True,
        )
    ]


def _hold_on(scene: CombatScene, *kinds: str) -> Effect:
    for victim, hold in conditions.held_by(scene.fight, scene.actor, *kinds):
        if victim is scene.target:
            return hold
    raise Refused(msg("{who} has no such hold on {target}.", who=scene.actor.who, target=scene.target.who))


def _no_hold(*kinds: str) -> turn.Refusal:
    return lambda use: None if _holding(use, *kinds) else msg("{who} has no such hold on anyone.", who=use.actor.who)


def _let_go(scene: CombatScene) -> None:
    scene.target.effects.remove(_hold_on(scene, "grabbed", "entangled"))
    scene.tell(msg("{who} lets {target} go.", who=scene.actor.who, target=scene.target.who))


def pin(scene: CombatScene, holder: Character, victim: Character) -> None:
    """It lapses unless the holder keeps it up on their next turn."""
    conditions.knock_down(scene, victim)
    effects.on_turn(scene.fight, conditions.impose(scene, victim, "pinned"), "turn-end", holder)
    scene.tell(msg("{who} is pinned, and helpless.", who=victim.who))


def _pin(scene: CombatScene) -> None:
    actor, victim = scene.actor, scene.target
    _hold_on(scene, "grabbed")
    mine, theirs = (Pool(scene.fight, rival, "Athletics", "Strength") for rival in (actor, victim))
    kept_up = any(pinned is victim for pinned, _ in conditions.held_by(scene.fight, actor, "pinned"))
    if kept_up or trials.opposed(scene, "pin", msg("Pin"), mine.with_gm_modifiers(scene), theirs):
        pin(scene, actor, victim)
    else:
        scene.tell(msg("{who} is not pinned.", who=victim.who))


def _held_late(use: CombatUse) -> Msg | None:
    return msg("A pin needs a grab that was held as the turn began.") if use.actor.attacked else None


def _holds_on(character: Character) -> list[Effect]:
    return sorted(
        (effect for effect in character.effects if effect.kind in HOLDS), key=lambda hold: HOLDS.index(hold.kind)
    )


def _get_free_fields(use: CombatUse) -> list[Field]:
    kinds = {hold.kind: hold.label for hold in _holds_on(use.actor)}
    which = Field(
        "hold",
        msg("From being"),
        "choice",
        next(iter(kinds), None),
        [Option(*it) for it in kinds.items()],
        required=True,
    )
    ways = [Option("", msg("Whichever is better")), named(ABILITIES["Athletics"]), named(ABILITIES["Agility"])]
    either = use.peek(which) in ("trapped", "entangled")
    return [which, *([Field("ability", msg("Ability"), "choice", "", ways)] if either else []), *GM_MODIFIERS]


def _get_free(scene: CombatScene) -> None:
    fight, actor, kind = scene.fight, scene.actor, scene.text("hold")
    hold = effects.find(actor, kind)
    if hold is None:
        raise Refused(msg("Nothing holds {who}.", who=actor.who))
    scene.forbid(None if kind == "pinned" else turn.cannot_act(actor))
    turn.pay(scene, LESSER if kind == "grabbed" else GREATER, steers=True)
    if kind in ("pinned", "grabbed") and (holder := fight.get(hold.whose)):
        mine, theirs = (Pool(fight, rival, "Fighting", "Brawling") for rival in (actor, holder))
        freed = trials.opposed(scene, "get-free", _GETTING_FREE, mine.with_gm_modifiers(scene), theirs)
    else:
        ability = "Athletics" if kind == "impaled" else scene.text("ability")
        pool = trials.strength_or_contortions(fight, actor, CHALLENGING, ability).with_gm_modifiers(scene)
        freed = bool(trials.degrees(scene, pool, "get-free", _GETTING_FREE, trials.fixed(CHALLENGING)))
    if not freed:
        scene.tell(msg("{who} is still {condition}.", who=actor.who, condition=hold.label))
        return
    _release(scene, actor, hold)
    if kind == "impaled" and actor.tier == "tertiary":
        injuries.suffer(scene, [(actor, actor.rank("Endurance"))])  # what an injury is worth
    elif kind == "impaled":
        injuries.inflict(scene, actor, Cause(fight.get(hold.whose)))


def _release(scene: CombatScene, victim: Character, hold: Effect) -> None:
    victim.effects.remove(hold)
    scene.tell(msg("{who} is no longer {condition}.", who=victim.who, condition=hold.label))


def _in_need(use: CombatUse) -> list[Character]:
    return [
        other
        for other in use.seen()
        if other is not use.actor
        and (conditions.has(other, "trapped") or (conditions.has(other, "impaled") and other.side == use.actor.side))
    ]


def _free_ally(scene: CombatScene) -> None:
    fight, actor, ally = scene.fight, scene.actor, scene.target
    if trap := effects.find(ally, "trapped"):
        pool = Pool(fight, actor, "Athletics", "Strength").with_gm_modifiers(scene)
        if trials.degrees(scene, pool, "free-ally", msg("Lifting the steed"), trials.fixed(CHALLENGING)):
            _release(scene, ally, trap)
    elif weapon := effects.find(ally, "impaled"):
        pool = Pool(fight, actor, "Healing", "Treat Injury").with_gm_modifiers(scene)
        result = trials.attempt(scene, pool, "free-ally", msg("Drawing the weapon out"), trials.fixed(FORMIDABLE))
        _release(scene, ally, weapon)
        if not result.degrees(FORMIDABLE):
            injuries.suffer(scene, [(ally, max(1, (FORMIDABLE - result.total) // 5))])
    else:
        raise Refused(msg("Nothing holds {who}.", who=ally.who))


def _yank(scene: CombatScene) -> None:
    actor, victim, hold = scene.actor, scene.target, _hold_on(scene, "impaled")
    if (
        apart := positions.distance(scene.fight, actor, victim) or 0
    ) > _LONGEST_HAFT and hold.subject not in actor.held:
        weapon = actor.weapons.get(hold.subject, actor.weapons["Fist"]).name
        scene.forbid(
            msg("The {weapon} lies {far} away. Move to it first.", weapon=weapon, far=yards(scene.fight, apart))
        )
    rating = derived.armor_rating(victim).total
    difficulty = trials.Difficulty(3 + rating, victim.veil(trials.fixed(3 + rating).words))
    pool = Pool(scene.fight, actor, "Athletics", "Strength").with_gm_modifiers(scene)
    if not (degrees := trials.degrees(scene, pool, "yank", msg("Yank the weapon free"), difficulty)):
        return
    _release(scene, victim, hold)
    if hold.subject not in actor.weapons:
        return
    if hold.subject not in actor.held:
        hands.draw(actor, hold.subject)
    damage = blows.weapon_damage(actor, hold.subject, both_hands=actor.both_hands)
    if damage and degrees > 1:
        harm = damage.total * (degrees - 1) - rating
        sums = [victim.veil(f"{damage.total} × {degrees - 1} − {rating} = {max(0, harm)}")]
        scene.tell(msg("It tears {who} as it comes out.", who=victim.who), sums=sums)
        vicious = "Vicious" in actor.weapons[hold.subject].qualities
        injuries.suffer(scene, [(victim, harm)], Cause(actor, injuries.VICIOUS if vicious else None))


def _stake(scene: CombatScene) -> None:
    actor, victim, hold = scene.actor, scene.target, _hold_on(scene, "impaled")
    if hold.subject not in actor.held:
        scene.forbid(msg("{who} has lost hold of the weapon.", who=actor.who))
    pool = Pool(scene.fight, actor, "Athletics", "Strength").with_gm_modifiers(scene)
    if trials.degrees(
        scene, pool, "pin-impaled", msg("Pin with the weapon"), trials.passive(victim, "Endurance", "Resilience")
    ):
        stake(scene, actor, victim, hold.subject)


def stake(scene: CombatScene, holder: Character, victim: Character, name: str) -> None:
    """The weapon holds them by itself, so its owner is free to leave it."""
    victim.effects = [it for it in victim.effects if (it.kind, it.whose, it.subject) != ("impaled", holder.id, name)]
    conditions.impose(
        scene,
        victim,
        "impaled",
        {"fixed": 1, "staked": 1},
        label=msg("impaled and pinned"),
        holder=holder,
        subject=name,
    )
    scene.tell(msg("{who} is pinned by the weapon, and cannot move.", who=victim.who))


ACTIONS = [
    turn.action(
        "get-free",
        msg("Get free"),
        msg("A lesser action against a grab, and otherwise a greater one."),
        _get_free,
        LESSER,
        varies=True,
        steers=True,
        when_held=True,
        only_if=lambda use: None if _holds_on(use.actor) else msg("Nothing holds {who}.", who=use.actor.who),
        fields=_get_free_fields,
        cost_label=turn.VARIES,
        group=TRICKS,
        place="usual",
    ),
    turn.action(
        "pin",
        msg("Pin"),
        msg("Opposed Athletics leaves the one you hold helpless. Keeping them so takes each turn."),
        _pin,
        GREATER,
        only_if=_no_hold("grabbed"),
        unless=_held_late,
        fields=lambda use: [*_victim_fields(_holding(use, "grabbed")), *GM_MODIFIERS],
        group=TRICKS,
        place="usual",
    ),
    Action(
        name="let-go",
        label=msg("Let go"),
        help=msg("Release someone whom you have grabbed or entangled."),
        perform=_let_go,
        fields=lambda use: _victim_fields(_holding(use, "grabbed", "entangled")),
        refusal=lambda use: not_running(use) or _no_hold("grabbed", "entangled")(use),
        offered=lambda use: bool(_holding(use, "grabbed", "entangled")),
        cost=turn.COSTS[FREE],
        group=TRICKS,
        timing="round",
    ),
    turn.action(
        "yank",
        msg("Yank the weapon free"),
        msg("Athletics against 3 + their armor. Each further degree deals the damage again."),
        _yank,
        LESSER,
        only_if=_no_hold("impaled"),
        fields=lambda use: [*_victim_fields(_holding(use, "impaled")), *GM_MODIFIERS],
        group=TRICKS,
        place="usual",
    ),
    turn.action(
        "pin-impaled",
        msg("Pin with the weapon"),
        msg("Athletics against passive Endurance fixes someone impaled to the ground or a wall."),
        _stake,
        GREATER,
        only_if=_no_hold("impaled"),
        fields=lambda use: [*_victim_fields(_holding(use, "impaled")), *GM_MODIFIERS],
        group=TRICKS,
    ),
    turn.action(
        "free-ally",
        msg("Free someone"),
        msg("Lift a dead steed off them with Athletics, or draw a weapon out of them with Healing."),
        _free_ally,
        GREATER,
        only_if=lambda use: None if _in_need(use) else msg("Nobody is trapped or impaled."),
        fields=lambda use: [*_victim_fields(_in_need(use)), *GM_MODIFIERS],
        group=TRICKS,
    ),
]
