"""The actions that roll to hit."""

from functools import partial

from rules.core import positions
from rules.core.actions import DETAILS, MODIFIERS, Chance, Preview
from rules.core.common.roster import stay_hidden_field, usual_target
from rules.core.errors import Refused
from rules.core.fields import Field, Option, choice_field, options_of
from rules.core.messages import Msg, Value, joined, msg, signed
from rules.termite import (
    blows,
    damage,
    equipment,
    groups,
    injury,
    legality,
    moves,
    profiles,
    rolls,
    scores,
    strikes,
    terms,
    turn,
    waiting,
)
from rules.termite.blows import Blow
from rules.termite.character import CombatScene, CombatUse
from rules.termite.tables import Weapon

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
    return equipment.weapons(use.fight, use.actor, social=profiles.of(use.fight).social)


def _flag(name: str, label: Msg) -> Field:
    return Field(name, label, "flag", False, section=DETAILS)


def _fields(use: CombatUse, *, splits: bool = True) -> list[Field]:
    fight, actor, owned = use.fight, use.actor, _owned(use)
    usual = blows.plain_blow(fight, actor, actor).weapon
    ready = next(name for name, weapon in owned.items() if weapon is usual)
    weapon = Field("weapon", msg("Weapon"), "choice", ready, terms.options(owned), section=DETAILS)
    targets = options_of(other for other in turn.others(use) if not other.is_unit)
    fields = [Field("target", msg("Target"), "combatant", usual_target(use), targets, required=True), weapon]
    if profiles.of(fight).social:
        skills = terms.options(blows.social_skills(actor))
        fields.append(Field("skill", msg("Skill"), "choice", blows.best_social_skill(actor), skills, section=DETAILS))
    else:
        fields += _physical_fields(use, owned[use.peek(weapon) or ready])
    for part in _PARTS if splits else ():
        also = Field(
            f"target_{part}", msg("Blow {n} at", n=part), "combatant", None, targets, hint=msg("Nobody"), section=_SPLIT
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


def _physical_fields(use: CombatUse, weapon: Weapon) -> list[Field]:
    parts = [
        Option(key, joined([name, signed(-terms.AIMING[key])], " "), (name.es,)) for key, name in terms.PARTS.items()
    ]
    throw = Field("throw", msg("Throw it"), "flag", weapon.missile, section=DETAILS)
    fields = [throw] if weapon.skill in blows.THROWN and weapon.size < 4 else []
    if use.peek_flag(throw) if fields else weapon.missile:
        fields.append(Field("distance", msg("Distance in Legats"), "number", hint=msg("As last known")))
    paces: dict[str, Value] = {"0": msg("No faster than you"), "1": msg("Faster")}
    paces |= {str(n): msg("{n} times your Move", n=n) for n in range(2, 7)}
    if weapon.natural:
        types = [Option(*entry) for entry in _TYPES.items()]
        fields.append(Field("type", msg("Kind of attack"), "choice", blows.usual_type(weapon), types))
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


def read(use: CombatUse) -> Blow:
    fight, target, weapon = use.fight, groups.front(use.fight, use.target), _owned(use)[use.text("weapon")]
    carried = weapon if "throw" in use.args and use.flag("throw") != weapon.missile else None
    if carried:
        base_range = 0 if weapon.missile else blows.THROWN[weapon.skill]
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
        use.number("distance", positions.distance(fight, use.actor, target) or 0) * weapon.missile,
        use.flag("behind"),
        int(use.text("pace") or 0),
        modifier=use.number("modifier"),
        foul=use.flag("foul"),
        unseen=use.flag("stay_hidden"),
        carried=carried,
    )


def _parts(use: CombatUse) -> list[Blow]:
    """The first blow has whatever the others leave of the Attack and skill."""
    first = read(use)
    more = [(other, part) for part in _PARTS if (other := use.fight.get(use.text(f"target_{part}")))]
    if not more:
        return [first]
    whole = blows.base_attack(use.fight, use.actor, first.weapon, first.skill).total
    shares = [use.number(f"share_{part}", whole // (len(more) + 1)) for _, part in more]
    rest = [
        first._replace(
            target=other, share=share, distance=positions.distance(use.fight, use.actor, other) or first.distance
        )
        for (other, _), share in zip(more, shares, strict=True)
    ]
    return [first._replace(share=whole - sum(shares)), *rest]


def _problem(use: CombatUse, *, charging: bool = False) -> Msg | None:
    parts = _parts(use)
    if any(part.share is not None and part.share < 1 for part in parts):
        return msg("Each blow needs at least 1 of the Attack.")
    if charging and parts[0].weapon.missile:
        return msg("A charge ends in a melee attack.")
    apart = positions.distance(use.fight, use.actor, parts[0].target) or 0
    if charging and apart > use.number("legats") + legality.reach(parts[0]):
        return msg("{who} is {n} Legats away. Move closer first.", who=parts[0].target.who, n=apart)
    return next(filter(None, (legality.problem(use.fight, part, charging=charging) for part in parts)), None)


def _odds(use: CombatUse, *, charging: bool = False) -> list[Chance]:
    fight, blow = use.fight, _parts(use)[0]
    total = blows.attack(fight, blow).add(msg("Charge"), -(use.number("legats") // 2) * charging)
    return rolls.odds(fight, rolls.needed(fight, total, blows.defence(fight, blow.target, blow)))


def _preview(use: CombatUse, *, charging: bool = False) -> Preview:
    fight, weapon = use.fight, _owned(use)[use.text("weapon")]
    if not use.given("target"):
        blow = Blow(use.actor, use.actor, weapon, use.text("type") or "lethal")
        tally = blows.base_attack(fight, use.actor, weapon, use.text("skill"))
        return Preview(dice=rolls.D20, title=weapon.name, note=damage.words(fight, blow), tally=tally.as_sum())
    blow = _parts(use)[0]
    total = blows.attack(fight, blow).add(msg("Charge"), -(use.number("legats") // 2) * charging)
    return Preview(
        dice=rolls.D20,
        title=weapon.name,
        note=damage.words(fight, blow),
        tally=total.as_equation(),
        warning=_problem(use, charging=charging),
        odds=_odds(use, charging=charging),
    )


def _attack(scene: CombatScene) -> None:
    scene.forbid(_problem(scene))
    waiting.around(scene, scene.actor, "attack", partial(_strike_all, scene, _parts(scene)))


def _strike_all(scene: CombatScene, parts: list[Blow]) -> None:
    for blow in parts:
        if blow is not parts[0] and blow.weapon.missile and (reason := legality.problem(scene.fight, blow)):
            scene.tell(msg("{who}: {test}", who=blow.attacker.who, test=reason))
            break
        in_hand = blow.weapon.natural or profiles.of(scene.fight).social or not _lost(scene, blow)
        if blow.attacker.standing and in_hand and blow.target.fate != "dead":
            strikes.strike(scene, blow)


def _lost(scene: CombatScene, blow: Blow) -> bool:
    return any(
        weapon is (blow.carried or blow.weapon) and not equipment.usable(blow.attacker, name)
        for name, weapon in _owned(scene).items()
    )


def _charge_fields(use: CombatUse) -> list[Field]:
    target = use.fight.get(use.text("target"))
    apart = positions.distance(use.fight, use.actor, target) if target else None
    return [
        *_fields(use, splits=False),
        Field("legats", msg("Distance in Legats"), "number", apart or 4, low=1),
        moves.GROUND,
    ]


def _charge(scene: CombatScene) -> None:
    actor, legats = scene.actor, scene.number("legats")
    scene.forbid(
        moves.too_far(scene, legats, scores.range_of(scene.fight, actor).total) or _problem(scene, charging=True)
    )
    if not moves.keeps_footing(scene):
        return
    scores.until_turn(scene, actor, "charge", msg("Charge"), attack=-(legats // 2), defence=-(legats // 2))
    moves.relocate(scene, legats, scene.target)
    waiting.around(
        scene, actor, "move", lambda: waiting.around(scene, actor, "attack", partial(_strike_all, scene, _parts(scene)))
    )


def _one_blow_fields(use: CombatUse) -> list[Field]:
    return _fields(use, splits=False)


def _disarm(scene: CombatScene) -> None:
    if equipment.held(scene.fight, read(scene).target).natural:
        raise Refused(msg("{who} holds no weapon.", who=scene.target.who))
    scene.forbid(_problem(scene))

    def attempt() -> None:
        blow, result = strikes.roll_to_hit(scene, read(scene), against_skill=True)
        if result.successes:
            injury.drop(scene, blow.target)

    waiting.around(scene, scene.actor, "attack", attempt)


def _block(scene: CombatScene) -> None:
    if not scene.target.withdrawing:
        raise Refused(msg("{who} is not withdrawing.", who=scene.target.who))
    scene.forbid(_problem(scene))
    blow, result = strikes.roll_to_hit(scene, read(scene))
    if result.successes and blow.target.withdrawing:
        blow.target.withdrawing = 0
        scores.until_turn(scene, blow.target, "withdrawing", msg("withdrawing"), defence=-2).count += 1
        scene.tell(msg("{who}'s way out is blocked.", who=blow.target.who))


def _held(use: CombatUse) -> list[Option]:
    return options_of(other for other in use.seen() if other.held_by == use.actor.id and other.standing)


def _control_fields(use: CombatUse) -> list[Field]:
    held = _held(use)
    ways = {
        "down": msg("Knock them down"),
        "disarm": msg("Disarm"),
        "pin": msg("Hold them still"),
        "release": msg("Let go"),
    }
    ways |= {"crush": msg("Crush")} if use.actor.has("Constrictor") else {}
    return [
        Field("target", msg("Who"), "combatant", held[0].value if held else None, held, required=True),
        choice_field("choice", msg("To"), dict(ways)),
    ]


def _control(scene: CombatScene) -> None:
    fight, actor, target, way = scene.fight, scene.actor, scene.target, scene.text("choice")
    if target.held_by != actor.id:
        raise Refused(msg("That is not open to {who} here.", who=actor.who))
    theirs = scores.rating(target, "Physical" if way == "crush" else "Defence")
    if way == "release":
        target.held_by = ""
        scene.tell(msg("{who} breaks free.", who=target.who))
    elif not rolls.wins(scene, _TYPES["grapple"], (actor, scores.rating(actor, "Physical")), (target, theirs)):
        return
    elif way == "crush":
        injury.hurt(scene, target, fatigue=rolls.bonus(fight, actor.score("Physical")))
    elif way == "pin":
        scores.until_turn(scene, target, "pinned", msg("pinned"), end=True)
    else:
        (injury.fall if way == "down" else injury.drop)(scene, target)


ACTIONS = [
    turn.action(
        "attack",
        msg("Attack"),
        msg("A d20 at or under your total, resisted by their Defence."),
        _attack,
        attack=True,
        fields=_fields,
        preview=_preview,
        odds=_odds,
        group=_ATTACKS,
        reveals=True,
        place="main",
        key="a",
    ),
    turn.action(
        "charge",
        msg("Charge"),
        msg("Move up to your Range and attack. Attack and Defence lose half the distance."),
        _charge,
        turn.BOTH,
        when=turn.physical,
        unless=moves.rooted,
        attack=True,
        fields=_charge_fields,
        preview=partial(_preview, charging=True),
        odds=partial(_odds, charging=True),
        group=_ATTACKS,
        reveals=True,
    ),
    turn.action(
        "disarm",
        msg("Disarm"),
        msg("An attack that their weapon skill also resists."),
        _disarm,
        when=turn.physical,
        attack=True,
        fields=_one_blow_fields,
        group=_ATTACKS,
        reveals=True,
        rolls=True,
    ),
    turn.action(
        "block",
        msg("Block a withdrawal"),
        msg("A hit does no damage, but keeps them in the fight."),
        _block,
        attack=True,
        when=lambda use: turn.person(use) and any(other.withdrawing for other in turn.others(use)),
        fields=_one_blow_fields,
        group=_ATTACKS,
        reveals=True,
        place="usual",
    ),
    turn.action(
        "control",
        msg("Work the grapple"),
        msg("A contest of your Physical against their Defence."),
        _control,
        when=_held,
        fields=_control_fields,
        group=_ATTACKS,
        place="usual",
    ),
]
