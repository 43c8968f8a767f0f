"""Finds every message in the source, and the catalog that must translate it."""

from pathlib import Path

from babel.messages.extract import extract_from_file

from rules.games import GAMES

ROOT = Path(__file__).parents[2]
KEYWORDS = {"msg": None, "nmsg": (1, 2), "_": None, "n_": (1, 2)}


def messages_in(*folders):
    """Maps each message's id to its English forms."""
    found = {}
    for folder in folders:
        for path in sorted((ROOT / folder).rglob("*")):
            method = {".py": "python", ".html": "jinja2.ext:babel_extract"}.get(path.suffix)
            if method:
                for _, message, _, _ in extract_from_file(method, path, KEYWORDS, options={"silent": "false"}):
                    forms = (message,) if isinstance(message, str) else tuple(message)
                    found[forms[0]] = forms
    return found


def messages_by_folder():
    """A game's catalog has whatever the game says, even where the shared one has it too."""
    folders = {"webapp": messages_in("rules/core", "webapp", "templates")}
    for game in GAMES.values():
        folder = f"rules/{game.stock.folder.name}"
        folders[folder] = messages_in(folder)
    return folders
