"""Dice to throw, and how they fell."""

import re
from collections.abc import Callable

from msgspec import Struct

from rules.core.basics import limits
from rules.core.basics.errors import Malformed
from rules.core.basics.messages import Msg, msg, nmsg
from rules.core.basics.text import excerpt, plain

Die = Callable[[int], int]
"""Throws one die with that many sides."""


class Dice(Struct, frozen=True, omit_defaults=True):
    """Every die is thrown, and the highest `keep` are summed. A game with many kinds of dice asks for `notation`."""

    count: int
    sides: int
    keep: int
    notation: bool = False

    def __post_init__(self) -> None:
        if self.count > limits.DICE:
            raise Malformed(msg("That is {n} dice, and the limit is {limit}.", n=self.count, limit=limits.DICE))

    def describe(self) -> Msg:
        if self.notation or self.sides != 6:
            if self.keep < self.count:
                return msg("{n}d{sides}, keep {keep}", n=self.count, sides=self.sides, keep=self.keep)
            return msg("{n}d{sides}", n=self.count, sides=self.sides)
        if self.keep < self.count:
            return msg("{n} dice, keep {keep}", n=self.count, keep=self.keep)
        return nmsg("{n} die", "{n} dice", self.count)


class Roll(Struct, frozen=True, omit_defaults=True):
    """Faces are highest first, and empty when a person gave only their total."""

    dice: Dice
    faces: list[int]
    total: int
    real: bool = False


def from_faces(dice: Dice, faces: list[int], *, real: bool) -> Roll:
    for face in faces:
        if not 1 <= face <= dice.sides:
            raise Malformed(msg("A d{sides} cannot show {face}.", sides=dice.sides, face=excerpt(face)))
    ordered = sorted(faces, reverse=True)
    return Roll(dice, ordered, sum(ordered[: dice.keep]), real)


def from_total(dice: Dice, total: int) -> Roll:
    low, high = dice.keep, dice.keep * dice.sides
    if not low <= total <= high:
        problem = msg(
            "The kept dice add up to between {low} and {high}, not {total}.", low=low, high=high, total=excerpt(total)
        )
        raise Malformed(problem)
    return Roll(dice, [], total, real=True)


def read_dice(text: str) -> tuple[Dice, int]:
    """Reads "2d6+1" or "d20" as dice and a modifier."""
    match = re.fullmatch(r"([0-9]{0,4}) ?d ?([0-9]{1,4}) ?(?:([+-]) ?([0-9]{1,3}))?", plain(text).lower())
    if not match or int(match[1] or 1) < 1 or not 2 <= int(match[2]) <= limits.SIDES:
        raise Malformed(
            msg(
                "“{text}” is not a roll. Write it like 2d6+1, with dice of 2 to {sides} sides.",
                text=excerpt(text),
                sides=limits.SIDES,
            )
        )
    count = int(match[1] or 1)
    return Dice(count, int(match[2]), count), int(match[3] + match[4]) if match[3] else 0
