"""What is stored of a competition: an elimination bracket, or standings. Its game says what the scores mean."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from rules.core.basics.messages import Value, Who, msg, nmsg

WALKOVER = msg("walkover")


class Match(Struct, kw_only=True, omit_defaults=True):
    """A place is empty until the match before it is decided, and stays so for a bye."""

    pair: list[str]
    scores: list[int] = []
    exchanges: int = 0
    decided: bool = False
    winner: str = ""
    note: Value = ""

    @property
    def ready(self) -> bool:
        return all(self.pair) and not self.decided


class Standing(Struct, kw_only=True, omit_defaults=True):
    who: str
    scores: list[int] = []
    out: bool = False
    note: Value = ""


class Competition(Struct, kw_only=True, omit_defaults=True):
    kind: str
    title: Value
    settings: dict[str, int | str] = {}
    bracket: list[list[Match]] = []
    latest: tuple[int, int] | None = None  # the round and place of the match that the room is watching
    withdrawn: list[str] = []
    standings: list[Standing] = []
    round: int = 0
    stage: Value = ""  # for standings, what comes next
    over: bool = False
    champions: list[str] = []

    def matches(self) -> Iterator[tuple[tuple[int, int], Match]]:
        for number, matches in enumerate(self.bracket):
            for place, match in enumerate(matches):
                yield (number, place), match

    @property
    def due(self) -> tuple[tuple[int, int], Match] | None:
        """The match that is being watched if it goes on, and otherwise the first that can be played."""
        ready = [] if self.over else [(at, match) for at, match in self.matches() if match.ready]
        return min(ready, key=lambda found: found[0] != self.latest, default=None)


class Debt(Struct, frozen=True, omit_defaults=True):
    """Names are kept with it, since it can outlast a creditor's stay at the table."""

    id: str
    debtor: Who
    creditor: Who
    what: Value


def draw_up(entrants: Sequence[str]) -> list[list[Match]]:
    """Neighbours meet first. Byes are spread evenly, and never meet each other."""
    count = 1 << (len(entrants) - 1).bit_length() - 1
    byes, waiting = 2 * count - len(entrants), iter(entrants)
    has_bye = [place * byes % count < byes for place in range(count)]
    bracket = [[Match(pair=[next(waiting), "" if bye else next(waiting)]) for bye in has_bye]]
    while len(bracket[-1]) > 1:
        bracket.append([Match(pair=["", ""]) for _ in bracket[-1][::2]])
    return bracket


def carry_forward(competition: Competition, gone: Collection[str]) -> list[Match]:
    """Moves winners up, and settles byes and walkovers. Returns the walkovers."""
    walkovers = []
    for (number, place), match in competition.matches():
        if match.decided:
            continue
        feeders = competition.bracket[number - 1][2 * place : 2 * place + 2] if number else []
        if feeders:
            match.pair = [feeder.winner for feeder in feeders]
        fit = [who for who in match.pair if who and who not in gone]
        if len(fit) < 2 and all(feeder.decided for feeder in feeders):
            match.decided, match.winner = True, "".join(fit)
            if all(match.pair):
                match.note = WALKOVER
                walkovers.append(match)
    return walkovers


def round_name(competition: Competition, number: int) -> Value:
    to_go = len(competition.bracket) - number
    if to_go > 3:
        return nmsg("Round of {n}", "Round of {n}", 2**to_go)
    return [msg("Final"), msg("Semi-finals"), msg("Quarter-finals")][to_go - 1]
