"""Characters from the files that people keep them in. Every kind becomes stat-block lines, which the game reads."""

import re
from typing import Any, Generic

from msgspec import DecodeError, Struct, json

from rules.core.basics import limits
from rules.core.basics.errors import Malformed, TooLarge
from rules.core.basics.messages import Value, joined, msg
from rules.core.basics.text import decode, excerpt, fold
from rules.core.game.ruleset import Ruleset
from rules.core.importing import spreadsheets
from rules.core.model.fight import C
from rules.core.model.fightfile import read_fight_file
from rules.core.sheets.statblocks import Draft, Line, split_blocks

_BACKGROUND = {
    fold(key)
    for keys in (
        "Age, Gender, Sex, House, Player, Description, Background, History, Goal, Motivation, Virtue, Vice, Motto",
        "Height, Eyes, Hair, Experience, Glory, Money, Personal Gear, Gear, Possessions, Intrigue Defense, Composure",
        "Edad, Sexo, Casa, Jugador, Descripción, Trasfondo, Historia, Objetivo, Motivación, Virtud, Vicio, Lema",
        "Altura, Experiencia, Gloria, Dinero, Equipo, Posesiones, Defensa en intriga, Compostura, Harm",
    )
    for key in keys.split(",")
}


class Found(Struct, Generic[C], frozen=True):
    character: C
    text: str


class Imported(Struct, Generic[C], frozen=True):
    """`notes` say what was not understood, and so plays no part in the rules."""

    found: list[Found[C]]
    notes: list[Value]

    @property
    def text(self) -> str:
        return "\n\n".join(it.text for it in self.found)


def read_characters(game: Ruleset[C], data: bytes, file_name: str = "") -> Imported[C]:
    drafts, notes = _drafts(game, data, file_name.lower())
    if not drafts:
        raise Malformed(msg("There is no character in this file."))
    if len(drafts) > limits.IMPORTED:
        raise TooLarge(msg("A file can hold at most {limit} characters.", limit=limits.IMPORTED))
    found = []
    for draft in drafts:
        lines = game.sheets.gather(draft.lines)
        character = game.read_sheet(lines)
        name_first = sorted(lines, key=lambda line: not line.names)
        found.append(Found(character, "\n".join(f"{line.key}: {line.value}" for line in name_first)))
        notes += [joined([character.name, note], ": ") for note in draft.notes]
    return Imported(found, notes)


def _drafts(game: Ruleset[C], data: bytes, file_name: str) -> tuple[list[Draft], list[Value]]:
    if len(data) > limits.UPLOAD_BYTES:
        raise TooLarge(msg("The file is larger than the limit of {limit} kB.", limit=limits.UPLOAD_BYTES // 1000))
    if data.startswith(b"PK\x03\x04"):
        return spreadsheets.read_workbook(game, data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Malformed(msg("This is an old or locked Excel file. Save it as xlsx or CSV, with no password."))
    text = decode(data)
    if re.match(r"\s*(\{\s*[\"}]|\[\s*[{\]])", text) or file_name.endswith(".json"):
        document = _json(text)
        if not game.extras.read_export:
            raise Malformed(msg("Fray reads no JSON for this game. Use stat blocks or a spreadsheet."))
        return game.extras.read_export(document), []
    if file_name.endswith(".toml"):
        file = read_fight_file(data)
        if fold(file.game) != fold(game.id):
            raise Malformed(msg("This fight file is for the game “{name}”.", name=excerpt(file.game)))
        text = "\n\n".join(entrant.sheet for entrant in file.combatants)
    elif rows := spreadsheets.split_rows(text, surely=file_name.endswith((".csv", ".tsv"))):
        return spreadsheets.read_rows(game, rows)
    blocks = split_blocks(text, lambda key: game.sheets.knows(key) or fold(key) in _BACKGROUND)
    return [_without_background(game, block) for block in blocks], []


def _without_background(game: Ruleset[C], lines: list[Line]) -> Draft:
    """Any other unknown key is an error, since it may be a slip for one that counts."""
    aside = [line for line in lines if fold(line.key) in _BACKGROUND and not game.sheets.knows(line.key)]
    kept = [Line(line.number, "Notes", f"{line.key} {line.value}") if line in aside else line for line in lines]
    note = msg("No rule uses {names}, so it is kept as a note.", names=joined(line.key for line in aside))
    return Draft(kept, [note] if aside else [])


def _json(text: str) -> Any:
    try:
        return json.decode(text)
    except (DecodeError, RecursionError, UnicodeError) as error:
        raise Malformed(msg("The file is not valid JSON: {problem}.", problem=excerpt(error))) from error
