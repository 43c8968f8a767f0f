import pytest

from rules.core.basics.errors import Malformed
from rules.core.game.scene import Source
from rules.core.model.commands import Command
from tests.support.fights import Fight, hero


@pytest.mark.parametrize(
    ("dice", "faces", "written", "total"),
    [
        ("4D+2B", [1, 2, 3, 4, 5, 6], "6d6k4", 18),
        ("3D + 1", [1, 2, 3], "3d6+1", 7),
        ("4d6k3", [1, 2, 3, 4], "4d6k3", 9),
        ("2d20kh1", [7, 19], "2d20k1", 19),
        ("d4+d6", [4, 6], "1d4+1d6", 10),
        ("d20 − d4", [11, 3], "1d20−1d4", 8),
        ("2d6+1+2", [3, 4], "2d6+3", 10),
        ("1d20+-5", [12], "1d20−5", 7),
        ("d%", [73], "1d100", 73),
        ("2 d6 + 1", [1, 1], "2d6+1", 3),
        ("5+d8", [8], "1d8+5", 13),
    ],
)
def test_dice_as_people_write_them(dice, faces, written, total):
    fight = Fight(hero("Ann"))
    fight.journal.play(
        Command(do="roll", actor="Ann", fields={"dice": dice}, rolls={"Ann": {"roll": faces}}), Source(None)
    )
    assert (fight.last_roll()["text"], fight.last_roll()["total"]) == (f"Ann rolls {written}", total)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("2d6 3", "two things"),
        ("1d20+5 2", "two things"),
        ("d4 d6", "two things"),
        ("4D-1D", "not a roll"),
        ("2d6k3", "not a roll"),
        ("2d6+", "not a roll"),
        ("12", "not a roll"),
        ("30d6+30d6", "limit is 50"),
    ],
)
def test_an_unclear_roll_is_refused(dice, words):
    with pytest.raises(Malformed, match=words):
        Fight(hero("Ann")).journal.play(Command(do="roll", fields={"dice": dice}), Source(lambda sides: 1))
