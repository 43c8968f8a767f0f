"""Aim, Assist, Dodge, Pass, Catch Your Breath and Use Ability."""

from msgspec.structs import replace

from rules.core.basics import limits
from rules.core.basics.errors import Refused
from rules.core.basics.messages import Value, joined, msg, signed
from rules.core.common import usual_actions
from rules.core.common.table_talk import SECRET, secret_readers
from rules.core.game import pickers
from rules.core.game.actions import Preview
from rules.core.model.fields import Field, Option, named
from rules.core.space import positions
from rules.sifrp.attacks import closing, forms
from rules.sifrp.harm.injuries import health_change
from rules.sifrp.model import conditions, derived, hands
from rules.sifrp.model.abilities import ABILITIES, SPECIALTIES
from rules.sifrp.model.character import Character, CombatScene, CombatUse
from rules.sifrp.model.options import distance_label
from rules.sifrp.movement import moves
from rules.sifrp.rolls import tests
from rules.sifrp.rolls.pools import DEGREES, GM_MODIFIERS, Pool
from rules.sifrp.round import turn
from rules.sifrp.round.turn import COSTS, FREE, GREATER, LESSER
from rules.sifrp.space import gaps, reach
from rules.sifrp.space.gaps import Gap

_COST_NAMES = {"lesser": LESSER, "greater": GREATER, "free": FREE}
_EVERY_ABILITY = [named(name) for name in ABILITIES.values()]


def _aim(scene: CombatScene) -> None:
    conditions.impose(scene, scene.actor, "aim")
    scene.tell(msg("{who} aims, for +1B on their next attack.", who=scene.actor.who))


def _assist_fields(use: CombatUse) -> list[Field]:
    allies = pickers.allies(use)
    return [
        pickers.one(allies, msg("Ally"), allies[0].id if len(allies) == 1 or (allies and use.on_page) else None),
        Field("ability", msg("Ability"), "choice", "Fighting", _EVERY_ABILITY),
    ]


def _way_to_help(use: CombatUse) -> tuple[Character, Gap]:
    """A helper stands beside the ally, and for Fighting beside a foe whom the ally can strike."""
    fight, actor, ally = use.fight, use.actor, use.target
    foes = [it for it in use.seen() if it.standing and not it.hidden and reach.threatens(fight, ally, it)]
    nearest = min(foes, key=lambda foe: positions.distance(fight, actor, foe) or 0, default=None)
    if nearest and use.text("ability") == "Fighting":
        gap = closing.arms_length(use, nearest, LESSER)
        if gap.length or gap.problem:
            return nearest, gap
    return ally, closing.arms_length(use, ally, LESSER)


def _assist_preview(use: CombatUse) -> Preview:
    gap = _way_to_help(use)[1] if use.given("target") else Gap(0)
    return Preview(tally=forms.move_note(use, gap), warning=gap.problem)


def _assist(scene: CombatScene) -> None:
    actor, ally, ability = scene.actor, scene.target, scene.text("ability")
    if ally is actor or not ally.standing:
        raise Refused(msg("Choose someone else who is still fighting."))
    attacking = ability in ("Fighting", "Marksmanship")
    if not closing.go_to(scene, *_way_to_help(scene), LESSER, turn.has_attacked(scene) if attacking else None):
        return
    actor.attacked |= attacking
    bonus = max(1, actor.rank(ability) // 2)
    ally.effects = [it for it in ally.effects if (it.kind, it.whose, it.subject) != ("assisted", actor.id, ability)]
    conditions.impose(scene, ally, "assisted", {"modifier": bonus}, subject=ability, holder=actor)
    gain = msg("{bonus} on their next {ability} test", bonus=signed(bonus), ability=ABILITIES[ability])
    scene.tell(msg("{who} assists {target}.", who=actor.who, target=ally.who), sums=[actor.veil(gain)])


def _dodge_fields(use: CombatUse) -> list[Field]:
    moving = [
        Field("distance", distance_label(use.fight), "number", 0),
        moves.toward_field(use),
        *moves.to_field(use),
    ]
    return [*(replace(field, section=msg("Move as you dodge")) for field in moving), *GM_MODIFIERS]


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
    fight, actor, pool = scene.fight, scene.actor, _dodge_pool(scene)
    most = gaps.pace(fight, actor, derived.movement(actor).total // 2, [scene.text("to")])
    length = scene.number("distance") or (max(1, most) if scene.given("to") else 0)
    scene.forbid((moves.cannot_move(scene) or moves.too_far(fight, actor, length, most)) if length else None)
    result = pool.roll(scene, "dodge", msg("Dodge"))
    conditions.impose(scene, actor, "dodge", {"dodge": result.total})
    defense = derived.defense(fight, actor)
    pool.tell(
        scene,
        msg("{who} dodges", who=actor.who),
        result,
        sums=[actor.veil(defense.as_sum())],
        verdict=actor.veil(msg("Defense {n} until their next turn", n=defense.total)),
    )
    if length:
        moves.walk(scene, length)


def _pass(scene: CombatScene) -> None:
    conditions.impose(scene, scene.actor, "pass")
    scene.tell(msg("{who} passes, for +2B on their next test.", who=scene.actor.who))


def _breath_pool(use: CombatUse) -> Pool:
    return Pool(use.fight, use.actor, "Endurance").with_gm_modifiers(use)


def catch_breath(scene: CombatScene, pool: Pool, kind: str = "") -> None:
    actor = pool.character
    result = pool.roll(scene, "catch-breath", msg("Catch Your Breath"))
    before, degrees = derived.health(actor), result.degrees(0)
    actor.heal(degrees)
    pool.tell(
        scene,
        msg("{who} catches their breath", who=actor.who),
        result,
        against=tests.fixed(0).words,
        sums=[health_change(actor, before)],
        verdict=DEGREES[degrees],
        kind=kind,
    )


def _test_fields(use: CombatUse) -> list[Field]:
    ability = Field("ability", msg("Ability"), "choice", "Awareness", _EVERY_ABILITY)
    specialties = [Option("", msg("None")), *map(named, SPECIALTIES[use.peek(ability)].values())]
    fields = [ability, Field("specialty", msg("Specialty"), "choice", "", specialties)]
    if use.actor.witnesses and use.peek(ability) in ("Persuasion", "Status"):
        label = msg("With a witness of your dishonor: {names}", names=joined(use.actor.witnesses))
        fields.append(Field("witness", label, "flag", True))
    return [
        *fields,
        Field("difficulty", msg("Difficulty"), "number", high=99, hint=msg("6 Routine, 9 Challenging, 12 Formidable")),
        Field("note", msg("What for"), "text", high=2 * limits.NAME),
        SECRET,
        *GM_MODIFIERS,
    ]


def _test_pool(use: CombatUse) -> Pool:
    pool = Pool(use.fight, use.actor, use.text("ability"), use.text("specialty"))
    return pool.add(msg("dishonor"), -use.flag("witness"), "D").with_gm_modifiers(use)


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
        against, verdict = tests.fixed(scene.number("difficulty")).words, result.verdict(scene.number("difficulty"))
    text = joined([msg("{who} tests {ability}", who=scene.actor.who, ability=ability), scene.text("note")], " · ")
    pool.tell(
        scene, text, result, against=against, verdict=verdict, secret_to=secret_readers(scene) if secret else None
    )


def _use_ability_fields(use: CombatUse) -> list[Field]:
    costs = [Option(name, COSTS[cost]) for name, cost in _COST_NAMES.items()]
    return [Field("cost", msg("Cost"), "choice", "lesser", costs), *_test_fields(use)]


def _use_ability(scene: CombatScene) -> None:
    turn.pay(scene, _COST_NAMES[scene.text("cost")])
    _test(scene)


ACTIONS = [
    turn.action(
        "dodge",
        msg("Dodge"),
        msg("An Agility test replaces your Defense until your next turn, even if it is worse."),
        _dodge,
        GREATER,
        fields=_dodge_fields,
        preview=lambda use: _dodge_pool(use).preview(),
        place="usual",
    ),
    turn.action(
        "aim",
        msg("Aim"),
        msg("+1B on your next attack, up to the end of your next turn."),
        _aim,
        LESSER,
        option="advanced_actions",
        unless=lambda use: (
            msg("{who} is already aiming.", who=use.actor.who) if conditions.has(use.actor, "aim") else None
        ),
    ),
    turn.action(
        "assist",
        msg("Assist"),
        msg("Add half your rank to an adjacent ally's next test. Helping an attack uses up your own."),
        _assist,
        LESSER,
        varies=True,
        fields=_assist_fields,
        preview=_assist_preview,
    ),
    turn.action("pass", msg("Pass"), msg("Wait and watch, for +2B on your next test."), _pass, GREATER),
    turn.action(
        "catch-breath",
        msg("Catch Your Breath"),
        msg("An Endurance test: each degree removes a point of damage."),
        lambda scene: catch_breath(scene, _breath_pool(scene)),
        GREATER,
        fields=lambda use: GM_MODIFIERS,
        preview=lambda use: _breath_pool(use).preview(0),
    ),
    turn.action(
        "use-ability",
        msg("Use Ability"),
        msg("Anything else: any test, at any cost."),
        _use_ability,
        FREE,
        varies=True,
        fields=_use_ability_fields,
        preview=_test_preview,
        cost_label=turn.VARIES,
    ),
    usual_actions.test(
        label=msg("Test"),
        help=msg("Test an ability without using an action, openly or in secret."),
        perform=_test,
        fields=_test_fields,
        preview=_test_preview,
    ),
]
