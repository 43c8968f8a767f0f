"""Reads a game's tables from its `data` folder."""

import csv
import tomllib
from importlib.resources import files
from typing import Any


def text(package: str, name: str) -> str:
    return (files(package) / "data" / name).read_text(encoding="utf-8")


def rows(package: str, name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(text(package, name).splitlines()))


def toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(text(package, name))
