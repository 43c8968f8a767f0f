"""Each table's forecast: at most one, and few on a server. Its progress is kept where any worker can read it."""

import secrets
from collections.abc import Callable, Sequence
from threading import Thread
from time import monotonic
from typing import Any, Literal

from msgspec import Struct, json
from msgspec.structs import replace

from rules.core.basics.messages import msg
from rules.core.forecast.questions import Case, Question
from rules.core.forecast.runs import Counts
from webapp.errors import Busy
from webapp.forecast.pool import Pool
from webapp.storage.shared_store import SharedStore

AT_ONCE = 2
MOST_SECONDS = 120
_UNWATCHED_SECONDS, _KEPT_SECONDS, _TICK = 15, 3600, 0.1
_RUNNING = "forecasts"
Further = Callable[[Question, list[Counts]], Sequence[Case[Any]]]


class Progress(Struct):
    """`encounter` is empty for the present fight."""

    id: str
    encounter: str
    question: Question
    runs: int
    counts: list[Counts]
    state: Literal["running", "done", "stopped"] = "running"

    @property
    def done(self) -> int:
        """Of each case that has begun."""
        return min((it.runs for it in self.counts if it.runs), default=0)


class Forecasts:
    def __init__(self, store: SharedStore) -> None:
        self.store = store

    def start(
        self,
        code: str,
        game: str,
        encounter: str,
        question: Question,
        cases: Sequence[Case[Any]],
        runs: int,
        further: Further,
    ) -> None:
        """Takes the place of any that the table has running. `further` gives any cases that the answers call for."""
        if len(self.store.read(_RUNNING).keys() - {code}) >= AT_ONCE:
            raise Busy(msg("This server is busy with other tables' forecasts. Try again in a minute."))
        progress = Progress(secrets.token_hex(8), encounter, question, runs, [Counts() for _ in cases])
        self.store.put(_RUNNING, code, progress.id.encode(), _UNWATCHED_SECONDS)
        self._publish(code, progress)
        Thread(target=self._follow, args=(code, progress, game, cases, further), daemon=True).start()

    def progress(self, code: str) -> Progress | None:
        """Asking is what keeps it running."""
        note, wanted = self.store.read(f"forecast {code}").get("progress"), self.store.read(_RUNNING).get(code)
        progress = json.decode(note, type=Progress) if note else None
        if progress and progress.state == "running":
            if wanted:
                self.store.put(_RUNNING, code, wanted, _UNWATCHED_SECONDS)
            else:
                progress.state = "stopped"
        return progress

    def cancel(self, code: str) -> None:
        self.store.remove(_RUNNING, code)

    def _publish(self, code: str, progress: Progress) -> None:
        self.store.put(f"forecast {code}", "progress", json.encode(progress), _KEPT_SECONDS)

    def _follow(self, code: str, progress: Progress, game: str, cases: Sequence[Case[Any]], further: Further) -> None:
        pool, began = Pool(game, cases, progress.runs, secrets.randbits(32)), monotonic()
        progress.counts = pool.counts
        try:
            while progress.state == "running":
                ended = pool.wait(_TICK)
                if self.store.read(_RUNNING).get(code) != progress.id.encode():
                    return
                whole = all(it.runs == progress.runs for it in progress.counts)
                if ended and whole and (cases := further(progress.question, progress.counts)):
                    pool = Pool(game, cases, progress.runs, secrets.randbits(32))
                    labels = [*progress.question.labels, *(case.label for case in cases)]
                    progress.question = replace(progress.question, labels=labels)
                    progress.counts = progress.counts + pool.counts
                elif ended or monotonic() - began > MOST_SECONDS:
                    progress.state = "done" if whole else "stopped"
                self._publish(code, progress)
            self.cancel(code)
        finally:
            pool.stop()
