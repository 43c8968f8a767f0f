"""All that the nets know of the product's insides. The rest of them goes through its pages and its API."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from rules.core.scene import Scene
from rules.games import GAMES

GAME_IDS = list(GAMES)


def action_names(game):
    return set(GAMES[game].actions)


def samples(game, language):
    """Each sample fight's file, by its name. The usual one's is ""."""
    return {which: GAMES[game].sample(language, which).decode() for which in ("", *GAMES[game].more_samples)}


def switches(game):
    """The names of the game's own options that are on or off."""
    return [field.name for field in GAMES[game].own_options if field.kind == "flag"]


def _table(app, code):
    return app.extensions["hall"].find(code).table


def last_step(app, code):
    """The id of what Undo would take back."""
    step = _table(app, code).state.undo
    return step and step.action


def turn_id(app, code):
    return _table(app, code).fight.turn.id


def is_waiting(app, code):
    return bool(_table(app, code).state.play.open)


class Throw(NamedTuple):
    """`actor` and `who` are ids, or None for the GM. `dice` is their count, sides and how many are kept."""

    action: str
    actor: str | None
    who: str | None
    purpose: str
    dice: tuple[int, int, int]
    real: bool
    unseen: bool
    turn: str


@contextmanager
def watching_throws():
    """Gives a list of the rolls that are made meanwhile. An action that runs again repeats its own."""
    throws, roll = [], Scene.roll

    def watched(scene, who, purpose, dice, *others, **how):
        made = roll(scene, who, purpose, dice, *others, **how)
        action, shape = scene._action, (dice.count, dice.sides, dice.keep)
        unseen, turn = bool(how.get("unseen")), scene.fight.turn.id
        throws.append(Throw(action.name, action.actor, who and who.id, purpose, shape, made.real, unseen, turn))
        return made

    with patch.object(Scene, "roll", watched):
        yield throws
