"""Counts as chances, with their margins of error and a plain verdict."""

from math import sqrt
from typing import Any

from msgspec import Struct

from rules.core.basics.messages import Value, msg
from rules.core.forecast.questions import Fighter, Question
from rules.core.forecast.runs import Counts

_Z = 1.96
_VERDICTS = [
    (0.95, msg("A safe fight: the party almost always wins.")),
    (0.75, msg("The party should win.")),
    (0.58, msg("A hard fight, which leans to the party.")),
    (0.42, msg("A fair fight: it could go either way.")),
    (0.15, msg("The party will probably lose.")),
    (0.0, msg("A rout: the party almost always loses.")),
]


class Share(Struct, frozen=True):
    count: int
    runs: int

    @property
    def value(self) -> float:
        return self.count / self.runs if self.runs else 0

    @property
    def margin(self) -> float:
        """The farther end of Wilson's 95% interval, which unlike the usual formula is not 0 at 0% or 100%."""
        runs, share = max(1, self.runs), self.value
        middle = (share + _Z**2 / (2 * runs)) / (1 + _Z**2 / runs)
        half = _Z * sqrt(share * (1 - share) / runs + _Z**2 / (4 * runs**2)) / (1 + _Z**2 / runs)
        return half + abs(middle - share)


class Risk(Struct, frozen=True):
    fighter: Fighter
    defeat: Share
    death: Share
    harm: Share


class Report(Struct, frozen=True, kw_only=True):
    verdict: Value
    wins: dict[str, Share]
    draws: Share
    stalemates: Share
    lengths: dict[int, Share]
    median: int | None
    risks: list[Risk]


def report(question: Question, counts: Counts) -> Report:
    def share(count: int) -> Share:
        return Share(count, counts.runs)

    fighters = sorted(question.fighters, key=lambda it: (it.side != question.ours, it.side, it.name))
    wins = {it.side: share(counts.wins.get(it.side, 0)) for it in fighters}
    lengths = [rounds for rounds, count in sorted(counts.rounds.items()) for _ in range(count)]
    decided = Share(wins[question.ours].count, counts.runs - counts.stalemates - counts.draws)
    verdict = next(words for least, words in _VERDICTS if decided.value >= least)
    if 2 * counts.stalemates > counts.runs:
        verdict = msg("A stalemate: neither side can finish the other.")
    elif not decided.runs:
        verdict = msg("Both sides fall together.")
    return Report(
        verdict=verdict,
        wins=wins,
        draws=share(counts.draws),
        stalemates=share(counts.stalemates),
        lengths={n: share(counts.rounds.get(n, 0)) for n in range(1, max(counts.rounds, default=0) + 1)},
        median=lengths[len(lengths) // 2] if lengths else None,
        risks=[
            Risk(it, *(share(by.get(it.id, 0)) for by in (counts.defeats, counts.deaths, counts.harmed)))
            for it in fighters
        ],
    )


def our_chances(question: Question, counts: list[Counts]) -> list[tuple[Value, Share]]:
    chances = [
        (label, Share(it.wins.get(question.ours, 0), it.runs))
        for label, it in zip(question.labels, counts, strict=True)
        if it.runs
    ]
    return sorted(chances, key=lambda it: it[0] if isinstance(it[0], int) else 0)


def report_json(question: Question, counts: Counts) -> dict[str, Any]:
    shown = report(question, counts)
    return {
        "runs": counts.runs,
        "wins": {side: share.value for side, share in shown.wins.items()},
        "margins": {side: round(share.margin, 4) for side, share in shown.wins.items()},
        "draws": shown.draws.value,
        "stalemates": shown.stalemates.value,
        "median_rounds": shown.median,
        "rounds": {str(rounds): share.value for rounds, share in shown.lengths.items() if share.count},
        "combatants": [
            {
                "name": it.fighter.name,
                "side": it.fighter.side,
                "defeat": it.defeat.value,
                "death": it.death.value,
                "lasting_harm": it.harm.value,
            }
            for it in shown.risks
        ],
    }
