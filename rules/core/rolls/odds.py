"""Exact odds, by counting rolls."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import comb

from rules.core.rolls.dice import Dice


def ways_by_total(dice: Dice) -> Counter[int]:
    """How many of the equally likely rolls give each sum of kept dice."""
    totals: Counter[int] = Counter()
    # Dice are dealt their faces from the highest down, so the first `keep` of them are the kept ones.
    dealt = Counter({(0, 0): 1})
    for face in range(dice.sides, 0, -1):
        following: Counter[tuple[int, int]] = Counter()
        for (placed, total), ways in dealt.items():
            free = dice.count - placed
            for showing in range(free + 1):
                arrangements = ways * comb(free, showing)
                if placed + showing < dice.keep:
                    following[placed + showing, total + showing * face] += arrangements
                else:
                    totals[total + (dice.keep - placed) * face] += arrangements * (face - 1) ** (free - showing)
        dealt = following
    return +totals


@lru_cache(maxsize=512)
def _ways_below(dice: Dice) -> list[int]:
    ways = ways_by_total(dice)
    return [0, *accumulate(ways[total] for total in range(dice.keep * dice.sides + 1))]


def ways_at_least(dice: Dice, total: int) -> int:
    below = _ways_below(dice)
    return below[-1] - below[min(max(total, 0), len(below) - 1)]
