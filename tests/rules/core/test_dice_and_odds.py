from collections import Counter
from itertools import product

import icepool
import pytest

from rules.core.basics.errors import Malformed
from rules.core.rolls.dice import Dice, from_faces, from_total, read_dice
from rules.core.rolls.odds import ways_at_least, ways_by_total


def test_four_dice_with_a_penalty_die_reach_twelve_in_799_of_1296_rolls():
    assert ways_at_least(Dice(4, 6, 3), 12) == 799
    assert ways_at_least(Dice(4, 6, 3), 0) == 1296


@pytest.mark.parametrize(("count", "sides", "keep"), [(1, 20, 1), (3, 6, 3), (4, 6, 1), (5, 6, 3), (4, 8, 2)])
def test_counting_agrees_with_trying_every_roll(count, sides, keep):
    rolls = product(range(1, sides + 1), repeat=count)
    assert ways_by_total(Dice(count, sides, keep)) == Counter(sum(sorted(roll)[-keep:]) for roll in rolls)


@pytest.mark.parametrize(("count", "keep"), [(10, 5), (14, 7), (20, 3)])
def test_large_pools_agree_with_icepool(count, keep):
    assert ways_by_total(Dice(count, 6, keep)) == dict(icepool.d6.highest(count, keep).items())


def test_totals_out_of_reach_have_no_ways():
    assert ways_at_least(Dice(2, 6, 2), 13) == 0
    assert ways_at_least(Dice(2, 6, 2), 12) == 1


def test_the_highest_dice_are_kept():
    roll = from_faces(Dice(5, 6, 3), [2, 6, 1, 5, 3], real=True)
    assert (roll.faces, roll.total) == ([6, 5, 3, 2, 1], 14)


@pytest.mark.parametrize("face", [0, 7, -1])
def test_an_impossible_face_is_named(face):
    with pytest.raises(Malformed, match=f"A d6 cannot show {face}"):
        from_faces(Dice(2, 6, 2), [3, face], real=True)


@pytest.mark.parametrize("total", [2, 19])
def test_an_impossible_total_gives_the_range(total):
    with pytest.raises(Malformed, match="between 3 and 18"):
        from_total(Dice(5, 6, 3), total)


@pytest.mark.parametrize(
    ("text", "count", "sides", "modifier"), [("d20", 1, 20, 0), ("2D6 + 1", 2, 6, 1), ("3d8−2", 3, 8, -2)]
)
def test_dice_notation(text, count, sides, modifier):
    assert read_dice(text) == (Dice(count, sides, count), modifier)


@pytest.mark.parametrize("text", ["", "six", "0d6", "2d1", "2d101", "51d6", "2d6+", "2d6*2", "9" * 5000 + "d6"])
def test_bad_dice_notation(text):
    with pytest.raises(Malformed):
        read_dice(text)
