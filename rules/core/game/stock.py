"""What a game brings in its `data` folder: ready-made opponents and sample fights."""

from collections.abc import Collection
from functools import cached_property
from importlib.resources import files

from msgspec import Struct

from rules.core.basics import data
from rules.core.basics.messages import Name


class Opponent(Struct, frozen=True):
    name: Name
    sheet: str


class Stock:
    def __init__(self, package: str, more_samples: Collection[str]) -> None:
        self.folder, self._package, self._more_samples = files(package), package, more_samples

    @cached_property
    def opponents(self) -> list[Opponent]:
        entries = data.toml(self._package, "opponents.toml")
        return [Opponent(Name(name, it["spanish"]), f"Name: {name}\n{it['sheet']}") for name, it in entries.items()]

    def sample(self, language: str = "en", which: str = "") -> bytes:
        name = f"sample-{which}" if which in self._more_samples else "sample"
        return (self.folder / "data" / f"{name}.{language}.toml").read_bytes()
