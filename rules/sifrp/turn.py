"""Greater, Lesser and free actions, and delaying."""

from collections.abc import Callable

from rules.core.actions import Action, not_running
from rules.core.errors import Refused
from rules.core.fields import Field, options_of
from rules.core.messages import Msg, Value, joined, msg, nmsg
from rules.core.turns import TurnGame, off_turn
from rules.sifrp.character import Character, CombatScene, CombatUse

FREE, LESSER, GREATER = 0, 1, 2
COSTS = {FREE: msg("Free action"), LESSER: msg("Lesser action"), GREATER: msg("Greater action")}
ON_YOUR_TURN = msg("On your turn")


def begin(character: Character) -> None:
    character.lesser_actions, character.attacked = 2, False


def budget(character: Character) -> Value:
    if character.lesser_actions == 2:
        return msg("2 lesser actions, or 1 greater")
    left = nmsg("{n} lesser action left", "{n} lesser actions left", character.lesser_actions)
    return joined([left, msg("has attacked") if character.attacked else ""], " · ")


def too_costly(character: Character, cost: int) -> Msg | None:
    if character.lesser_actions >= cost:
        return None
    if character.lesser_actions:
        return msg("That takes the whole turn, and {who} has already used a lesser action.", who=character.who)
    return msg("{who} has no action left.", who=character.who)


def needs(cost: int) -> Callable[[CombatUse], Msg | None]:
    return lambda use: off_turn(use) or too_costly(use.actor, cost)


def spend(character: Character, cost: int) -> None:
    character.lesser_actions = max(0, character.lesser_actions - cost)


def _yet_to_act(use: CombatUse) -> list[Character]:
    return [
        other for other in use.seen() if other.standing and not (other.acted or other.delaying or other is use.actor)
    ]


def _cannot_delay(use: CombatUse) -> Msg | None:
    if reason := off_turn(use):
        return reason
    if use.actor.lesser_actions < 2:
        return msg("{who} has already begun to act.", who=use.actor.who)
    return None if _yet_to_act(use) else msg("Everyone else has acted or is waiting, so there is nobody to wait for.")


def _delay_fields(use: CombatUse) -> list[Field]:
    later = options_of(_yet_to_act(use))
    return [Field("after", msg("Act after"), "combatant", None, later, hint=msg("Decide later"))]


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
    if use.actor.delaying and use.actor.standing:
        return not_running(use)
    return msg("{who} is not delaying.", who=use.actor.who)


def _step_in(scene: CombatScene) -> None:
    """A turn that has begun is never interrupted."""
    actor, acting = scene.actor, scene.fight.acting
    if reason := _cannot_step_in(scene):
        raise Refused(reason)
    if acting and (acting.lesser_actions < 2 or scene.flag("afterwards")):
        actor.acts_after = acting.id
        scene.tell(msg("{who} will act when this turn is over.", who=actor.who))
    else:
        scene.tell(msg("{who} steps in.", who=actor.who))
        _turns(scene).step_in(scene, actor)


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
        cost=COSTS[FREE],
        group=ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="step-in",
        label=msg("Step in"),
        help=msg("Act now, or as soon as the turn under way is over."),
        perform=_step_in,
        refusal=_cannot_step_in,
        offered=lambda use: use.actor.delaying,
        timing="round",
        fields=lambda use: [Field("afterwards", msg("Let the present turn go first"), "flag", False)],
        place="reaction",
    ),
]
