"""Competitions as one audience may see them."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.basics.messages import Value, joined, mentions, msg, nmsg
from rules.core.model.competitions import Competition, Debt, Match, round_name
from rules.core.model.fight import C, Fight, Seat

_ROUNDS_SHOWN = 3


class Place(Struct, frozen=True, kw_only=True):
    """One name on the board. It is empty for a bye, and for a place that is yet to be won."""

    name: str = ""
    player: bool = False
    scores: list[int] = []
    won: bool = False
    out: bool = False
    note: Value = ""


class Pairing(Struct, frozen=True, kw_only=True):
    places: list[Place]
    decided: bool
    current: bool
    note: Value


class Round(Struct, frozen=True):
    name: Value
    pairings: list[Pairing]


class Honour(Struct, frozen=True):
    title: Value
    champions: list[str]


class Board(Struct, frozen=True, kw_only=True):
    """The competition that was played last, with the champions of them all. `first` is the round to show first."""

    title: Value
    stage: Value
    next: Value
    over: bool
    rounds: list[Round]
    first: int
    standings: list[Place]
    honours: list[Honour]
    debts: list[Debt]

    @property
    def near_rounds(self) -> list[Round]:
        return self.rounds[self.first : self.first + _ROUNDS_SHOWN]


def board(fight: Fight[C], seat: Seat) -> Board | None:
    if not fight.competitions:
        return None
    shown, known = fight.competitions[-1], {it.id: it for it in fight.combatants if seat.plays(it) or not it.hidden}

    def place(who: str) -> Place:
        return Place(name=known[who].name, player=known[who].player) if who in known else Place(name="?" * bool(who))

    due = shown.due
    watched = shown.latest or (due[0] if due else (max(0, len(shown.bracket) - 1), 0))
    ranked = sorted(shown.standings, key=lambda it: (it.who not in shown.champions, it.out, -len(it.scores)))
    return Board(
        title=shown.title,
        stage=round_name(shown, watched[0]) if len(shown.bracket) > 1 and not shown.over else shown.stage,
        next=msg("{one} against {other}", one=place(due[1].pair[0]).name, other=place(due[1].pair[1]).name)
        if due
        else _crowned([place(who).name for who in shown.champions]) or shown.stage,
        over=shown.over,
        rounds=_rounds(shown, watched, place),
        first=max(0, min(watched[0], len(shown.bracket) - _ROUNDS_SHOWN)),
        standings=[
            replace(place(it.who), scores=it.scores, won=it.who in shown.champions, out=it.out, note=it.note)
            for it in ranked
            if it.who in known
        ],
        honours=[
            Honour(it.title, [place(who).name for who in it.champions]) for it in fight.competitions if it.champions
        ],
        debts=_debts(fight, seat),
    )


def _crowned(names: list[str]) -> Value:
    return nmsg("Champion: {who}", "Champions: {who}", len(names), who=joined(names)) if names else ""


def _rounds(shown: Competition, watched: tuple[int, int], place: Callable[[str], Place]) -> list[Round]:
    def pairing(match: Match, *, current: bool) -> Pairing:
        places = [
            replace(
                place(who),
                scores=match.scores[side : side + 1],
                won=bool(who) and who == match.winner,
                out=bool(who) and match.decided and who != match.winner,
            )
            for side, who in enumerate(match.pair)
        ]
        return Pairing(places=places, decided=match.decided, current=current, note=match.note)

    return [
        Round(
            round_name(shown, number) if len(shown.bracket) > 1 else "",
            [pairing(match, current=(number, index) == watched) for index, match in enumerate(matches)],
        )
        for number, matches in enumerate(shown.bracket)
    ]


def _debts(fight: Fight[C], seat: Seat) -> list[Debt]:
    """The players' own first, and then the newest."""
    unseen = {*fight.gone_hidden, *(it.id for it in fight.combatants if it.hidden and not seat.plays(it))}
    players = {it.id for it in fight.combatants if it.player}
    named = [(set(mentions(joined([debt.debtor, debt.creditor]))), debt) for debt in reversed(fight.debts)]
    return [debt for ids, debt in sorted(named, key=lambda it: it[0].isdisjoint(players)) if ids.isdisjoint(unseen)]
