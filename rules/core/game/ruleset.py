"""What a game must supply. Nothing outside a game's package asks which game is running."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, Generic, Self

from msgspec import Struct, msgpack

from rules.core.basics import data, limits
from rules.core.basics.errors import FrayError, Malformed
from rules.core.basics.messages import Msg, Name, Value, msg, nmsg
from rules.core.basics.text import fold
from rules.core.game.actions import Action, Use
from rules.core.game.tactics import Move
from rules.core.model.display import Detail, Figure, Status
from rules.core.model.fields import Arg, Field, Option, read_fields
from rules.core.model.fight import GM, C, Feature, Fight, Seat, Setting
from rules.core.model.pending import Choice, OpenAction
from rules.core.model.pictures import Diagram, Strength, Timeline
from rules.core.sheets.loose_text import NAME_KEYS
from rules.core.sheets.statblocks import Draft, Line, split_blocks

if TYPE_CHECKING:
    from rules.core.game.scene import Scene


class Opponent(Struct, frozen=True):
    name: Name
    sheet: str


class Preset(Struct, frozen=True):
    """A named set of a game's options. Those that it leaves out take their defaults."""

    label: Value
    options: dict[str, Setting]


class Bouts(Struct, frozen=True, kw_only=True):
    """Contests of two that turn on one choice, asked under `purpose`. `play` returns the winner's id, or ""."""

    label: Msg
    assumption: Msg
    purpose: str
    choices: Callable[[Fight[Any]], list[Choice]]
    entrants: Callable[[Fight[Any]], list[Any]]
    play: Callable[[Scene[Any], Any, Any], str]


TABLE_OPTIONS = [
    Field("real_dice", msg("Players may roll real dice"), "flag", True),
    Field(
        "enemy_numbers",
        msg("What players see of enemies"),
        "choice",
        "odds",
        [
            Option("hidden", msg("No numbers and no odds")),
            Option("odds", msg("Defense and odds; health as a word")),
            Option("open", msg("Every number")),
        ],
    ),
]

_LISTS = ("specialties", "skills", "weapons", "notes")
_OPEN_ACTIONS = msgpack.Decoder(list[OpenAction])


class Game(ABC, Generic[C]):
    id: str
    name: Msg
    combatant: type[C]
    version: int
    """Raised when a change of rules could alter how an open action goes on."""
    own_actions: Sequence[Action[C]]
    own_options: Sequence[Field]
    presets: Mapping[str, Preset] = {}
    effect_modifiers: Sequence[Field]
    all_at_once: Msg | None = None
    """For a game without turns, how its round goes. Anyone who `may_act` then can, and the GM ends the round."""
    drafts: bool = False
    """Whether the usual actions are also offered before one's turn, to be drafted."""
    house_tables: Mapping[str, str] = {}
    more_samples: Mapping[str, Msg] = {}
    assumptions: Sequence[Msg]
    """What its `tactic` takes for granted."""
    bouts: Bouts | None = None
    spellings: Mapping[str, str]
    """Each way to write a stat block's key."""
    gauge_heading: Msg
    sheet_example: Msg

    @cached_property
    def actions(self) -> dict[str, Action[C]]:
        from rules.core.common import ACTIONS  # they are written against this class

        return {action.name: action for action in (*self.own_actions, *ACTIONS)}

    @property
    def options(self) -> list[Field]:
        return [*TABLE_OPTIONS, *self.own_options]

    @property
    def _package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @property
    def folder(self) -> Traversable:
        return files(self._package)

    @cached_property
    def opponents(self) -> list[Opponent]:
        entries = data.toml(self._package, "opponents.toml")
        return [
            Opponent(Name(name, entry["spanish"]), f"Name: {name}\n{entry['sheet']}") for name, entry in entries.items()
        ]

    def sample(self, language: str = "en", which: str = "") -> bytes:
        name = f"sample-{which}" if which in self.more_samples else "sample"
        return (self.folder / "data" / f"{name}.{language}.toml").read_bytes()

    def read_options(self, given: Mapping[str, object]) -> dict[str, Setting]:
        values = read_fields([*self.preset_field(), *self.options], given, GM, str)
        chosen = {name: value for name, value in values.items() if isinstance(value, Setting)}
        preset = self.preset_options(str(chosen.pop("preset", "")))
        return chosen | {name: value for name, value in preset.items() if name not in given}

    @cached_property
    def default_options(self) -> dict[str, Setting]:
        return self.read_options({})

    def preset_field(self) -> list[Field]:
        choices = [Option("", msg("As they are")), *(Option(name, it.label) for name, it in self.presets.items())]
        return [Field("preset", msg("Set the game's options to"), "choice", "", choices)] if self.presets else []

    def preset_options(self, name: str) -> dict[str, Setting]:
        defaults = {field.name: field.default for field in self.own_options if isinstance(field.default, Setting)}
        defaults.pop("turn_seconds", None)  # a matter of the table, and no rule of the game
        return defaults | self.presets[name].options if name else {}

    def at_table(self, fight: Fight[C]) -> Self:
        """The game with this table's own equipment, for reading and writing sheets."""
        if not fight.house_tables:
            return self
        game = copy(self)
        game.house_tables = fight.house_tables
        return game

    def read_sheets(self, text: str) -> list[C]:
        return [self.read_sheet(self.gather(block)) for block in split_blocks(text, self.knows)]

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {fold(spelling): key for spelling, key in self.spellings.items()} | dict.fromkeys(NAME_KEYS, "name")

    def knows(self, key: str) -> bool:
        return len(key) <= limits.NAME and (fold(key) in self._keys or bool(self.listed_under(key)))

    def listed_under(self, name: str) -> str:
        """The key of the list that a skill belongs in, when it has a line or a column to itself."""
        return ""

    def gather(self, lines: list[Line]) -> list[Line]:
        """Puts skills in their list, and joins lists that come in parts."""
        gathered: dict[object, Line] = {}
        for place, line in enumerate(lines):
            if fold(line.key) not in self._keys and (heading := self.listed_under(line.key)):
                line = line._replace(key=heading, value=f"{line.key} {line.value}" * (line.value not in ("", "0")))
            key: object = self._keys.get(fold(line.key))
            key = key if key in _LISTS else place
            if earlier := gathered.get(key):
                line = earlier._replace(value=", ".join(filter(None, [earlier.value, line.value])))
            gathered[key] = line
        return list(gathered.values())

    def read_export(self, document: Any) -> list[Draft]:
        """The characters in another program's JSON."""
        raise Malformed(msg("Fray reads no JSON for this game. Use stat blocks or a spreadsheet."))

    def stat_block(self, combatant: C) -> str:
        return self.write_sheet({field.name: field.default for field in self.sheet_fields(combatant)})

    def read_form(self, values: Mapping[str, Arg]) -> C:
        """A form is read as its stat block would be, but its errors cannot be told by line."""
        try:
            return self.read_sheets(self.write_sheet(values))[0]
        except FrayError as error:
            raise error.__cause__ or error from None

    @cached_property
    def _fights(self) -> msgpack.Decoder[Fight[C]]:
        shape: Any = Fight
        return msgpack.Decoder(shape[self.combatant])

    def copy(self, fight: Fight[C]) -> Fight[C]:
        return self._fights.decode(msgpack.encode(fight))

    def copy_combatant(self, combatant: C) -> C:
        return msgpack.decode(msgpack.encode(combatant), type=self.combatant)

    def copy_open(self, actions: list[OpenAction]) -> list[OpenAction]:
        return _OPEN_ACTIONS.decode(msgpack.encode(actions))

    # Sheets

    @abstractmethod
    def read_sheet(self, lines: list[Line]) -> C: ...

    @abstractmethod
    def sheet_fields(self, combatant: C | None) -> list[Field]:
        """The character form, filled in from a combatant or with ordinary values."""

    @abstractmethod
    def write_sheet(self, values: Mapping[str, Arg]) -> str:
        """The stat block for a complete character form."""

    @abstractmethod
    def replace_sheet(self, scene: Scene[C], combatant: C, edited: C) -> None: ...

    # What is shown. The first three are remembered until the combatant or the surroundings change.

    def surroundings(self, fight: Fight[C]) -> object:
        return fight.options, fight.features, fight.house_tables

    def describe(self, feature: Feature) -> Value:
        return feature.label

    @abstractmethod
    def status(self, fight: Fight[C], combatant: C) -> Status: ...

    @abstractmethod
    def figures(self, fight: Fight[C], combatant: C) -> list[Figure]: ...

    def details(self, fight: Fight[C], combatant: C) -> list[Detail]:
        return []

    @abstractmethod
    def budget(self, fight: Fight[C], combatant: C) -> Value:
        """What is left of the combatant's turn."""

    def diagram(self, fight: Fight[C], combatant: C) -> Diagram | None:
        return None

    def intent(self, fight: Fight[C], combatant: C, seat: Seat) -> list[Value]:
        """What is planned by the combatant and against them, for whoever plays them."""
        return []

    def end_turn_label(self, fight: Fight[C], combatant: C) -> Value:
        return msg("End turn")

    def timelines(self, fight: Fight[C]) -> list[Timeline]:
        """The first is for the TV. Ticks that name someone unseen are taken out for each audience."""
        return []

    def strengths(self, fight: Fight[C]) -> list[Strength]:
        """For everyone to see, so they leave out the hidden."""
        return []

    def interlude(self, fight: Fight[C]) -> Value:
        """What the round waits for when it is nobody's turn and the GM must play it on."""
        return ""

    def at_stake(self, fight: Fight[C]) -> Value:
        """What the GM should know before ending the fight."""
        return ""

    def deadline(self, fight: Fight[C]) -> int:
        """The seconds that the present turn may take, if there is a limit. The server then sends `time-up`."""
        return 0

    def values(self, fight: Fight[C], combatant: C) -> dict[str, Any]:
        """The values that the API gives and a fight file can expect."""
        return {figure.name: figure.value for figure in self.figures(fight, combatant)}

    # The GM's corrections

    @abstractmethod
    def adjustable(self, fight: Fight[C], combatant: C) -> list[Field]: ...

    @abstractmethod
    def set_values(self, fight: Fight[C], combatant: C, values: Mapping[str, Arg]) -> None:
        """Afterwards each value reads as given, `out` among them. Setting them twice changes nothing more."""

    def corrected(self, scene: Scene[C], before: C, combatant: C) -> None:
        """After `set_values`, whatever damage or healing to those values would also roll, ask or tell."""
        return

    # The battlefield

    def distance_label(self, fight: Fight[C]) -> Msg:
        return msg("Distance in yards")

    def length(self, fight: Fight[C], amount: int) -> Msg:
        return nmsg("{n} yard", "{n} yards", amount)

    def battlefield_fields(self, use: Use[C]) -> list[Field]:
        return []

    def set_battlefield(self, scene: Scene[C]) -> None:
        """Takes the values of `battlefield_fields`."""
        return

    # The round

    def start_fields(self, use: Use[C]) -> list[Field]:
        return []

    @abstractmethod
    def start(self, scene: Scene[C]) -> None: ...

    @abstractmethod
    def settle(self, scene: Scene[C]) -> None:
        """Runs after every action, and moves play on if nothing is left to do."""

    @abstractmethod
    def may_act(self, fight: Fight[C], combatant: C) -> bool: ...

    def upcoming(self, fight: Fight[C]) -> list[C]:
        """Those who will act after the present turn, soonest first."""
        return []

    def holds_up(self, busy: str | None, actor: C | None) -> bool:
        """Whether an open action of `busy` stops `actor` from acting in the round."""
        return True

    @abstractmethod
    def finish(self, scene: Scene[C]) -> None:
        """The end of the fight."""

    @abstractmethod
    def stand_down(self, combatant: C) -> None:
        """Forgets what lasts only a fight, with no roll and no word."""

    @abstractmethod
    def recover(self, combatant: C) -> None:
        """Readies a combatant for the next fight, leaving their lasting harm."""

    def rested(self, combatant: C) -> C:
        """A copy, as they would come to another fight."""
        rested = self.copy_combatant(combatant)
        self.stand_down(rested)
        rested.effects, rested.within, rested.initiative, rested.last_target, rested.acted = [], [], None, None, False
        rested.dealt = rested.suffered = 0
        self.recover(rested)
        return rested

    # Forecasts and autoplay

    @abstractmethod
    def tactic(self, fight: Fight[C], combatant: C) -> Iterator[Move]:
        """What to try, best first. The first that the rules allow is made, and if there is none the turn ends."""

    def can_fight(self, fight: Fight[C], combatant: C) -> bool:
        """A side with nobody who can has lost."""
        return not (combatant.out or combatant.left)

    @abstractmethod
    def is_dead(self, combatant: C) -> bool: ...

    @abstractmethod
    def lasting_harm(self, combatant: C) -> int:
        """A count of what outlasts a fight and needs healing."""
