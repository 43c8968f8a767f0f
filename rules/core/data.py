"""Reads a game's tables from its `data` folder."""

import csv
import tomllib
from importlib.resources import files
from typing import Any

from rules.core.game import Opponent
from rules.core.messages import Name


def _text(package: str, name: str) -> str:
    return (files(package) / "data" / name).read_text(encoding="utf-8")


def rows(package: str, name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(_text(package, name).splitlines()))


def opponents(package: str) -> list[Opponent]:
    entries: dict[str, Any] = tomllib.loads(_text(package, "opponents.toml"))
    return [
        Opponent(Name(name, entry["spanish"]), f"Name: {name}\n{entry['sheet']}") for name, entry in entries.items()
    ]
