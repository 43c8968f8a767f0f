"""One run of a fight or a bout, and the count of how many runs have gone each way."""

from collections import Counter
from typing import Any

from msgspec import Struct

from rules.core.forecast.rehearsal import Rehearsal
from rules.core.game.ruleset import Ruleset
from rules.core.game.tactics import Move
from rules.core.model.fight import C, Fight
from rules.core.rolls.dice import Die


class Bout(Struct, frozen=True):
    """Two who meet alone, the first always making this choice."""

    one: str
    other: str
    choice: Any


class Counts(Struct):
    """`wins` is by side, or in a bout by combatant. In a draw nobody is left standing."""

    runs: int = 0
    wins: dict[str, int] = {}
    draws: int = 0
    stalemates: int = 0
    rounds: dict[int, int] = {}
    defeats: dict[str, int] = {}
    deaths: dict[str, int] = {}
    harmed: dict[str, int] = {}

    def add(self, other: "Counts") -> None:
        for name in self.__struct_fields__:
            mine, theirs = getattr(self, name), getattr(other, name)
            setattr(self, name, mine + theirs if isinstance(mine, int) else dict(Counter(mine) + Counter(theirs)))


def _count(counter: dict[Any, int], key: object) -> None:
    counter[key] = counter.get(key, 0) + 1


def _as_able(game: Ruleset[C], start: Fight[C], fight: Fight[C], combatant: C) -> bool:
    before = start.get(combatant.id)
    return game.can_fight(fight, combatant) or not (before and game.can_fight(start, before))


def run_fight(game: Ruleset[C], start: Fight[C], die: Die, counts: Counts) -> None:
    fight = start.copy()
    scene = Rehearsal(game, fight, die, {})
    if fight.phase != "running":
        # Where the rules leave a tie to the order of the list, that order must favour nobody.
        fight.combatants.sort(key=lambda combatant: die(1000))
        scene.play(Move("start"))
    first = fight.round
    last = scene.fight_on()
    sides = {it.side for it in fight.combatants if game.can_fight(fight, it)}
    fallen = {
        it.id for it in fight.combatants if it.out or (it.side not in sides) or not _as_able(game, start, fight, it)
    }
    if fight.phase == "running":
        scene.play(Move("end-fight", complete=True))
    counts.runs += 1
    if len(sides) > 1:
        counts.stalemates += 1
    else:
        _count(counts.rounds, last - first + 1)
        if sides:
            _count(counts.wins, sides.pop())
        else:
            counts.draws += 1
    after = {it.id: it for it in fight.combatants}
    for before in start.combatants:
        if before.standing and (combatant := after.get(before.id)):
            dead = game.is_dead(combatant)
            if dead or combatant.id in fallen:
                _count(counts.defeats, combatant.id)
            if dead:
                _count(counts.deaths, combatant.id)
            elif game.lasting_harm(combatant) > game.lasting_harm(before):
                _count(counts.harmed, combatant.id)


def run_bout(game: Ruleset[C], start: Fight[C], bout: Bout, die: Die, counts: Counts) -> None:
    assert game.bouts
    scene = Rehearsal(game, start.copy(), die, {(bout.one, game.bouts.purpose): bout.choice})
    one, other = (scene.fight.find(who, scene.seat) for who in (bout.one, bout.other))
    counts.runs += 1
    _count(counts.wins, game.bouts.play(scene, one, other))
