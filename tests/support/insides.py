"""All that the nets know of the product's insides. The rest of them goes through its pages and its API."""

import gc
import sys
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import webapp
from rules.core.basics.errors import FrayError
from rules.core.basics.messages import Name, english, unveil
from rules.core.engine.table import LOG_KEPT, advance
from rules.core.game.scene import Scene, Source
from rules.core.model.commands import Command
from rules.core.model.fight import GM, Seat
from rules.core.model.pending import Choice
from rules.core.rolls.dice import from_faces
from rules.core.views.offers import form, offers
from rules.games import GAMES

GAME_IDS = list(GAMES)
LONG_RUN = LOG_KEPT + 50
"""More entries than a table keeps of its log."""


def action_names(game):
    return set(GAMES[game].actions)


def samples(game, language):
    """Each sample fight's file, by its name. The usual one's is ""."""
    return {which: GAMES[game].stock.sample(language, which).decode() for which in ("", *GAMES[game].more_samples)}


def switches(game):
    """The names of the game's own options that are on or off."""
    return [field.name for field in GAMES[game].own_options if field.kind == "flag"]


def catalogs(game):
    """The Spanish catalogs that a game's pages use."""
    return [Path(folder, "locale/es.po") for folder in (Path(webapp.__file__).parent, str(GAMES[game].stock.folder))]


def bilingual_names(game):
    """The English and the Spanish of everything in the game's tables."""
    package = type(GAMES[game]).__module__.rpartition(".")[0]
    queue = [
        value for name, module in sys.modules.items() if name.startswith(package) for value in vars(module).values()
    ]
    queue += [GAMES[game].stock.opponents, GAMES[game].sheet_fields(None)]
    seen, names = set(), set()
    while queue:
        item = queue.pop()
        if isinstance(item, Name):
            names.add((item.en, item.es))
        elif id(item) not in seen and (
            isinstance(item, dict | list | tuple) or type(item).__module__.startswith("rules")
        ):
            seen.add(id(item))
            queue += gc.get_referents(item)
    return names


def short_forecasts():
    return patch.multiple("webapp.routes.forecast", RUNS=10, RUNS_A_CASE=2)


def _table(app, code):
    """With one worker, the copy in memory is the latest."""
    service = app.extensions["service"]
    return (service._live.get(code) or service.find(code)).table


def last_step(app, code):
    """The id of what Undo would take back."""
    step = _table(app, code).state.undo
    return step and step.action


def turn_id(app, code):
    return _table(app, code).fight.turn.id


def is_waiting(app, code):
    return bool(_table(app, code).state.play.open)


def spot(app, code, who):
    """Where a combatant stands, or with none the middle of the map; and the map's size."""
    map = _table(app, code).fight.map
    return map.tokens[who].at if who in map.tokens else (map.width / 2, map.height / 2), (map.width, map.height)


def first_asked(app, code):
    """The name of whoever an open question is for, or None for the GM."""
    table = _table(app, code)
    asked = table.fight.get(table.state.play.open[0].questions[0].who)
    return asked and asked.name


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


@contextmanager
def asking_the_gm():
    """Any action that begins meanwhile first puts a question to the GM."""
    forbid = Scene.forbid

    def ask_first(scene, reason):
        scene.ask(None, "ruling", "?", "", [Choice(False, "No"), Choice(True, "Yes")])
        forbid(scene, reason)

    with patch.object(Scene, "forbid", ask_first):
        yield


def _words(value):
    return english(unveil(value or "", numbers=True, health=True))


class Told(NamedTuple):
    """A roll as the log tells it. `added` is what its total has beyond the kept dice.

    With no `dice`, it is a later verdict on a total that was rolled before.
    """

    dice: tuple[int, int, int] | None
    added: int
    sums: str
    verdict: str


@contextmanager
def rigging(faces_for, hear):
    """`faces_for(who, purpose, dice)` may give a roll's faces, and `hear` gets each roll as it is told."""
    roll, tell = Scene.roll, Scene.tell

    def rigged(scene, who, purpose, dice, *others, **how):
        faces = faces_for(who and who.id, purpose, (dice.count, dice.sides, dice.keep))
        return from_faces(dice, faces, real=False) if faces else roll(scene, who, purpose, dice, *others, **how)

    def overheard(scene, text, **how):
        if (made := how.get("roll")) or (how.get("verdict") and how.get("total") is not None):
            dice = (made.dice.count, made.dice.sides, made.dice.keep) if made else None
            added = (how.get("total") or 0) - made.total if made else 0
            hear(Told(dice, added, " ".join(map(_words, how.get("sums", ()))), _words(how.get("verdict"))))
        tell(scene, text, **how)

    with patch.object(Scene, "roll", rigged), patch.object(Scene, "tell", overheard):
        yield


class Shown(NamedTuple):
    """A form. `fields` have a `name`, `kind`, `required` and `options`. `listed` are the odds beside each target.

    On a map, `placed` says of each target what it takes to reach them, and whether they have cover.
    """

    fields: list
    values: dict
    barred: bool
    dice: tuple[int, int, int] | None
    words: str
    odds: list[Fraction]
    listed: dict[str, list[Fraction]]
    action: str
    moves: bool
    placed: dict[str, tuple[str, bool]]


def _shares(odds):
    return [Fraction(chance.ways, chance.out_of) for chance in odds]


class Fork:
    """A fight as it stands, off the server, so that one moment can be played many times over."""

    def __init__(self, table):
        self._table = table

    @classmethod
    def of(cls, app, code):
        return cls(_table(app, code))

    @property
    def mapped(self):
        return self._table.fight.map is not None

    def id_of(self, name):
        return self._table.fight.find(name, GM).id

    def standing(self):
        return [it.id for it in self._table.fight.combatants if it.standing]

    def allies(self, actor):
        fight = self._table.fight
        return [it.id for it in fight.combatants if actor and it.side == fight.get(actor).side]

    def _seat(self, actor):
        played = actor and self._table.fight.get(actor).player
        return Seat(characters=frozenset([actor])) if played else GM

    def previewed(self, actor):
        allowed = [offer.name for offer in offers(self._table, self._seat(actor), actor) if not offer.refusal]
        return [name for name in allowed if name in previewed_actions(self._table.game.id)]

    def form(self, action, actor, values):
        shown = form(self._table, self._seat(actor), action, actor, values)
        preview, dice = shown.preview, shown.preview.dice
        return Shown(
            shown.fields,
            {name: value for name, value in shown.values.items() if value not in (None, "", [])},
            bool(shown.offer.refusal or preview.out_of_reach or (preview.warning and not preview.route)),
            dice and (dice.count, dice.sides, dice.keep),
            " ".join(map(_words, (preview.note, preview.tally))),
            _shares(preview.odds),
            {target.id: _shares(target.odds) for target in shown.targets if target.odds},
            shown.offer.name,
            bool(preview.route and preview.route.points),
            {target.id: (target.reach, target.covered) for target in shown.targets if target.reach},
        )

    def after(self, action, actor, values, die):
        """Questions take their first answers. Gives None if the command is refused."""
        command, seat = Command(do=action, actor=actor, fields=values), self._seat(actor)
        try:
            return Fork(advance(self._table, command, seat, Source(die, scripted=True), None).table)
        except FrayError:
            return None


def previewed_actions(game):
    return {name for name, action in GAMES[game].actions.items() if action.preview}
