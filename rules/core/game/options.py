"""A table's options: those that every table has, and a game's own."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from rules.core.basics.messages import Value, msg
from rules.core.model.fields import Field, Option, read_fields
from rules.core.model.fight import GM, Setting

TURN_SECONDS = Field("turn_seconds", msg("Seconds for a player's turn; 0 is no limit"), "number", 0)
_ENEMY_NUMBERS = [
    Option("hidden", msg("No numbers and no odds")),
    Option("odds", msg("Defense and odds; health as a word")),
    Option("open", msg("Every number")),
]
_EVERY_TABLES = [
    Field("real_dice", msg("Players may roll real dice"), "flag", True),
    Field("enemy_numbers", msg("What players see of enemies"), "choice", "odds", _ENEMY_NUMBERS),
]
NO_RULES = {field.name for field in (*_EVERY_TABLES, TURN_SECONDS)}
"""Options that are no rule of the game. If a preset or another fight could change them, it might show enemy numbers."""


class Preset(Struct, frozen=True):
    """A named set of a game's options. Those that it leaves out take their defaults."""

    label: Value
    options: dict[str, Setting]


class Options:
    def __init__(self, own: Sequence[Field], presets: Mapping[str, Preset]) -> None:
        choices = [Option("", msg("As they are")), *(Option(name, it.label) for name, it in presets.items())]
        self.fields, self._presets = [*_EVERY_TABLES, *own], presets
        self.preset_fields = [Field("preset", msg("Set the game's options to"), "choice", "", choices)] * bool(presets)
        self.defaults = {it.name: it.default for it in self.fields if isinstance(it.default, Setting)}

    def read(self, given: Mapping[str, object]) -> dict[str, Setting]:
        values = read_fields([*self.preset_fields, *self.fields], given, GM, str)
        chosen = {name: value for name, value in values.items() if isinstance(value, Setting)}
        preset = self.preset(str(chosen.pop("preset", "")))
        return chosen | {name: value for name, value in preset.items() if name not in given}

    def preset(self, name: str) -> dict[str, Setting]:
        rules = {option: value for option, value in self.defaults.items() if option not in NO_RULES}
        return rules | self._presets[name].options if name else {}
