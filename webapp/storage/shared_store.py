"""Short-lived notes and counts that every worker of a server can read. This store serves a single process."""

from time import monotonic

_SWEEP_AT = 1000


class SharedStore:
    shared = False

    def __init__(self) -> None:
        self._topics: dict[str, dict[str, tuple[bytes, float]]] = {}
        self._counts: dict[str, tuple[int, float]] = {}
        self._sweep_at = _SWEEP_AT

    def put(self, topic: str, name: str, note: bytes, seconds: float) -> None:
        self._sweep()
        self._topics.setdefault(topic, {})[name] = note, monotonic() + seconds

    def read(self, topic: str) -> dict[str, bytes]:
        """By name, the notes that have not lapsed."""
        now = monotonic()
        return {name: note for name, (note, lapses) in list(self._topics.get(topic, {}).items()) if lapses > now}

    def remove(self, topic: str, name: str) -> None:
        self._topics.get(topic, {}).pop(name, None)

    def count(self, key: str, seconds: int, more: int) -> int:
        """Adds to a count that starts again after `seconds`, and returns it."""
        self._sweep()
        count, lapses = self._counts.get(key, (0, 0))
        if lapses <= (now := monotonic()):
            count, lapses = 0, now + seconds
        if more:
            self._counts[key] = count + more, lapses
        return count + more

    def _sweep(self) -> None:
        if len(self._topics) + len(self._counts) > self._sweep_at:
            now = monotonic()
            self._counts = {key: entry for key, entry in list(self._counts.items()) if entry[1] > now}
            self._topics = {topic: notes for topic, notes in list(self._topics.items()) if self.read(topic)}
            self._sweep_at = _SWEEP_AT + 2 * (len(self._topics) + len(self._counts))
