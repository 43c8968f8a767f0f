"""Move, Interact, Dodge, Pass, Catch Your Breath and Use Ability."""

from msgspec.structs import replace

from rules.core import effects, limits, positions
from rules.core.actions import Action, Preview
from rules.core.common.table_talk import SECRET, secret_readers
from rules.core.errors import Refused
from rules.core.fields import Field, Option, named, options_of
from rules.core.fight import Effect
from rules.core.messages import Msg, Value, joined, msg, nmsg
from rules.core.turns import off_turn
from rules.sifrp import derived, hands, turn
from rules.sifrp.abilities import ABILITIES, SPECIALTIES
from rules.sifrp.character import Character, CombatScene, CombatUse
from rules.sifrp.injuries import health_change
from rules.sifrp.pools import DEGREES, GM_MODIFIERS, Pool
from rules.sifrp.turn import COSTS, FREE, GREATER, LESSER, ON_YOUR_TURN

_COST_NAMES = {"lesser": LESSER, "greater": GREATER, "free": FREE}


def _move_fields(use: CombatUse, yards: int) -> list[Field]:
    others = options_of(other for other in use.seen() if other.standing and other is not use.actor)
    return [
        Field("distance", msg("Yards"), "number", yards),
        Field("target", msg("Toward"), "combatant", None, others, hint=msg("Nobody: away from any melee")),
    ]


def _walk(scene: CombatScene, most: int) -> Character | None:
    actor, yards = scene.actor, scene.number("distance")
    toward = scene.target if scene.given("target") else None
    if toward is actor:
        raise Refused(msg("{who} is already there.", who=actor.who))
    if yards > most:
        scene.forbid(nmsg("{who} can move {n} yard at most.", "{who} can move {n} yards at most.", most, who=actor.who))
    positions.move(scene.fight, actor, yards, toward)
    return toward


def _move(scene: CombatScene) -> None:
    actor, yards = scene.actor, scene.number("distance")
    toward = _walk(scene, derived.movement(actor).total)
    turn.spend(actor, LESSER)
    if toward:
        scene.tell(
            nmsg(
                "{who} moves {n} yard toward {target}.",
                "{who} moves {n} yards toward {target}.",
                yards,
                who=actor.who,
                target=toward.who,
            )
        )
    else:
        scene.tell(nmsg("{who} moves {n} yard.", "{who} moves {n} yards.", yards, who=actor.who))


def _interact_fields(use: CombatUse) -> list[Field]:
    weapons = [option for option in hands.weapon_options(use.actor) if option.value != "Fist"]
    grips = [Option("", msg("The usual one")), Option("main", msg("Main hand")), Option("off", msg("Off hand"))]
    return [
        Field("weapon", msg("Draw"), "choice", "", [Option("", msg("Nothing")), *weapons]),
        Field("hand", msg("Hand"), "choice", "", grips),
        Field("note", msg("Or do something else"), "text", high=2 * limits.NAME),
    ]


def _interact(scene: CombatScene) -> None:
    actor, name = scene.actor, scene.text("weapon")
    only_drawing = bool(name) and not scene.given("note")
    turn.spend(actor, FREE if only_drawing and scene.fight.options["free_draw"] else LESSER)
    if name:
        weapon, hand = actor.weapons[name], scene.text("hand")
        hands.draw(actor, name, off_hand=hand == "off" or (not hand and hands.is_shield(weapon)))
        scene.tell(msg("{who} readies the {weapon}.", who=actor.who, weapon=weapon.name))
    if not only_drawing:
        scene.tell(msg("{who} interacts with something.", who=actor.who), sums=[scene.text("note")])


def _drop_fields(use: CombatUse) -> list[Field]:
    held = [option for option in hands.weapon_options(use.actor) if option.value in use.actor.held]
    return [Field("weapon", msg("Weapon"), "choice", held[-1].value if held else None, held, required=True)]


def _drop(scene: CombatScene) -> None:
    actor, name = scene.actor, scene.text("weapon")
    hands.let_go(actor, name)
    scene.tell(msg("{who} lets go of the {weapon}.", who=actor.who, weapon=actor.weapons[name].name))


def _dodge_pool(use: CombatUse) -> Pool:
    """The better of Dodge and, with a shield in hand, Shields."""
    actor = use.actor
    shields = actor.bonus_dice("Fighting", "Shields") if any(map(hands.is_shield, actor.held.values())) else 0
    if shields <= actor.bonus_dice("Agility", "Dodge"):
        return Pool(use.fight, actor, "Agility", "Dodge").with_gm_modifiers(use)
    return (
        Pool(use.fight, actor, "Agility").add(SPECIALTIES["Fighting"]["Shields"], shields, "B").with_gm_modifiers(use)
    )


def _dodge(scene: CombatScene) -> None:
    actor, pool = scene.actor, _dodge_pool(scene)
    _walk(scene, derived.movement(actor).total // 2)
    turn.spend(actor, GREATER)
    result = pool.roll(scene, "dodge", msg("Dodge"))
    effects.add(
        actor,
        Effect(
            id=scene.new_id(),
            label=msg("dodging"),
            kind="dodge",
            modifiers={"dodge": result.total},
            moment="turn-start",
            whose=actor.id,
        ),
    )
    defense = derived.defense(scene.fight, actor)
    pool.tell(
        scene,
        msg("{who} dodges", who=actor.who),
        result,
        sums=[actor.veil(defense.as_sum())],
        verdict=actor.veil(msg("Defense {n} until their next turn", n=defense.total)),
    )


def _pass(scene: CombatScene) -> None:
    turn.spend(scene.actor, GREATER)
    effects.add(scene.actor, Effect(id=scene.new_id(), label=msg("passed"), kind="pass", modifiers={"bonus_dice": 2}))
    scene.tell(msg("{who} passes, for +2B on their next test.", who=scene.actor.who))


def _breath_pool(use: CombatUse) -> Pool:
    return Pool(use.fight, use.actor, "Endurance").with_gm_modifiers(use)


def _catch_breath(scene: CombatScene) -> None:
    actor, pool = scene.actor, _breath_pool(scene)
    turn.spend(actor, GREATER)
    result = pool.roll(scene, "catch-breath", msg("Catch Your Breath"))
    before, degrees = derived.health(actor), result.degrees(0)
    actor.damage = max(0, actor.damage - degrees)
    pool.tell(
        scene,
        msg("{who} catches their breath", who=actor.who),
        result,
        against=_against(0),
        sums=[health_change(actor, before)],
        verdict=DEGREES[degrees],
    )


def _against(difficulty: int) -> Msg:
    return msg("against Difficulty {n}", n=difficulty)


def _test_fields(use: CombatUse) -> list[Field]:
    ability = Field("ability", msg("Ability"), "choice", "Awareness", [named(name) for name in ABILITIES.values()])
    specialties = [Option("", msg("None")), *map(named, SPECIALTIES[use.peek(ability)].values())]
    return [
        ability,
        Field("specialty", msg("Specialty"), "choice", "", specialties),
        Field("difficulty", msg("Difficulty"), "number", high=99, hint=msg("6 Routine, 9 Challenging, 12 Formidable")),
        Field("note", msg("What for"), "text", high=2 * limits.NAME),
        SECRET,
        *GM_MODIFIERS,
    ]


def _test_pool(use: CombatUse) -> Pool:
    return Pool(use.fight, use.actor, use.text("ability"), use.text("specialty")).with_gm_modifiers(use)


def _test_preview(use: CombatUse) -> Preview:
    passive = derived.passive(use.actor, use.text("ability"), use.text("specialty"))
    difficulty = use.number("difficulty") if use.given("difficulty") else None
    return _test_pool(use).preview(difficulty, note=msg("Passive result {n}", n=passive.total))


def _test(scene: CombatScene) -> None:
    pool, ability, secret = _test_pool(scene), ABILITIES[scene.text("ability")], scene.flag("secret")
    result = pool.roll(scene, "test", ability, secret=secret)
    against: Value = ""
    verdict = None
    if scene.given("difficulty"):
        difficulty = scene.number("difficulty")
        against = _against(difficulty)
        verdict = msg("Critical failure") if result.total <= difficulty - 5 else DEGREES[result.degrees(difficulty)]
    text = joined([msg("{who} tests {ability}", who=scene.actor.who, ability=ability), scene.text("note")], " · ")
    pool.tell(
        scene, text, result, against=against, verdict=verdict, secret_to=secret_readers(scene) if secret else None
    )


def _use_ability_fields(use: CombatUse) -> list[Field]:
    costs = [Option(name, COSTS[cost]) for name, cost in _COST_NAMES.items()]
    return [Field("cost", msg("Cost"), "choice", "lesser", costs), *_test_fields(use)]


def _use_ability(scene: CombatScene) -> None:
    cost = _COST_NAMES[scene.text("cost")]
    scene.forbid(turn.too_costly(scene.actor, cost))
    turn.spend(scene.actor, cost)
    _test(scene)


ACTIONS = [
    Action(
        name="move",
        label=msg("Move"),
        help=msg("Walk up to your Movement in yards."),
        perform=_move,
        fields=lambda use: _move_fields(use, derived.movement(use.actor).total),
        refusal=turn.needs(LESSER),
        cost=COSTS[LESSER],
        group=ON_YOUR_TURN,
        timing="round",
        place="usual",
        key="m",
    ),
    Action(
        name="dodge",
        label=msg("Dodge"),
        help=msg("An Agility test replaces your Defense until your next turn, even if it is worse."),
        perform=_dodge,
        fields=lambda use: [
            *(replace(field, section=msg("Move as you dodge")) for field in _move_fields(use, 0)),
            *GM_MODIFIERS,
        ],
        refusal=turn.needs(GREATER),
        preview=lambda use: _dodge_pool(use).preview(),
        cost=COSTS[GREATER],
        group=ON_YOUR_TURN,
        timing="round",
        place="usual",
    ),
    Action(
        name="interact",
        label=msg("Interact"),
        help=msg("Draw a weapon, open a door, pick something up."),
        perform=_interact,
        fields=_interact_fields,
        refusal=turn.needs(LESSER),
        cost=COSTS[LESSER],
        group=ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="drop",
        label=msg("Drop a weapon"),
        help=msg("Free a hand. Interact readies the weapon again."),
        perform=_drop,
        fields=_drop_fields,
        refusal=off_turn,
        offered=lambda use: bool(use.actor.held),
        cost=COSTS[FREE],
        group=ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="pass",
        label=msg("Pass"),
        help=msg("Wait and watch, for +2B on your next test."),
        perform=_pass,
        refusal=turn.needs(GREATER),
        cost=COSTS[GREATER],
        group=ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="catch-breath",
        label=msg("Catch Your Breath"),
        help=msg("An Endurance test: each degree removes a point of damage."),
        perform=_catch_breath,
        fields=lambda use: GM_MODIFIERS,
        refusal=turn.needs(GREATER),
        preview=lambda use: _breath_pool(use).preview(0),
        cost=COSTS[GREATER],
        group=ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="use-ability",
        label=msg("Use Ability"),
        help=msg("Anything else: any test, at any cost."),
        perform=_use_ability,
        fields=_use_ability_fields,
        refusal=off_turn,
        preview=_test_preview,
        cost=msg("Varies"),
        group=ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="test",
        label=msg("Test"),
        help=msg("Test an ability without using an action, openly or in secret."),
        perform=_test,
        timing="aside",
        fields=_test_fields,
        preview=_test_preview,
        place="tool",
        key="t",
    ),
]
