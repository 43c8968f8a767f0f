"""Keeping out of the fight, and leaving it."""

from rules.core import msg
from rules.gods_and_monsters.model import budget
from rules.gods_and_monsters.model.character import CombatScene
from rules.gods_and_monsters.movement import moving
from rules.gods_and_monsters.movement.moving import close_opponents


def _keep_away(scene: CombatScene) -> None:
    actor = scene.actor
    if close_opponents(scene.fight, actor):
        scene.forbid(msg("{who} must move out of close combat first.", who=actor.who))
    budget.use_action(actor)
    actor.now.away = True
    scene.tell(msg("{who} keeps out of the fight.", who=actor.who))


def _flee(scene: CombatScene) -> None:
    """They can still be attacked in this round."""
    scene.actor.now.fleeing = True
    budget.use_action(scene.actor)
    scene.tell(msg("{who} flees.", who=scene.actor.who))


ACTIONS = [
    budget.action(
        name="keep-away",
        label=msg("Keep out of the fight"),
        help=msg("Two such rounds in a row end surprise."),
        perform=_keep_away,
        offered=lambda use: use.actor.surprised,
    ),
    budget.action(
        name="flee",
        label=msg("Flee"),
        help=msg("Leave the fight as this round ends."),
        perform=_flee,
        refusal=lambda use: budget.cannot_act(use) or moving.cannot_move(use),
    ),
]
