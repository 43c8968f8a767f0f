"""Attacks on several targets that only a benefit allows: Double Shot, Triple Shot and the pole-arm's sweep."""

from functools import partial

from rules.core import Action, Field, Msg, Preview, msg, positions
from rules.sifrp.attacks import closing, forms, striking
from rules.sifrp.attacks.lining_up import Attack
from rules.sifrp.benefits.calling_on import lacks
from rules.sifrp.harm import defeat
from rules.sifrp.model import conditions
from rules.sifrp.model.character import Character, CombatScene, CombatUse
from rules.sifrp.round import turn

_SHOTS = {2: msg("Double Shot"), 3: msg("Triple Shot")}
_SWEEP = msg("Sweep")


def _fields(use: CombatUse) -> list[Field]:
    choice = forms.weapon_field(use)
    weapon = use.actor.weapons[use.peek(choice)]
    return [
        forms.targets_field(use),
        choice,
        forms.distance_field(use, weapon),
        *forms.circumstance_fields(use, weapon),
    ]


def _shot(shots: int, use: CombatUse, target: Character | None) -> Attack:
    attack = forms.from_form(use, target)
    attack.pool.add(_SHOTS[shots], 1 - shots, "D")
    if attack.weapon.specialty != "Bows":
        attack.object_to(msg("That needs a bow."))
    if use.given("target") and len(use.targets) > shots:
        attack.object_to(msg("Choose {n} targets at most.", n=shots))
    others = [it for it in use.targets if it is not target] if target and positions.mapped(use.fight) else []
    if target and others and all(positions.distance(use.fight, target, it) for it in others):
        attack.object_to(msg("The targets must be adjacent to one another."))
    return attack


def _swing(use: CombatUse, target: Character | None) -> Attack:
    attack = forms.from_form(use, target)
    attack.pool.add(_SWEEP, -2 * (len(use.targets) if use.given("target") else 1))
    if attack.weapon.specialty != "Pole-Arms":
        attack.object_to(msg("That needs a pole-arm."))
    return attack


def _first(line_up: "partial[Attack]", use: CombatUse) -> Attack:
    """It bears any objection to the others."""
    targets: list[Character | None] = [*use.targets] if use.given("target") else [None]
    first, *others = (line_up(use, target) for target in targets)
    for attack in others:
        first.object_to(attack.problem)
        first.gap = first.gap._replace(problem=first.gap.problem or attack.gap.problem)
    return first


def _preview(line_up: "partial[Attack]", use: CombatUse) -> Preview:
    attack = _first(line_up, use)
    return forms.preview(use, attack, attack.defense() if attack.target else None)


def _opens(scene: CombatScene, line_up: "partial[Attack]") -> bool:
    """False if a counterattack puts an end to it."""
    closing.begin(scene, scene.targets)
    forms.commit(scene, _first(line_up, scene), turn.GREATER)
    return all(closing.engage(scene, line_up(scene, it), partial(line_up, scene, it)) for it in scene.targets)


def _loose(shots: int, scene: CombatScene) -> None:
    """With fewer targets than arrows, the first takes the rest."""
    targets = scene.targets
    overruled = _shot(shots, scene, targets[0]).problem
    if _opens(scene, partial(_shot, shots)):
        for target in [targets[0]] * (shots - len(targets)) + targets:
            attack = _shot(shots, scene, target)
            if scene.actor.standing and attack.problem in (None, overruled) and not defeat.beaten(target):
                striking.strike(scene, attack)


def _sweep(scene: CombatScene) -> None:
    if not _opens(scene, partial(_swing)):
        return
    swings = [_swing(scene, target) for target in scene.targets]
    result = striking.throw(scene, swings[0])
    for attack in swings:
        attack.pool, victim = swings[0].pool, attack.victim
        if striking.land(scene, attack, result).degrees and victim.standing and not victim.is_steed:
            conditions.knock_down(scene, victim)
            scene.tell(msg("{who} falls prone.", who=victim.who))


def _action(
    name: str, label: Msg, help: Msg, benefit: str, perform: "partial[None]", line_up: "partial[Attack]"
) -> Action[Character]:
    return turn.action(
        name,
        label,
        help,
        perform,
        turn.GREATER,
        varies=True,
        attack=True,
        only_if=lacks(benefit),
        fields=_fields,
        preview=partial(_preview, line_up),
        group=turn.ATTACKS,
    )


ACTIONS = [
    _action(
        "double-shot",
        _SHOTS[2],
        msg("Two arrows at −1D, at one target or adjacent ones."),
        "Double Shot",
        partial(_loose, 2),
        partial(_shot, 2),
    ),
    _action(
        "triple-shot",
        _SHOTS[3],
        msg("Three arrows at −2D, at one target or adjacent ones."),
        "Triple Shot",
        partial(_loose, 3),
        partial(_shot, 3),
    ),
    _action(
        "sweep",
        _SWEEP,
        msg("One swing at several, at −2 for each. Those hit take damage and fall."),
        "Pole-Arm Fighter I",
        partial(_sweep),
        partial(_swing),
    ),
]
