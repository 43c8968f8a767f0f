"""Any dice, as people write them: 2d6+1, d4+d6, 4d6k3, d% and 4D+2B."""

import re
from typing import NamedTuple

from rules.core.basics import limits
from rules.core.basics.errors import Malformed
from rules.core.basics.messages import msg, signed
from rules.core.basics.text import excerpt, plain
from rules.core.rolls.dice import Dice, Roll

_TERM = re.compile(r"([+-]{0,2})(?:(\d{0,3})d(\d{1,4}|%)(?:kh?(\d{1,3}))?|(\d{1,3})d(?:\+(\d{1,3})b)?|(\d{1,3}))")


class Throw(NamedTuple):
    sign: int
    dice: Dice


class FreeRoll(NamedTuple):
    throws: list[Throw]
    modifier: int

    def __str__(self) -> str:
        parts = [("−" if sign < 0 else "+") + _written(dice) for sign, dice in self.throws]
        return "".join(parts).removeprefix("+") + (signed(self.modifier) if self.modifier else "")

    def amounts(self, rolls: list[Roll]) -> list[int]:
        """What each throw, and then the modifier, adds to the total."""
        thrown = [sign * roll.total for (sign, _), roll in zip(self.throws, rolls, strict=True)]
        return [*thrown, self.modifier] if self.modifier else thrown


def _written(dice: Dice) -> str:
    return f"{dice.count}d{dice.sides}" + (f"k{dice.keep}" if dice.keep < dice.count else "")


def read_free_roll(text: str) -> FreeRoll:
    """A count with no sides, as in 4D+2B, is of six-sided dice, and its bonus dice are thrown but not kept."""
    if re.search(r"[\w%] +\w", plain(text)) and not re.fullmatch(r"\d+ d\d+( ?[+-] ?\d+)?", plain(text).lower()):
        raise Malformed(msg("“{text}” could mean two things. Put + or − between its parts.", text=excerpt(text)))
    rest, throws, modifier = "+" + plain(text).lower().replace(" ", "").removeprefix("+"), list[Throw](), 0
    while rest and (term := _TERM.match(rest)) and term[1]:
        signs, count, sides, keep, plain_dice, bonus, number = term.groups()
        sign = -1 if signs.count("-") == 1 else 1
        if number:
            modifier += sign * int(number)
        elif sides:
            count = int(count or 1)
            throws.append(Throw(sign, Dice(count, 100 if sides == "%" else int(sides), int(keep or count))))
        elif sign > 0:  # "−1D" is a penalty die in one game and a die to subtract in another
            throws.append(Throw(sign, Dice(int(plain_dice) + int(bonus or 0), 6, int(plain_dice))))
        else:
            break
        rest = rest[term.end() :]
    if rest or not throws or not all(0 < it.keep <= it.count and 2 <= it.sides <= limits.SIDES for _, it in throws):
        raise Malformed(
            msg(
                "“{text}” is not a roll. Write it like 2d6+1, d4+d6, 4d6k3 or 4D+2B, with dice of 2 to {sides} sides.",
                text=excerpt(text),
                sides=limits.SIDES,
            )
        )
    return FreeRoll(throws, modifier)


def as_one(rolls: list[Roll]) -> Roll:
    """For showing several throws in a row, with the dice that were not kept last."""
    if len(rolls) == 1:
        return rolls[0]
    kept = [face for roll in rolls for face in roll.faces[: roll.dice.keep]]
    dropped = [face for roll in rolls for face in roll.faces[roll.dice.keep :]]
    thrown = [roll.dice for roll in rolls]
    dice = Dice(sum(it.count for it in thrown), max(it.sides for it in thrown), sum(it.keep for it in thrown))
    faces = kept + dropped if all(roll.faces for roll in rolls) else []
    return Roll(dice, faces, sum(roll.total for roll in rolls), any(roll.real for roll in rolls))
