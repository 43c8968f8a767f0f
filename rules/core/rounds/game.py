"""Where a game's own rules and the actions that every game has are put together."""

from rules.core.common import ACTIONS
from rules.core.game.ruleset import Ruleset
from rules.core.model.fight import C


class Game(Ruleset[C]):
    common_actions = ACTIONS
