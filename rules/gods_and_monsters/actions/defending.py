"""Defending, and giving up the round."""

from rules.core import Effect, effects, msg
from rules.core.game.actions import Action, not_running
from rules.core.game.guards import refuse
from rules.gods_and_monsters.model import budget
from rules.gods_and_monsters.model.character import CombatScene, figure


def _done(scene: CombatScene) -> None:
    refuse(not_running(scene))
    scene.actor.acted = True


def _defend(scene: CombatScene) -> None:
    actor = scene.actor
    budget.use_action(actor)
    actor.acted = True
    bonus = {"defense": figure(scene.fight, "defending")}
    effect = Effect(id=scene.new_id(), label=msg("defending"), kind="defending", moment="round-end", modifiers=bonus)
    effects.add(actor, effect)
    scene.tell(msg("{who} only defends.", who=actor.who))


ACTIONS = [
    budget.action(
        name="defend",
        label=msg("Defend"),
        help=msg("Make no attack, for a better defense in this round."),
        perform=_defend,
        refusal=budget.cannot_defend,
        place="usual",
    ),
    Action(
        name="end-turn",
        label=msg("Done for this round"),
        help=msg("Give up what is left of the round."),
        perform=_done,
        timing="round",
        place="none",
    ),
]
