"""Declaring: each combat option as an action, with the others that can be added to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from rules.core import limits, positions
from rules.core.actions import DETAILS, MODIFIERS, Action, Chance, Preview
from rules.core.common.roster import stay_hidden_field, usual_target
from rules.core.errors import Refused
from rules.core.fields import Field, Option, options_of
from rules.core.messages import Msg, Value, joined, msg, signed
from rules.core.turns import out_of_play
from rules.world_of_empire import (
    blows,
    close_combat,
    combat_options,
    equipment,
    facing,
    first_aid,
    legality,
    minuses,
    order,
    scores,
    terms,
)
from rules.world_of_empire.character import DEAD, FLED, Character, CombatScene, CombatUse, Declaration
from rules.world_of_empire.combat_options import ATTACKS, MANEUVERS, OPTIONS

_STRIKES, _DEFENSES, _OTHERS = msg("Attacks"), msg("Defenses"), msg("Other uses of the round")
_JOKES = ("fall-weeping", "gaze-of-death", "wedgie", "billy-berule")
_GM_FIELDS = [
    Field(name, label, "number", low=-99, high=99, gm=True, section=MODIFIERS)
    for name, label in (("attack", msg("Attack")), ("damage", msg("Damage")), ("fumble", msg("Fumble")))
]
_NONE = Option("", msg("None"))
Fields = Callable[[CombatUse], list[Field]]


def _choice(name: str, label: Value, choices: dict[str, Msg], section: Value | None = None) -> Field:
    return Field(
        name, label, "choice", next(iter(choices)), [Option(*entry) for entry in choices.items()], section=section
    )


def _flag(name: str, label: Value, section: Value | None = DETAILS) -> Field:
    return Field(name, label, "flag", False, section=section)


def _others(use: CombatUse) -> list[Character]:
    return [other for other in use.seen() if other is not use.actor and other.fate not in (DEAD, FLED)]


def _target(use: CombatUse) -> Field:
    actor = use.actor
    others = [other for other in _others(use) if actor.close_with in ("", other.id)]
    assailants = [other.id for other in scores.assailants(use.fight, actor.id)]
    likely = [actor.close_with, actor.draft and actor.draft.target, usual_target(use), *actor.facing, *assailants]
    usual = next((other for other in likely if other and any(it.id == other for it in others)), None)
    return Field("target", msg("Target"), "combatant", usual, options_of(others), required=True)


def _opponent(use: CombatUse) -> Field:
    return Field("target", msg("Against"), "combatant", None, options_of(_others(use)), hint=msg("Whoever attacks"))


def _weapon(use: CombatUse, main: str) -> Field:
    fight, actor = use.fight, use.actor
    owned = equipment.weapons(fight, actor)
    ready = equipment.close_weapon(fight, actor) if actor.close_with else equipment.in_hand(fight, actor)
    if not (use.on_page or actor.close_with) and equipment.usable(actor, next(iter(owned))):
        ready = next(iter(owned))
    if main != "attack" and owned[ready].missile:
        ready = next(name for name, weapon in owned.items() if not weapon.missile and equipment.usable(actor, name))
    choices = [
        Option(name, joined([it.name, name.removeprefix(it.name.en).strip()], " "), (it.name.es, *name.split(" or ")))
        for name, it in owned.items()
    ]
    return Field("weapon", msg("Weapon"), "choice", ready, choices, section=DETAILS)


def _efforts(section: Value | None = DETAILS) -> list[Field]:
    return [
        Field("effort_attack", msg("Extra effort: Attack"), "number", 0, high=2, section=section),
        Field("effort_defense", msg("Extra effort: Defense"), "number", 0, high=2, section=section),
    ]


def _additions(use: CombatUse, main: str) -> list[Field]:
    """Whatever can be combined with the main option, if the round has Exhaustion to spare for it."""
    if OPTIONS[main].exhaustion >= combat_options.MOST_EXHAUSTION and use.on_page:
        return []
    fields = _efforts()
    if main != "maneuver":
        fields.append(
            Field(
                "maneuver",
                msg("With a maneuver"),
                "choice",
                "",
                [_NONE, *(Option(*it) for it in MANEUVERS.items())],
                section=DETAILS,
            )
        )
    fields += [] if main == "parry" else [_flag("parry", msg("Also Parry, for +4 Defense"))]
    return [*fields, _flag("deflect", msg("Be ready to deflect a slower strike at weapon or shield"))]


def _attack_fields(main: str, use: CombatUse) -> list[Field]:
    choice = _weapon(use, main)
    stance = equipment.stance(use.fight, use.actor, use.peek(choice))
    weapon, fields = stance.weapon, [_target(use), choice]
    if weapon.missile:
        fields.append(Field("distance", msg("Distance in yards"), "number", hint=msg("As last known")))
    if len(weapon.types) > 1:
        kinds = terms.options({kind: terms.DAMAGE_TYPES[kind] for kind in weapon.types})
        fields.append(Field("type", msg("Kind of blow"), "choice", weapon.types[0], kinds, section=DETAILS))
    if main in ("attack", "desperate-attack", "charge"):
        aims = [
            Option(key, joined([aim.name, signed(-aim.penalty)], " "), (aim.name.es,))
            for key, aim in terms.AIMS.items()
        ]
        fields.append(Field("aim", msg("Aim for"), "choice", "", [_NONE, *aims], section=DETAILS))
        fields += [_flag("bare", msg("It is a spot that their armor leaves bare"))]
    if main in ("attack", "strike-weapon", "strike-shield", "trip") and not (weapon.missile and use.on_page):
        swings = [Option("1", msg("One")), Option("2", OPTIONS["twice"].label), Option("3", OPTIONS["thrice"].label)]
        swings += [Option("both", OPTIONS["both"].label)] if stance.second or not use.on_page else []
        count = Field("swings", msg("Swings"), "choice", "1", swings, section=DETAILS)
        later = Field(
            "then",
            msg("Later swings at"),
            "combatant",
            None,
            options_of(_others(use)),
            hint=msg("The same target"),
            section=DETAILS,
        )
        fields += [count, later] if use.peek(count) != "1" else [count]
    if main in ("jump", "shield-bash"):
        fields.append(_flag("charging", msg("At a charge, for +5 Might"), None))
    if main == "grab":
        fields.append(_flag("two_handed", msg("With both hands"), None))
    additions = [] if weapon.missile and use.on_page else _additions(use, main)
    return [*fields, *additions, *stay_hidden_field(use.actor), *_GM_FIELDS]


def read(main: str, use: CombatUse) -> Declaration:
    fight, actor, target = use.fight, use.actor, use.fight.get(use.text("target"))
    options = [
        main,
        *["effort-attack"] * use.number("effort_attack"),
        *["effort-defense"] * use.number("effort_defense"),
    ]
    options += (
        [{"2": "twice", "3": "thrice"}.get(swings, swings)] if (swings := use.text("swings")) not in ("", "1") else []
    )
    options += [name for name in ("maneuver", "aim") if use.given(name) and name != main]
    options += [name.replace("_", "-") for name in ("parry", "deflect", "two_handed", "run") if use.flag(name)]
    known = positions.distance(fight, actor, target) if target else None
    return Declaration(
        options=tuple(options),
        target=use.text("target"),
        then=use.text("then"),
        weapon="" if main in ("pick-up", "reload") else use.text("weapon"),
        type=use.text("type"),
        distance=use.number("distance", 10 if known is None else known),
        aim=use.text("aim"),
        bare=use.flag("bare"),
        maneuver=use.text("maneuver"),
        charging=use.flag("charging"),
        choice=use.text("choice")
        or use.text("rating")
        or (use.text("weapon") if main in ("pick-up", "reload") else ""),
        note=use.text("note"),
        numbers={
            name: use.number(name) for name in ("attack", "damage", "fumble", "cost", "difficulty") if use.given(name)
        },
        unseen=use.flag("stay_hidden"),
        merciless=bool(target and target.out),
    )


def _odds(main: str, use: CombatUse) -> list[Chance]:
    return blows.odds(use.fight, use.actor, use.target, read(main, use)) if main in ATTACKS else []


def _preview(main: str, use: CombatUse) -> Preview:
    fight, declaration = use.fight, read(main, use)
    actor = use.game.copy_combatant(use.actor)  # as they would stand, having declared it
    problem = legality.problem(fight, use.actor, declaration)
    actor.facing, actor.declared = facing.after_declaring(fight, actor, declaration)[: facing.MOST_FACED], declaration
    weapon = equipment.stance(fight, actor, declaration.weapon).weapon
    kind = blows.damage_type(weapon, declaration)
    harm = scores.damage_words(weapon, scores.damage_bonus(fight, actor, weapon, kind).total, kind)
    figures = [
        msg("Attack {n}", n=scores.attack(fight, actor, declaration).total) if main in ATTACKS else "",
        msg("Defense {n}", n=scores.defense(fight, actor).total),
        msg("Exhaustion {n}", n=combat_options.cost(declaration)),
        msg("fumble on {n} or less", n=scores.fumble_range(fight, actor, declaration).total),
    ]
    if main not in ATTACKS:
        return Preview(tally=joined(figures, " · "), warning=problem)
    far = msg("at {n} yards", n=declaration.distance) if weapon.missile else ""
    odds = _odds(main, use) if use.given("target") else []
    return Preview(
        title=weapon.name, note=joined([harm, far], " · "), tally=joined(figures, " · "), warning=problem, odds=odds
    )


def cannot_declare(use: CombatUse) -> Msg | None:
    actor = use.actor
    if reason := out_of_play(use):
        return reason
    if order.counting(use.fight):
        return msg("The count has begun.")
    if actor.must_recover or actor.worn_out:
        return msg("{who} is exhausted, and can only Recover.", who=actor.who)
    return (
        msg("{who} has already declared.", who=actor.who)
        if actor.declared or (actor.locked and not use.seat.gm)
        else None
    )


def draft(scene: CombatScene, character: Character, declaration: Declaration) -> None:
    """A player's early draft waits for their word, since by their turn they will have seen more."""
    fight = scene.fight
    unheard = character.hidden or minuses.incapacitated(fight, character)
    character.draft, character.declared, character.must_recover = declaration, None, False
    character.locked = scene.seat.gm or fight.turn.who == character.id or (unheard and not character.hidden)


def _declare(main: str, scene: CombatScene) -> None:
    if order.counting(scene.fight) or scene.fight.phase != "running":
        raise Refused(cannot_declare(scene) or msg("The count has begun."))
    declaration = read(main, scene)
    scene.forbid(problem := legality.problem(scene.fight, scene.actor, declaration))
    draft(scene, scene.actor, replace(declaration, overruled=problem is not None))


def _action(
    main: str,
    help: Msg,
    group: Msg,
    fields: Fields | None = None,
    *,
    only_if: Callable[[CombatUse], Msg | None] = lambda use: None,
    **more: Any,
) -> Action[Character]:
    def absent(use: CombatUse) -> Msg | None:
        return (
            msg("The table's option for the author's jokes is off.")
            if main in _JOKES and not use.fight.options["jokes"]
            else only_if(use)
        )

    attack = main in ATTACKS
    return Action(
        name=main,
        label=OPTIONS[main].label,
        help=help,
        perform=partial(_declare, main),
        fields=fields or (partial(_attack_fields, main) if attack else lambda use: []),
        refusal=lambda use: absent(use) or cannot_declare(use) or legality.barred(use.fight, use.actor, main),
        offered=lambda use: not absent(use),
        preview=partial(_preview, main) if fields or attack else None,
        odds=partial(_odds, main),
        cost=msg("Exhaustion {n}", n=OPTIONS[main].exhaustion),
        group=group,
        timing="round",
        **more,
    )


def _maneuver_fields(use: CombatUse) -> list[Field]:
    return [_choice("maneuver", msg("Maneuver"), MANEUVERS), _target(use), *_additions(use, "maneuver")]


def _lost(use: CombatUse) -> list[Option]:
    owned = equipment.weapons(use.fight, use.actor)
    shield = [Option("shield", msg("shield"))] if use.actor.shield_dropped else []
    return [*(Option(name, owned[name].name) for name in use.actor.dropped if name in owned), *shield]


def _unloaded(use: CombatUse) -> list[Option]:
    return [
        Option(name, it.name)
        for name, it in equipment.weapons(use.fight, use.actor).items()
        if name in use.actor.unloaded
    ]


def _one_of(options: list[Option]) -> list[Field]:
    return [Field("weapon", msg("Weapon"), "choice", options[0].value if options else None, options, required=True)]


def _move_fields(use: CombatUse) -> list[Field]:
    ways = {"toward": msg("Toward"), "away": msg("Away from any melee"), "flee": msg("Out of the fight")}
    way = _choice("choice", msg("Where"), ways)
    toward = [Field("target", msg("Toward"), "combatant", None, options_of(_others(use)), hint=msg("Nobody"))]
    return [way, *(toward if use.peek(way) == "toward" else []), _flag("run", msg("At a run, for 1 Exhaustion"), None)]


def aid_fields(use: CombatUse) -> list[Field]:
    needy = [
        other
        for other in use.seen()
        if other.fate != DEAD and (other.side == use.actor.side or other.out or use.seat.gm)
    ]
    worst = max((other for other in needy if other.side == use.actor.side), key=minuses.bleeding, default=use.actor)
    return [
        Field("target", msg("Patient"), "combatant", worst.id, options_of(needy), required=True),
        _choice("choice", msg("Treatment"), first_aid.TREATMENTS),
    ]


def rating_fields(*, optional: bool) -> list[Field]:
    ratings = terms.options({name: it for name, it in (terms.STATS | terms.SKILLS).items() if name != "Weight"})
    return [
        Field("note", msg("What for"), "text", high=2 * limits.NAME, required=optional),
        Field(
            "rating",
            msg("Roll off with"),
            "choice",
            "" if optional else "Might",
            [_NONE, *ratings] if optional else ratings,
        ),
        Field("difficulty", msg("Difficulty"), "number", 10),
    ]


def _unless(test: Callable[[CombatUse], object], reason: Msg) -> Callable[[CombatUse], Msg | None]:
    return lambda use: None if test(use) else reason


_AFTER_A_DODGE = {"strike": msg("Strike back, on a 1"), "disengage": msg("Disengage from whoever misses")}
ACTIONS = [
    _action(
        "attack",
        msg("A d30 and your Attack must beat their Defense. Effort, swings, aim and more can be added."),
        _STRIKES,
        place="main",
        key="a",
    ),
    _action(
        "desperate-attack",
        msg("+3 Attack and −8 Defense. Wounds both ways are a level worse, and a miss may fell you."),
        _STRIKES,
    ),
    _action(
        "charge", msg("+3 Attack and −6 Defense. Wounds both ways are 1 to 3 levels worse, by the weapon."), _STRIKES
    ),
    _action(
        "strike-weapon", msg("−5 Attack, past their weapon and parry, to break the weapon or knock it away."), _STRIKES
    ),
    _action("strike-shield", msg("−5 Attack, past their shield, to damage it."), _STRIKES),
    _action(
        "shield-bash",
        msg("−6 Defense. A hit and a contest of Might may knock them down. It needs no shield."),
        _STRIKES,
    ),
    _action(
        "trip",
        msg("−2 Attack and −4 Defense. A kick or a polearm brings them to their knees, or by 10 prone."),
        _STRIKES,
    ),
    _action("close", msg("−4 Attack and −6 Defense, after their blow, to get into close combat."), _STRIKES),
    _action(
        "jump",
        msg("−4 Attack and −10 Defense, after their blow, to get past their parry and bear them down."),
        _STRIKES,
    ),
    _action("grab", msg("A hit starts close combat."), _STRIKES),
    _action(
        "maneuver",
        msg("A roll off to bind, fake, force a fumble, take position or drive them."),
        _STRIKES,
        _maneuver_fields,
    ),
    _action(
        "flourish",
        msg("−5 Defense. If their blow misses, a roll off leaves them faked and bound."),
        _STRIKES,
        lambda use: [_target(use), *_additions(use, "flourish")],
    ),
    _action(
        "wrestle",
        msg("Might against Might, on d10s."),
        _STRIKES,
        lambda use: [_choice("choice", msg("To"), close_combat.WRESTLING)],
        only_if=_unless(lambda use: use.actor.close_with, msg("That is only for close combat.")),
        place="usual",
    ),
    _action(
        "parry",
        msg("+4 Defense, and a chance to swing back."),
        _DEFENSES,
        lambda use: [_opponent(use), *_additions(use, "parry")],
        place="usual",
        key="p",
    ),
    _action(
        "dodge",
        msg("+7 Defense against everyone."),
        _DEFENSES,
        lambda use: [_choice("choice", msg("Then"), _AFTER_A_DODGE), _opponent(use)],
        place="usual",
    ),
    _action("desperate-dodge", msg("+10 Defense against everyone, and out of the melee. You may fall."), _DEFENSES),
    _action("guard", msg("Your ordinary Defense, and nothing else."), _DEFENSES, place="usual", key="g"),
    _action("rest", msg("−5 Defense, to get 1 Exhaustion back."), _DEFENSES),
    _action("recover", msg("−10 Defense, to get 2 Exhaustion back."), _DEFENSES),
    _action(
        "stand-up",
        msg("Get back on your feet."),
        _OTHERS,
        only_if=_unless(lambda use: use.actor.posture, msg("That is only for someone who is down.")),
        place="usual",
    ),
    _action(
        "pick-up",
        msg("Get back what you dropped."),
        _OTHERS,
        lambda use: _one_of(_lost(use)),
        only_if=_unless(_lost, msg("Nothing has been dropped.")),
        place="usual",
    ),
    _action(
        "reload",
        msg("It takes the round."),
        _OTHERS,
        lambda use: _one_of(_unloaded(use)),
        only_if=_unless(_unloaded, msg("Nothing needs reloading.")),
        place="usual",
    ),
    _action(
        "move",
        msg("Go your Tactical Movement in yards, or twice that at a run. It makes you harder to shoot."),
        _OTHERS,
        _move_fields,
    ),
    _action("first-aid", msg("A Chirurgeon roll off against bleeding."), _OTHERS, aid_fields),
    _action("surrender", msg("Give up, and leave the fight."), _OTHERS),
    _action(
        "improvise",
        msg("Any deed, at any cost, with any roll off."),
        _OTHERS,
        lambda use: [
            *rating_fields(optional=True),
            Field("cost", msg("Exhaustion"), "number", 1, low=-2 * use.seat.gm, high=9),
        ],
    ),
    _action("fall-weeping", msg("No attack, and Defense 0. Pity is the GM's to give."), _OTHERS),
    _action(
        "gaze-of-death",
        msg("Drop your weapon, and roll off half your Willpower against 1500."),
        _OTHERS,
        lambda use: [_target(use)],
    ),
    _action("wedgie", msg("−17 Attack and −82 Defense. It wounds only pride."), _OTHERS),
    _action("billy-berule", msg("−6 Attack, and every blow hits you."), _OTHERS),
]
