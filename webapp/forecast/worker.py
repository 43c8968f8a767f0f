"""A process that runs its share of a forecast: a job comes on standard input, and counts go out a line at a time."""

import gc
import os
import random
import sys
import time
from typing import Any

from msgspec import Raw, Struct, json

from rules.core.forecast.questions import Case
from rules.core.forecast.runs import Counts, run_bout, run_fight
from rules.games import GAMES

_REPORT_SECONDS = 0.1


class Job(Struct):
    """This worker takes every `workers`th run, from its own `number`."""

    game: str
    cases: Raw
    runs: int
    seed: int
    number: int
    workers: int


def work(job: Job) -> None:
    game = GAMES[job.game]
    typed: Any = Case
    cases: list[Case[Any]] = json.decode(job.cases, type=list[typed[game.combatant]])
    generator, reported = random.Random(), time.monotonic()
    counts, runs, draw = [Counts() for _ in cases], range(job.number, job.runs, job.workers), generator.random

    def die(sides: int) -> int:
        return int(draw() * sides) + 1

    for run in runs:
        for case, counted in zip(cases, counts, strict=True):
            # Each run has a seed of its own, so the answer does not depend on how many workers share the runs.
            generator.seed(f"{job.seed} {run}")
            if case.bout:
                run_bout(game, case.fight, case.bout, die, counted)
            else:
                run_fight(game, case.fight, die, counted)
        if run == runs[-1] or time.monotonic() - reported > _REPORT_SECONDS:
            sys.stdout.buffer.write(json.encode(counts) + b"\n")
            sys.stdout.buffer.flush()
            counts, reported = [Counts() for _ in cases], time.monotonic()


if __name__ == "__main__":
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        work(json.decode(sys.stdin.buffer.read(), type=Job))
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(1)  # whoever asked has gone
