"""Putting a turn off, and taking it later."""

from rules.core import Field, Msg, Refused, TurnGame, msg, off_turn
from rules.core.game import pickers
from rules.core.game.actions import Action, Preview, not_running
from rules.core.game.guards import refuse
from rules.sifrp.model.character import Character, CombatScene, CombatUse
from rules.sifrp.rolls import tests
from rules.sifrp.rolls.pools import Pool
from rules.sifrp.round import turn


def _yet_to_act(use: CombatUse) -> list[Character]:
    return [
        other for other in use.seen() if other.standing and not (other.acted or other.delaying or other is use.actor)
    ]


def _cannot_delay(use: CombatUse) -> Msg | None:
    if reason := off_turn(use):
        return reason
    if use.actor.under_way:
        return msg("{who} has already begun to act.", who=use.actor.who)
    return None if _yet_to_act(use) else msg("Everyone else has acted or is waiting, so there is nobody to wait for.")


def _delay_fields(use: CombatUse) -> list[Field]:
    shown = use.fight.turn_for(use.seat).who  # who has in truth acted, if a hidden turn is under way
    later = [other for other in _yet_to_act(use) if other.id != shown]
    return [pickers.optional(later, msg("Act after"), msg("Decide later"), name="after")]


def _delay(scene: CombatScene) -> None:
    actor, after = scene.actor, scene.fight.get(scene.text("after"))
    if after and after not in _yet_to_act(scene):
        raise Refused(msg("{who} has no turn coming this round.", who=after.who))
    if actor.acted or scene.fight.phase != "running":
        raise Refused(msg("{who} has no turn coming this round.", who=actor.who))
    actor.delaying, actor.acts_after = True, after.id if after else None
    scene.tell(msg("{who} delays.", who=actor.who))
    if scene.fight.acting is actor:
        _turns(scene).next_turn(scene)


def _cannot_step_in(use: CombatUse) -> Msg | None:
    if not (use.actor.delaying and use.actor.standing):
        return msg("{who} is not delaying.", who=use.actor.who)
    if use.actor.under_way:
        return msg("{who} was interrupted, and goes on when this turn is over.", who=use.actor.who)
    return not_running(use)


def _step_in(scene: CombatScene) -> None:
    actor, acting = scene.actor, scene.fight.acting
    refuse(_cannot_step_in(scene))
    if not acting or not (acting.under_way or scene.flag("afterwards")):
        scene.tell(msg("{who} steps in.", who=actor.who))
        _turns(scene).step_in(scene, actor)
    elif not scene.flag("afterwards") and _may_interrupt(scene, acting) and _outpaces(scene, actor, acting):
        scene.tell(msg("{who} interrupts {target}.", who=actor.who, target=acting.who))
        _turns(scene).interrupt(scene, actor)
    else:
        actor.acts_after = acting.id
        scene.tell(msg("{who} will act when this turn is over.", who=actor.who))


def _may_interrupt(use: CombatUse, acting: Character) -> bool:
    """One try for each turn, and none at a turn that cannot be seen."""
    return bool(use.fight.options["interrupts"]) and not acting.hidden and use.actor.acts_after != acting.id


def _step_in_preview(use: CombatUse) -> Preview:
    acting = use.fight.acting
    rolls = acting and acting.under_way and not use.flag("afterwards") and _may_interrupt(use, acting)
    return Pool(use.fight, use.actor, "Agility", "Quickness").preview() if rolls else Preview()


def _outpaces(scene: CombatScene, actor: Character, acting: Character) -> bool:
    mine, theirs = (Pool(scene.fight, rival, "Agility", "Quickness") for rival in (actor, acting))
    return tests.opposed(scene, "interrupt", msg("Interrupting"), mine, theirs)


def _turns(scene: CombatScene) -> TurnGame[Character]:
    assert isinstance(scene.game, TurnGame)
    return scene.game


ACTIONS = [
    Action(
        name="delay",
        label=msg("Delay"),
        help=msg("Take your turn later this round, between two others."),
        perform=_delay,
        fields=_delay_fields,
        refusal=_cannot_delay,
        cost=turn.COSTS[turn.FREE],
        group=turn.ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="step-in",
        label=msg("Step in"),
        help=msg("Act now, or as soon as the turn under way is over."),
        perform=_step_in,
        preview=_step_in_preview,
        refusal=_cannot_step_in,
        offered=lambda use: use.actor.delaying and not use.actor.under_way,
        timing="round",
        fields=lambda use: [Field("afterwards", msg("Let the present turn go first"), "flag", False)],
        place="reaction",
    ),
]
