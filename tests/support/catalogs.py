"""Finds every message in the source, and the catalog that must translate it."""

import ast
from pathlib import Path

from babel.messages.extract import extract_from_file

from rules.games import GAMES

ROOT = Path(__file__).parents[2]
KEYWORDS = {"msg": None, "nmsg": (1, 2), "_": None, "n_": (1, 2)}


def _in_python(path):
    """Babel's own extractor misses a message that is nested in another's arguments."""
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if (
            isinstance(call, ast.Call)
            and (name := getattr(call.func, "id", getattr(call.func, "attr", ""))) in KEYWORDS
        ):
            forms = call.args[: 2 if KEYWORDS[name] else 1]
            if forms and all(isinstance(it, ast.Constant) for it in forms):
                yield tuple(it.value for it in forms)


def _in_template(path):
    for _, message, _, _ in extract_from_file("jinja2.ext:babel_extract", path, KEYWORDS, options={"silent": "false"}):
        yield (message,) if isinstance(message, str) else tuple(message)


def messages_in(*folders):
    """Maps each message's id to its English forms."""
    found = {}
    for folder in folders:
        for path in sorted((ROOT / folder).rglob("*")):
            if read := {".py": _in_python, ".html": _in_template}.get(path.suffix):
                found |= {forms[0]: forms for forms in read(path)}
    return found


def messages_by_folder():
    """A game's catalog has whatever the game says, even where the shared one has it too."""
    folders = {"webapp": messages_in("rules/core", "webapp", "templates")}
    for game in GAMES.values():
        folder = f"rules/{game.stock.folder.name}"
        folders[folder] = messages_in(folder)
    return folders
