"""The actions that roll to hit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.core.basics.errors import Refused
from rules.core.basics.messages import Msg, Value, joined, msg, signed
from rules.core.common.roster import stay_hidden_field, usual_target
from rules.core.game import pickers, typed_distance
from rules.core.game.actions import DETAILS, MODIFIERS, Action, Chance, Preview
from rules.core.model.fields import Field, Option, choice_field
from rules.core.rolls.tally import Tally
from rules.core.space import positions
from rules.termite.actions import moves
from rules.termite.attacks import damage, legality, lining_up, striking, waiting
from rules.termite.attacks.lining_up import Blow
from rules.termite.equipment import gear
from rules.termite.equipment.tables import Weapon
from rules.termite.groups import vanguards
from rules.termite.harm import injury
from rules.termite.model import profiles, terms
from rules.termite.model.character import Character, CombatScene, CombatUse
from rules.termite.movement import reach, routes
from rules.termite.movement.routes import Route
from rules.termite.rolls import scores, tests
from rules.termite.round import turn

_ATTACKS, _SPLIT = msg("Attacks"), msg("Split the attack")
_TYPES = {
    "standard": msg("Standard Attack"),
    "lethal": msg("Lethal Attack"),
    "power": msg("Power Attack"),
    "stunning": msg("Stunning Attack"),
    "grapple": msg("Grappling Attack"),
    "sting": msg("Sting Attack"),
}
_PARTS = (2, 3, 4)


def _owned(use: CombatUse) -> dict[str, Weapon]:
    return gear.weapons(use.fight, use.actor, social=profiles.of(use.fight).social)


def _flag(name: str, label: Msg) -> Field:
    return Field(name, label, "flag", False, section=DETAILS)


def _fields(use: CombatUse, *, splits: bool = True) -> list[Field]:
    fight, actor, owned = use.fight, use.actor, _owned(use)
    usual = lining_up.plain_blow(fight, actor, actor).weapon
    ready = next(name for name, weapon in owned.items() if weapon is usual)
    weapon = Field("weapon", msg("Weapon"), "choice", ready, terms.options(owned), section=DETAILS)
    targets = [other for other in turn.others(use) if not other.is_unit]
    whom = pickers.one(targets, msg("Target"), usual_target(use))
    fields = [whom, weapon]
    if profiles.of(fight).social:
        skills = terms.options(lining_up.social_skills(actor))
        fields.append(
            Field("skill", msg("Skill"), "choice", lining_up.best_social_skill(actor), skills, section=DETAILS)
        )
    else:
        fields += _physical_fields(use, owned[use.peek(weapon) or ready], fight.get(use.peek(whom)))
    for part in _PARTS if splits else ():
        also = pickers.optional(
            targets, msg("Blow {n} at", n=part), msg("Nobody"), name=f"target_{part}", section=_SPLIT
        )
        fields.append(also)
        if not use.peek(also):
            break
        fields.append(
            Field(f"share_{part}", msg("Its share of the Attack"), "number", low=1, hint=msg("Even"), section=_SPLIT)
        )
    return [
        *fields,
        *stay_hidden_field(actor),
        Field("modifier", msg("Attack"), "number", low=-99, high=99, gm=True, section=MODIFIERS),
    ]


def _physical_fields(use: CombatUse, weapon: Weapon, target: Character | None) -> list[Field]:
    parts = [
        Option(key, joined([name, signed(-terms.AIMING[key])], " "), (name.es,)) for key, name in terms.PARTS.items()
    ]
    throw = Field("throw", msg("Throw it"), "flag", weapon.missile, section=DETAILS)
    fields = [throw] if weapon.skill in lining_up.THROWN and weapon.size < 4 else []
    shoots = use.peek_flag(throw) if fields else weapon.missile
    fields.append(typed_distance.field(use, target and vanguards.front(use.fight, target), None if shoots else DETAILS))
    paces: dict[str, Value] = {"0": msg("No faster than you"), "1": msg("Faster")}
    paces |= {str(n): msg("{n} times your Move", n=n) for n in range(2, 7)}
    if weapon.natural:
        types = [Option(*entry) for entry in _TYPES.items()]
        fields.append(Field("type", msg("Kind of attack"), "choice", lining_up.usual_type(weapon), types))
    fields += [
        Field("aim", msg("Aim for"), "choice", "", [Option("", msg("None")), *parts], section=DETAILS),
        _flag("bare", msg("It is a spot that their armor leaves bare")),
        _flag("flat", msg("With the flat, to knock them out")),
        _flag("behind", msg("From behind, above or below")),
        choice_field("pace", msg("Target's speed"), paces, section=DETAILS),
    ]
    return fields + (
        [_flag("foul", msg("Foul, to do Lethal damage"))] if profiles.kind(use.fight) == "wrestling" else []
    )


def _read(use: CombatUse) -> Blow:
    target, weapon = vanguards.front(use.fight, use.target), turn.weapon(use)
    carried = weapon if "throw" in use.args and use.flag("throw") != weapon.missile else None
    if carried:
        base_range = 0 if weapon.missile else lining_up.THROWN[weapon.skill]
        weapon = weapon._replace(base_range=base_range, traits=weapon.traits | {"slow"})
    return Blow(
        use.actor,
        target,
        weapon,
        use.text("type") or "lethal",
        use.text("skill"),
        use.text("aim"),
        use.flag("bare"),
        use.flag("flat"),
        (typed_distance.apart(use, target) or 0) * weapon.missile,
        use.flag("behind"),
        int(use.text("pace") or 0),
        modifier=use.number("modifier"),
        foul=use.flag("foul"),
        unseen=use.actor.hidden or "stay_hidden" in use.args,  # the attack itself may have revealed them
        carried=carried,
    )


def _parts(use: CombatUse, kind: str) -> list[Blow]:
    """The first blow has whatever the others leave of the Attack and skill."""
    fight, first = use.fight, _read(use)._replace(disarming=kind == "disarm")
    more = [
        (vanguards.front(fight, other), part) for part in _PARTS if (other := fight.get(use.text(f"target_{part}")))
    ]
    if not more:
        return [first]
    whole = lining_up.base_attack(fight, use.actor, first.weapon, first.skill).total
    rest = []
    for other, part in more:
        known = None if other is first.target else positions.distance(fight, use.actor, other)
        share = use.number(f"share_{part}", whole // (len(more) + 1))
        apart = first.distance if known is None else known
        rest.append(first._replace(target=other, share=share, distance=apart, unseen=use.flag("stay_hidden")))
    return [first._replace(share=whole - sum(it.share or 0 for it in rest)), *rest]


def _route(use: CombatUse, parts: list[Blow], kind: str) -> Route:
    within = reach.needed(use.fight, parts[0].weapon)
    return routes.route(use, [it.target for it in parts], within, "charge" if kind == "charge" else "move")


def _problem(use: CombatUse, parts: list[Blow], kind: str) -> Msg | None:
    if any(part.share is not None and part.share < 1 for part in parts):
        return msg("Each blow needs at least 1 of the Attack.")
    if kind == "charge" and parts[0].weapon.missile:
        return msg("A charge ends in a melee attack.")
    return next(filter(None, (legality.other_problem(use.fight, part) for part in parts)), None)


def _total(use: CombatUse, blow: Blow, way: Route) -> Tally:
    """The Attack as it will be once the route has been taken."""
    total = lining_up.attack(use.fight, blow)
    if way.problem or not way.legats:
        return total
    if routes.leaves_post(use.fight, use.actor, way.legats, way.pace):
        total.leave_out(msg("Evaluate"))
    if way.pace == "charge":
        return total.add(routes.CHARGE, -(way.legats // 2))
    return total.add(msg("steps"), -routes.steps(use.fight, use.actor, way.legats))


def _odds(kind: str, use: CombatUse) -> list[Chance]:
    fight, parts = use.fight, _parts(use, kind)
    if (way := _route(use, parts, kind)).problem:
        return []
    defence = lining_up.defence(fight, parts[0].target, parts[0])
    return tests.odds(fight, tests.needed(fight, _total(use, parts[0], way), defence))


def _preview(kind: str, use: CombatUse) -> Preview:
    fight, weapon, harms = use.fight, turn.weapon(use), kind in ("attack", "charge")
    if not use.given("target"):
        blow = Blow(use.actor, use.actor, weapon, use.text("type") or "lethal")
        tally = lining_up.base_attack(fight, use.actor, weapon, use.text("skill"))
        note = damage.words(fight, blow) if harms else ""
        return Preview(dice=tests.D20, title=weapon.name, note=note, tally=tally.as_sum())
    parts = _parts(use, kind)
    way = _route(use, parts, kind)
    moving = msg("moves {far} first", far=reach.legats(way.legats)) if way.legats and not way.problem else ""
    return Preview(
        dice=tests.D20,
        title=weapon.name,
        note=joined([damage.words(fight, parts[0]) if harms else "", moving], " · "),
        tally=_total(use, parts[0], way).as_equation(),
        warning=way.problem or _problem(use, parts, kind),
        odds=_odds(kind, use),
    )


def _attack(kind: str, scene: CombatScene) -> None:
    """Each blow is judged again as it falls, since a Wait or a fumble may have come between."""
    fight, actor, parts = scene.fight, scene.actor, _parts(scene, kind)
    if kind == "disarm" and gear.held(fight, parts[0].target).natural:
        raise Refused(msg("{who} holds no weapon.", who=scene.target.who))
    if kind == "block" and not scene.target.withdrawing:
        raise Refused(msg("{who} is not withdrawing.", who=scene.target.who))
    scene.forbid(_problem(scene, parts, kind))
    way = _route(scene, parts, kind)
    overruled = [legality.other_problem(fight, it) for it in parts]

    def swing(blow: Blow) -> None:
        reason = legality.other_problem(fight, blow)
        if reason in overruled:
            reason = None
        if reason := reason or (None if way.problem else legality.out_of_reach(fight, blow)):
            scene.tell(msg("{who}: {test}", who=actor.who, test=reason))
        else:
            _BLOWS.get(kind, striking.strike)(scene, blow)

    def swing_all() -> None:
        swing(parts[0])
        for leg, blow in enumerate(parts[1:], 1):
            if actor.standing:
                routes.close(scene, way, partial(swing, blow), leg)

    routes.close(scene, way, partial(waiting.around, scene, actor, "attack", swing_all))


def _disarm(scene: CombatScene, blow: Blow) -> None:
    blow, result = striking.roll_to_hit(scene, blow)
    if result.successes:
        injury.drop(scene, blow.target)


def _block(scene: CombatScene, blow: Blow) -> None:
    blow, result = striking.roll_to_hit(scene, blow)
    if result.successes and blow.target.withdrawing:
        blow.target.withdrawing = 0
        scores.until_turn(scene, blow.target, "withdrawing", msg("withdrawing"), defence=-2).count += 1
        scene.tell(msg("{who}'s way out is blocked.", who=blow.target.who))


_BLOWS: dict[str, Callable[[CombatScene, Blow], None]] = {"disarm": _disarm, "block": _block}


def _action(name: str, label: Msg, help: Msg, cost: Msg = turn.ACTION, **more: Any) -> Action[Character]:
    more.setdefault("fields", partial(_fields, splits=name == "attack"))
    more |= {"preview": partial(_preview, name), "odds": partial(_odds, name), "group": _ATTACKS, "reveals": True}
    return turn.action(name, label, help, partial(_attack, name), cost, attack=True, **more)


def _charge_fields(use: CombatUse) -> list[Field]:
    legats = Field("legats", msg("Legats to charge"), "number", low=1, hint=msg("As needed"))
    return [*_fields(use, splits=False), legats, routes.GROUND]


def _held(use: CombatUse) -> list[Character]:
    return [other for other in pickers.standing(use) if other.held_by == use.actor.id]


def _control_fields(use: CombatUse) -> list[Field]:

    ways = {
        "down": msg("Knock them down"),
        "disarm": msg("Disarm"),
        "pin": msg("Hold them still"),
        "release": msg("Let go"),
    }
    ways |= {"crush": msg("Crush")} if use.actor.has("Constrictor") else {}
    return [
        pickers.first(_held(use)),
        choice_field("choice", msg("To"), dict(ways)),
    ]


def _control(scene: CombatScene) -> None:
    fight, actor, target, way = scene.fight, scene.actor, scene.target, scene.text("choice")
    if target.held_by != actor.id:
        raise Refused(msg("That is not open to {who} here.", who=actor.who))
    theirs = scores.skill_rating(fight, target, "Physical" if way == "crush" else "Defence")
    if way == "release":
        target.held_by = ""
        scene.tell(msg("{who} breaks free.", who=target.who))
    elif not tests.wins(
        scene, _TYPES["grapple"], (actor, scores.skill_rating(fight, actor, "Physical")), (target, theirs)
    ):
        return
    elif way == "crush":
        injury.hurt(scene, target, fatigue=tests.bonus(fight, actor.score("Physical")))
    elif way == "pin":
        scores.until_turn(scene, target, "pinned", msg("pinned"), end=True)
    else:
        (injury.fall if way == "down" else injury.drop)(scene, target)


ACTIONS = [
    _action(
        "attack", msg("Attack"), msg("A d20 at or under your total, resisted by their Defence."), place="main", key="a"
    ),
    _action(
        "charge",
        routes.CHARGE,
        msg("Move up to your Range and attack. Attack and Defence lose half the distance."),
        turn.BOTH,
        when=turn.physical,
        unless=moves.rooted,
        fields=_charge_fields,
    ),
    _action("disarm", msg("Disarm"), msg("An attack that their weapon skill also resists."), when=turn.physical),
    _action(
        "block",
        msg("Block a withdrawal"),
        msg("A hit does no damage, but keeps them in the fight."),
        when=lambda use: turn.person(use) and any(other.withdrawing for other in turn.others(use)),
        place="usual",
    ),
    turn.action(
        "control",
        msg("Work the grapple"),
        msg("A contest of your Physical against their Defence."),
        _control,
        when=_held,
        fields=_control_fields,
        rolls=True,
        group=_ATTACKS,
        place="usual",
    ),
]
