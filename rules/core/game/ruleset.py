"""All that the engine knows of a game. Nothing outside a game's package asks which game is running."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Self

from rules.core.basics.messages import Msg
from rules.core.game.actions import Action
from rules.core.game.extras import Battlefield, Bouts, Declaring, Extras
from rules.core.game.hooks import Corrections, Display, Round, Sheets, Tactics
from rules.core.game.options import Options, Preset
from rules.core.game.sheet_reader import SheetReader
from rules.core.game.stock import Stock
from rules.core.model.fields import Field
from rules.core.model.fight import C, Fight


class Ruleset(Sheets[C], Display[C], Corrections[C], Round[C], Tactics[C]):
    """A game's author subclasses `Game`, which is this with the actions that every game has."""

    id: str
    name: Msg
    combatant: type[C]
    version: int
    """Raised when a change of rules could alter how an open action goes on."""
    own_actions: Sequence[Action[C]]
    common_actions: Sequence[Action[C]]
    own_options: Sequence[Field] = ()

    # What only some games have.
    presets: Mapping[str, Preset] = {}
    more_samples: Mapping[str, Msg] = {}
    battlefield: Battlefield = Battlefield()
    declaring: Declaring = Declaring()
    extras: Extras = Extras()
    bouts: Bouts | None = None

    @cached_property
    def actions(self) -> dict[str, Action[C]]:
        return {action.name: action for action in (*self.own_actions, *self.common_actions)}

    @cached_property
    def options(self) -> Options:
        return Options(self.own_options, self.presets)

    @cached_property
    def stock(self) -> Stock:
        return Stock(type(self).__module__.rpartition(".")[0], self.more_samples)

    @property
    def sheets(self) -> SheetReader[C]:
        return SheetReader(self)

    def at_table(self, fight: Fight[C]) -> Self:
        """The game with this table's own equipment, for reading and writing sheets."""
        if not fight.house_tables:
            return self
        game = copy(self)
        game.house_tables = fight.house_tables
        return game
