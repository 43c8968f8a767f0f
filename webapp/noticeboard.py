"""Short-lived notes that every worker of a server can read."""

from time import monotonic
from typing import Protocol


class Noticeboard(Protocol):
    def put(self, topic: str, name: str, note: bytes, seconds: float) -> None: ...

    def read(self, topic: str) -> dict[str, bytes]:
        """By name, the notes that have not lapsed."""

    def remove(self, topic: str, name: str) -> None: ...


class MemoryBoard:
    """For a server of one process."""

    def __init__(self) -> None:
        self._topics: dict[str, dict[str, tuple[bytes, float]]] = {}

    def put(self, topic: str, name: str, note: bytes, seconds: float) -> None:
        if topic not in self._topics:
            for other in list(self._topics):
                self.read(other)
        self._topics.setdefault(topic, {})[name] = note, monotonic() + seconds

    def read(self, topic: str) -> dict[str, bytes]:
        notes = {
            name: note for name, (note, lapses) in list(self._topics.get(topic, {}).items()) if lapses > monotonic()
        }
        if not notes:
            self._topics.pop(topic, None)
        return notes

    def remove(self, topic: str, name: str) -> None:
        self._topics.get(topic, {}).pop(name, None)
