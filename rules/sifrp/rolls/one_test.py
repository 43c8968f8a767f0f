"""Changing one test: the next, or one that has just been rolled and is then worked out again with the same dice."""

from collections.abc import Callable

from rules.core import Field, Option, Value, effects, joined, msg
from rules.core.model.pending import Mark
from rules.sifrp.model import conditions
from rules.sifrp.model.abilities import ABILITIES
from rules.sifrp.model.character import Character, CombatScene, CombatUse

FIELD, NEXT = "test", "next"
_BEFORE_THE_FIGHT = (msg("Initiative"), msg("Initiative: breaking a tie"), msg("Stealth"))


def mark_options(use: CombatUse, wanted: Callable[[Mark], bool]) -> list[Option]:
    """A script can call the newest of them "last"."""
    marks = [(mark, use.fight.get(mark.who)) for mark in use.marks if wanted(mark)]
    return [
        Option(mark.id, joined([who.name, mark.label], ": "), () if place else ("last",))
        for place, (mark, who) in enumerate(marks)
        if who
    ]


def _just_tested(use: CombatUse) -> list[Mark]:
    """Newest first. The rolls that open a fight are seldom what a point is for."""
    return [mark for mark in use.marks if mark.purpose in ABILITIES and mark.label not in _BEFORE_THE_FIGHT]


def _foes_tests(use: CombatUse) -> list[Mark]:
    return [mark for mark in _just_tested(use) if (who := use.fight.get(mark.who)) and who.side != use.actor.side]


def under_attack(use: CombatUse) -> bool:
    """Whether the test of the moment is a foe's. On their own turn, the actor is about to make one."""
    newest = _just_tested(use)[:1]
    return bool(newest) and newest == _foes_tests(use)[:1] and use.fight.turn_for(use.seat).who != use.actor.id


def _likely(use: CombatUse, options: list[Option], marks: list[Mark], otherwise: str) -> str:
    """A page starts from the test just rolled."""
    offered = {option.value for option in options}
    return next((mark.id for mark in marks if use.on_page and mark.id in offered), otherwise)


def _can_take(mark: Mark, modifiers: dict[str, int]) -> bool:
    return not mark.dice_fixed or modifiers.keys() <= {"modifier", "succeeds", "second_chance"}


def own_field(use: CombatUse, modifiers: dict[str, int], ability: str = "") -> Field:
    abilities = [ability] if ability else ABILITIES
    made = mark_options(
        use, lambda mark: mark.who == use.actor.id and mark.purpose in abilities and _can_take(mark, modifiers)
    )
    return Field(
        FIELD,
        msg("On"),
        "choice",
        _likely(use, made, _just_tested(use), NEXT),
        [Option(NEXT, msg("Your next test")), *made],
    )


def others_field(use: CombatUse, modifiers: dict[str, int]) -> Field:
    made = mark_options(
        use, lambda mark: mark.who != use.actor.id and mark.purpose in ABILITIES and _can_take(mark, modifiers)
    )
    choices = [*made, Option(NEXT, msg("Someone's next test"))]
    return Field(FIELD, msg("On"), "choice", _likely(use, made, _foes_tests(use), choices[0].value), choices)


def named_mark(scene: CombatUse) -> str:
    return "" if scene.text(FIELD) == NEXT else scene.text(FIELD)


def already_has(scene: CombatScene, kind: str, label: Value | None = None) -> bool:
    """Whether the actor's test already has such a change."""
    mark = named_mark(scene)
    return any(
        effect.kind == kind and label in (None, effect.label) and (effect.subject in ("", mark, *ABILITIES))
        for effect in scene.actor.effects
    )


def change(
    scene: CombatScene, tester: Character, kind: str, label: Value, modifiers: dict[str, int], ability: str = ""
) -> None:
    """A change to a marked test is borne by whoever made it, and lapses if that test never comes again."""
    if mark := named_mark(scene):
        effects.for_rounds(
            scene.fight, conditions.impose(scene, scene.actor, kind, modifiers, label=label, subject=mark)
        )
    else:
        conditions.impose(scene, tester, kind, modifiers, label=label, subject=ability)
