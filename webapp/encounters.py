"""A prepared encounter is a fight file. It is changed here, and tried on an empty table before it is kept."""

from typing import Any

from msgspec import to_builtins

from rules.core import limits
from rules.core.commands import Command, shaped
from rules.core.common.pausing import sets_the_scene
from rules.core.errors import Malformed, TooLarge
from rules.core.fields import read_number
from rules.core.fightfile import Entrant, FightFile, write_fight_file
from rules.core.journal import Journal
from rules.core.messages import msg
from rules.core.pending import Play
from rules.core.scene import Source
from rules.core.statblocks import split_blocks
from rules.core.steps import by_name
from rules.core.table import State, Table


def rehearse(table: Table[Any], file: FightFile, *, with_party: bool = False) -> Table[Any]:
    """The encounter set up apart, with the table's options and house tables."""
    text = write_fight_file(file)
    if len(text) > limits.FILE_BYTES:
        raise TooLarge(msg("The file is larger than the limit of {limit} kB.", limit=limits.FILE_BYTES // 1000))
    fight = table.game.copy(table.fight)
    fight.combatants = fight.combatants if with_party else []
    fight.phase, fight.paused = "ended", []
    journal = Journal(Table(table.game, "rehearsal", State(play=Play(fight)), []))
    journal.play(Command(do="encounter", fields={"file": text}), Source(None, scripted=True))
    return journal.table


def take_in(table: Table[Any], file: FightFile) -> int:
    """Keeps of an uploaded file's steps those that set the scene. Returns how many were left out."""
    steps = [
        it for it in file.steps if isinstance(it, dict) and sets_the_scene(table.game, Command(do=str(it.get("do"))))
    ]
    left_out = len(file.steps) - len(steps)
    file.steps, file.salt = [{"do": it["do"], "with": it.get("with", {})} for it in steps], ""
    return left_out


def add(table: Table[Any], file: FightFile, fields: dict[str, Any]) -> None:
    """Each character gets a line of their own, so that each can be counted and hidden."""
    game = table.game.at_table(table.fight)
    for block in split_blocks(str(fields.get("sheet", "")), game.knows):
        lines = [f"{it.key}: {fields.get('name') or it.value}" if it.names else f"{it.key}: {it.value}" for it in block]
        file.combatants.append(Entrant("\n".join(lines)))
        change(file, len(file.combatants) - 1, fields)


def change(file: FightFile, index: int, fields: dict[str, Any]) -> None:
    if not 0 <= index < len(file.combatants):
        raise Malformed(msg("That is no longer there. It may have been deleted on another device."))
    entrant = file.combatants[index]
    entrant.count = read_number(msg("How many"), fields.get("count") or entrant.count, 0, limits.COPIES)
    entrant.side = str(fields.get("side") or "") or None
    entrant.hidden, entrant.player = (
        fields.get("hidden") == "true",
        fields.get("player", entrant.player) in ("true", True),
    )
    if not entrant.count:
        del file.combatants[index]


def set_scene(table: Table[Any], file: FightFile, command: Command) -> None:
    if not sets_the_scene(table.game, command):
        raise Malformed(msg("An encounter's steps can only set the battlefield."))
    fields, fight = dict(command.fields), rehearse(table, file).fight
    if command.do == "battlefield":
        file.title, file.description = fields.pop("title", file.title), fields.pop("description", file.description)
    if fields:
        named = {key: by_name(fight, value) for key, value in fields.items()}
        file.steps.append(to_builtins(shaped({"do": command.do, "with": named}, Command)))
