"""The list of games."""

from typing import Any

from rules.core.game import Game
from rules.gods_and_monsters.game import GodsAndMonsters
from rules.sifrp.game import Sifrp

_ALL: list[Game[Any]] = [Sifrp(), GodsAndMonsters()]
GAMES = {game.id: game for game in _ALL}
