"""What `fray replay`, `sheet` and `tables` print. Each returns its exit code."""

import json
import random
from pathlib import Path
from typing import Any

from click import echo

from rules.core import limits
from rules.core.commands import Command
from rules.core.errors import FrayError, Malformed, Refused
from rules.core.events import Event
from rules.core.export import view_json
from rules.core.fight import GM
from rules.core.fightfile import Journal, find_game, play_steps, read_fight_file, set_up
from rules.core.game import Game
from rules.core.messages import Voice, english, joined, msg
from rules.core.offers import card
from rules.core.reading import Reader
from rules.core.scene import Source
from rules.core.table import new_table
from rules.core.text import decode
from rules.core.views import combatant_values
from rules.games import GAMES


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Malformed(msg("The file cannot be read: {problem}.", problem=error.strerror or "")) from error


def replay_file(path: Path, seed: int | None, *, as_json: bool) -> int:
    generator = random.Random(seed)
    journal, failure = None, None
    try:
        file = read_fight_file(_read(path))
        journal = set_up(file, find_game(GAMES, file.game), salt="replay")
        play_steps(journal, file, None if seed is None else lambda sides: generator.randint(1, sides))
    except FrayError as error:
        failure = error
    if journal and as_json:
        echo(json.dumps(view_json(journal.table, GM, Voice(), journal.log)))
    elif journal:
        echo(f"== {journal.table.fight.title or path.name}")
        for entry in Reader(journal.table, GM).log(journal.log, len(journal.log)):
            for event in entry.events:
                echo(("(undone) " if entry.struck else "") + _line(event))
    if failure is None:
        return 0
    echo(f"{path}: {failure}", err=True)
    return 1 if isinstance(failure, Refused) else 2


def _line(event: Event) -> str:
    faces = ""
    if event.roll and event.roll.faces:
        faces = " ".join(
            str(face) if index < event.roll.dice.keep else f"({face})" for index, face in enumerate(event.roll.faces)
        )
    rolled = f"[{faces}] {event.total}" if event.roll else ""
    return english(joined([joined([event.text, rolled], " "), *event.sums, event.verdict or ""], " | "))


def _sheets_table(game: Game[Any], path: Path) -> Journal[Any]:
    data = _read(path)
    if path.suffix.lower() == ".toml":
        file = read_fight_file(data)
        if find_game(GAMES, file.game) is not game:
            raise Malformed(msg("This fight file is for the game “{name}”.", name=file.game))
        return set_up(file, game, salt="sheet")
    journal = Journal(new_table(game, salt="sheet"))
    journal.play(Command(do="add", fields={"sheet": decode(data)}), Source(None, scripted=True))
    return journal


def print_sheets(game_name: str, path: Path, *, as_json: bool) -> int:
    try:
        table = _sheets_table(find_game(GAMES, game_name), path).table
    except FrayError as error:
        echo(f"{path}: {error}", err=True)
        return 2
    if as_json:
        echo(json.dumps([combatant_values(table, combatant, GM) for combatant in table.fight.combatants], indent=2))
        return 0
    for combatant in table.fight.combatants:
        shown = card(table, GM, combatant.id)
        echo(combatant.name)
        for figure in shown.figures:
            echo(f"  {english(figure.label)} {figure.value}" + (f" ({english(figure.tally)})" if figure.tally else ""))
        for detail in shown.details:
            echo(f"  {english(detail.label)}: {english(joined([detail.text, detail.note], ' · '))}")
    return 0


def print_tables(data: Path, database: str | None, new_gm_link: str | None) -> int:
    from webapp.seats import Seats
    from webapp.storage import open_storage

    try:
        storage, secret = open_storage(data, database)
        if new_gm_link:
            code = new_gm_link.strip().upper()
            storage.load(code)
            echo(f"/t/{code}/gm?key={Seats(storage.engine, secret).replace_gm_token(code)}")
            echo("Open this on your server's address. The earlier link no longer works.", err=True)
            return 0
        codes = storage.codes()
        for code in codes:
            table = storage.load(code)
            fight = table.fight
            echo(
                f"{code}  {table.game.id}  {fight.phase}  round {fight.round}  {len(fight.present())} combatants  "
                f"{fight.title}"
            )
    except FrayError as error:
        echo(str(error), err=True)
        return 2
    if not codes:
        echo(f"No tables are stored in {data if database is None else 'that database'}.", err=True)
    return 0
