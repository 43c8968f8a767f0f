"""The list of games."""

from typing import Any

from rules.core.game import Game
from rules.sifrp.game import Sifrp

_ALL: list[Game[Any]] = [Sifrp()]
GAMES = {game.id: game for game in _ALL}
