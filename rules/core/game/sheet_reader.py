"""Text and forms, read by a game's own hooks."""

from collections.abc import Mapping
from typing import Generic

from rules.core.basics import limits
from rules.core.basics.errors import FrayError
from rules.core.basics.text import fold
from rules.core.game.hooks import Sheets
from rules.core.model.fields import Arg
from rules.core.model.fight import C
from rules.core.sheets.statblocks import Line, split_blocks


class SheetReader(Generic[C]):
    def __init__(self, game: Sheets[C]) -> None:
        self._game = game

    def read(self, text: str) -> list[C]:
        return [self._game.read_sheet(self.gather(block)) for block in split_blocks(text, self.knows)]

    def knows(self, key: str) -> bool:
        return len(key) <= limits.NAME and (fold(key) in self._game.sheet_keys or bool(self._game.listed_under(key)))

    def gather(self, lines: list[Line]) -> list[Line]:
        """Puts skills in their list, and joins lists that come in parts."""
        keys, gathered = self._game.sheet_keys, dict[object, Line]()
        for place, line in enumerate(lines):
            if fold(line.key) not in keys and (heading := self._game.listed_under(line.key)):
                line = line._replace(key=heading, value=f"{line.key} {line.value}" * (line.value not in ("", "0")))
            key: object = keys.get(fold(line.key))
            key = key if key in self._game.sheet_lists else place
            if earlier := gathered.get(key):
                line = earlier._replace(value=", ".join(filter(None, [earlier.value, line.value])))
            gathered[key] = line
        return list(gathered.values())

    def stat_block(self, combatant: C) -> str:
        return self._game.write_sheet({field.name: field.default for field in self._game.sheet_fields(combatant)})

    def read_form(self, values: Mapping[str, Arg]) -> C:
        """A form is read as its stat block would be, but its errors cannot be told by line."""
        try:
            return self.read(self._game.write_sheet(values))[0]
        except FrayError as error:
            raise error.__cause__ or error from None
