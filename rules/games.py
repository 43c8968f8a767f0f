"""The list of games."""

from typing import Any

from rules.core.game.ruleset import Ruleset
from rules.gods_and_monsters.game import GodsAndMonsters
from rules.sifrp.game import Sifrp
from rules.termite.game import Termite
from rules.world_of_empire.game import WorldOfEmpire

_ALL: list[Ruleset[Any]] = [Sifrp(), GodsAndMonsters(), WorldOfEmpire(), Termite()]
GAMES = {game.id: game for game in _ALL}
