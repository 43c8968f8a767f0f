"""A revision's state as JSON, and a check of one that came from outside."""

from typing import Any

from msgspec import DecodeError, json

from rules.core.basics.errors import FrayError, Malformed
from rules.core.basics.messages import Voice, msg
from rules.core.basics.text import excerpt
from rules.core.engine.table import State, Table
from rules.core.game.ruleset import Ruleset
from rules.core.model.fight import GM, PUBLIC, C
from rules.core.views.api import view_json
from rules.core.views.offers import card, offers

_LAST_REVISION = 2**30


def read_state(game: Ruleset[C], text: bytes) -> State[C]:
    shape: Any = State
    try:
        state: State[C] = json.decode(text, type=shape[game.combatant])
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise Malformed(msg("This is not in the expected form: {problem}.", problem=excerpt(error))) from error
    if not 0 <= state.revision < _LAST_REVISION:
        raise Malformed(msg("Its revisions are out of order."))
    # An option added since the table was saved takes its default.
    for fight in filter(None, (state.play.fight, state.play.working)):
        fight.options = game.options.defaults | fight.options
    return state


def check_sound(table: Table[C]) -> None:
    """Types alone do not make a fight that can be shown, so this shows it."""
    play, game = table.state.play, table.game
    try:
        if not all(it.name.strip() for fight in (play.fight, play.shown) for it in fight.combatants):
            raise ValueError("a combatant has no name")
        if any(it.version == game.version and it.name not in game.actions for it in play.open):
            raise ValueError("an open action is unknown")
        game.options.read({it.name: table.fight.options[it.name] for it in table.game.options.fields})
        for seat in (GM, PUBLIC):
            view_json(table, seat, Voice(), table.log)
        offers(table, GM, None)
        for combatant in table.fight.present():
            card(table, GM, combatant.id)
    except FrayError:
        raise
    except Exception as error:
        raise Malformed(msg("The fight in it is damaged: {problem}.", problem=excerpt(repr(error)))) from error
