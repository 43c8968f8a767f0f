"""Actions that every game has."""

from typing import Any

from rules.core.common import corrections, fights, maps, pausing, roster, table_talk
from rules.core.game.actions import Action

ACTIONS: list[Action[Any]] = [
    *table_talk.ACTIONS,
    *corrections.ACTIONS,
    *roster.ACTIONS,
    *fights.ACTIONS,
    *pausing.ACTIONS,
    *maps.ACTIONS,
]
