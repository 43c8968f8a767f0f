"""The actions that set something up: aiming, waiting, advantages and stunts."""

from functools import partial

from msgspec.structs import replace

from rules.core.basics.errors import Refused
from rules.core.basics.messages import Msg, Value, joined, msg
from rules.core.common import usual_actions
from rules.core.common.table_talk import SECRET, secret_readers
from rules.core.game import pickers
from rules.core.game.actions import Action
from rules.core.model.fields import Field, Option, choice_field
from rules.core.rolls.tally import Tally
from rules.termite.attacks import waiting
from rules.termite.equipment import gear
from rules.termite.model import terms
from rules.termite.model.character import Character, CombatScene, CombatUse, Wait
from rules.termite.movement import reach
from rules.termite.rolls import scores, tests
from rules.termite.round import turn

_ADVANTAGE, _TO_ADVANTAGE, _MOST_EVALUATED = msg("advantage"), 12, 3
_NOTE = Field("note", msg("What for"), "text", high=200)


def _focus(kind: str, scene: CombatScene) -> None:
    actor, target = scene.actor, scene.target
    most = gear.held(scene.fight, actor).accuracy if kind == "aim" else _MOST_EVALUATED
    before = actor.focus[2] if actor.focus and actor.focus[:2] == (kind, target.id) else 0
    actor.focus = kind, target.id, min(most, before + 1)
    scene.tell(msg("{who} watches {target}, for +{n} Attack.", who=actor.who, target=target.who, n=actor.focus[2]))


def _engaged(use: CombatUse) -> Msg | None:
    near = reach.foes_on(use.fight, use.actor)
    return msg("{who} is engaged, and has no time for that.", who=use.actor.who) if near else None


def _shoots(use: CombatUse) -> bool:
    return turn.physical(use) and gear.held(use.fight, use.actor).missile


def _wait_fields(use: CombatUse) -> list[Field]:
    triggers: dict[str, Value] = {
        "attack": msg("They attack"),
        "move": msg("They move"),
        "other": msg("Something else, when the GM says"),
    }
    return [
        turn.whom(use),
        choice_field("trigger", msg("When"), triggers),
        Field("strikes", msg("Then attack them"), "flag", True),
        _NOTE,
    ]


def _wait(scene: CombatScene) -> None:
    actor = scene.actor
    actor.wait = Wait(
        watched=scene.target.id,
        trigger=scene.text("trigger"),
        note=scene.text("note"),
        strikes=scene.flag("strikes"),
        steps=actor.steps,
    )
    scene.tell(msg("{who} waits for {target}.", who=actor.who, target=scene.target.who), sums=[scene.text("note")])


def _waiters(use: CombatUse) -> list[Character]:
    return [other for other in use.seen() if other.wait and other.standing]


def _trigger(scene: CombatScene) -> None:
    scene.own_dice_for_all = True
    waiter = scene.target
    wait, other = waiter.wait, scene.fight.get(waiter.wait.watched) if waiter.wait else None
    if not (wait and other and waiter.standing):
        raise Refused(msg("That would change nothing for {who} now.", who=waiter.who))
    unseen = waiter.hidden
    first = waiting.reacts_first(scene, waiter, wait, other)
    scene.tell(
        msg("{who} acts just before it.", who=waiter.who) if first else msg("{who} acts just after it.", who=waiter.who)
    )
    waiting.act(scene, waiter, wait, other, unseen=unseen)


def _rating_fields(use: CombatUse, prefix: str = "", section: Value | None = None) -> list[Field]:
    own = dict.fromkeys(name for it in (use.seen() if prefix else [use.actor]) for name in it.sheet.skills)
    skills = [Option("", msg("None")), *terms.options(own | dict.fromkeys(("Movement", "Level", *terms.SKILLS)))]
    return [
        Field(
            f"{prefix}attribute",
            msg("Attribute"),
            "choice",
            "Agility",
            terms.options(terms.ATTRIBUTES),
            section=section,
        ),
        Field(f"{prefix}skill", msg("Skill"), "choice", "", skills, section=section),
    ]


def _rating(scene: CombatScene, who: Character, prefix: str = "", against: Character | None = None) -> Tally:
    skill = scene.text(f"{prefix}skill")
    total = scores.skill_rating(scene.fight, who, scene.text(f"{prefix}attribute"), skill)
    return total.add(msg("cover"), -against.cover if against and skill in scores.OF_THE_EYES else 0)


def _advantage_fields(use: CombatUse) -> list[Field]:
    gains: dict[str, Value] = {
        "attack": msg("Attack"),
        "defence": msg("Defence"),
        "movement": terms.name_of("Movement"),
    }
    return [
        *_rating_fields(use),
        choice_field("gain", msg("+2 to"), gains),
        turn.whom(use, label=msg("Or give it to"), required=False),
        _NOTE,
    ]


def _advantage(scene: CombatScene) -> None:
    title, resistance = (
        joined([msg("Create an advantage"), scene.text("note")], " · "),
        Tally(msg("difficulty"), _TO_ADVANTAGE),
    )
    total = _rating(scene, scene.actor).add(msg("steps"), -scene.actor.steps)
    if tests.check(scene, scene.actor, "test", title, total, resistance).successes:
        bearer = scene.fight.get(scene.text("target")) or scene.actor
        kind = f"advantage {scene.actor.id} {scene.text('gain')}"  # so that it replaces no other helper's
        scores.until_turn(scene, bearer, kind, _ADVANTAGE, end=True).modifiers = {scene.text("gain"): 2}
        scene.tell(msg("{who} has an advantage.", who=bearer.who))


def _stunt_fields(use: CombatUse) -> list[Field]:
    attributes = terms.options(("Attack", "Agility", "Physical"))
    return [
        _NOTE,
        Field("attribute", msg("Attribute"), "choice", "Attack", attributes),
        Field("difficulty", msg("Difficulty"), "number", 10),
    ]


def _stunt(scene: CombatScene) -> None:
    actor, weapon = scene.actor, gear.held(scene.fight, scene.actor)
    total = (
        scores.skill_rating(scene.fight, actor, scene.text("attribute"))
        .add(weapon.name, scores.weapon_skill(actor, weapon))
        .add(msg("steps"), -actor.steps)
    )
    tests.check(
        scene,
        actor,
        "test",
        joined([msg("Stunt"), scene.text("note")], " · "),
        total,
        Tally(msg("difficulty"), scene.number("difficulty")),
    )


def _test_fields(use: CombatUse) -> list[Field]:
    contested = msg("A contest")
    rival = replace(pickers.optional(turn.others(use), msg("Against"), msg("Nobody"), section=contested), gm=True)
    resisted = Field("difficulty", msg("Resisted by"), "number")
    return [
        *_rating_fields(use),
        resisted,
        _NOTE,
        SECRET,
        rival,
        *(_rating_fields(use, "their_", contested) if use.seat.gm else []),
    ]


def _test(scene: CombatScene) -> None:
    actor, title = scene.actor, scene.text("note") or terms.name_of(scene.text("skill") or scene.text("attribute"))
    if scene.given("target"):
        rival = scene.target
        tests.wins(
            scene, title, (actor, _rating(scene, actor, "", rival)), (rival, _rating(scene, rival, "their_", actor))
        )
    else:
        resistance = Tally(msg("difficulty"), scene.number("difficulty")) if scene.given("difficulty") else None
        tests.check(
            scene,
            actor,
            "test",
            title,
            _rating(scene, actor),
            resistance,
            secret_to=secret_readers(scene) if scene.flag("secret") else None,
        )


def _reroll_fields(use: CombatUse) -> list[Field]:
    """The latest failure is the likely one, and a death check that was passed the least."""
    marks = [mark for mark in use.marks if mark.who == use.actor.id]
    own = [Option(mark.id, mark.label, () if place else ("last",)) for place, mark in enumerate(marks)]
    likeliest = [*filter(tests.failed, marks), *(mark for mark in marks if mark.purpose != "death"), *marks]
    return [Field("test", msg("Roll"), "choice", likeliest[0].id if marks else None, own, required=True)]


def _cannot_reroll(use: CombatUse) -> Msg | None:
    if not use.actor.determination:
        return msg("{who} has no Determination left.", who=use.actor.who)
    rolled = not use.on_page or any(mark.who == use.actor.id for mark in use.marks)  # only a form knows the marks
    return None if rolled else msg("{who} has no roll to throw again.", who=use.actor.who)


def _reroll(scene: CombatScene) -> None:
    scene.actor.determination_spent += 1
    scene.actor.rerolls.append(scene.text("test"))


ACTIONS = [
    turn.action(
        "aim",
        msg("Aim"),
        msg("+1 Attack for each action, up to the weapon's accuracy."),
        partial(_focus, "aim"),
        when=_shoots,
        keeps_focus=True,
        fields=lambda use: [turn.whom(use)],
        place="usual",
    ),
    turn.action(
        "evaluate",
        msg("Evaluate"),
        msg("+1 Attack for each action, up to 3, unless you are attacked first."),
        partial(_focus, "evaluate"),
        when=lambda use: turn.physical(use) and not _shoots(use),
        unless=_engaged,
        keeps_focus=True,
        fields=lambda use: [turn.whom(use)],
    ),
    turn.action(
        "wait",
        msg("Wait"),
        msg("Act when someone does something. A Reaction roll puts you first."),
        _wait,
        keeps_focus=True,
        fields=_wait_fields,
    ),
    turn.action(
        "advantage",
        msg("Create an advantage"),
        msg("A roll resisted by 12 gives +2 on the next action."),
        _advantage,
        fields=_advantage_fields,
        rolls=True,
    ),
    turn.action(
        "stunt",
        msg("Stunt"),
        msg("An attribute and your weapon skill, against the GM's difficulty."),
        _stunt,
        when=turn.physical,
        fields=_stunt_fields,
        rolls=True,
    ),
    Action(
        name="trigger",
        label=msg("Trigger a Wait"),
        help=msg("What they waited for is happening."),
        perform=_trigger,
        by="gm",
        fields=lambda use: [pickers.one(_waiters(use))],
        offered=lambda use: bool(_waiters(use)),
        timing="round",
        place="usual",
        rolls=True,
    ),
    usual_actions.test(
        label=msg("Test"),
        help=msg("A simple, resisted or contested roll."),
        perform=_test,
        fields=_test_fields,
        rolls=True,
    ),
    Action(
        name="reroll",
        label=msg("Spend Determination"),
        help=msg("A point throws one of your latest rolls again."),
        perform=_reroll,
        fields=_reroll_fields,
        refusal=_cannot_reroll,
        offered=lambda use: bool(use.actor.determination),
        amends="test",
        place="resort",
    ),
]
