"""Tests: test dice, bonus dice, penalty dice and degrees of success."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from rules.core import effects
from rules.core.actions import MODIFIERS, Chance, Preview
from rules.core.dice import Dice, Roll
from rules.core.fields import Field
from rules.core.messages import Value, joined, msg, nmsg, signed
from rules.core.odds import ways_at_least
from rules.core.tally import Tally
from rules.sifrp.abilities import ABILITIES, SPECIALTIES
from rules.sifrp.character import Character, Combat, CombatScene, CombatUse
from rules.sifrp.derived import ARMOR

DEGREES = [msg("Failure"), msg("One degree"), msg("Two degrees"), msg("Three degrees"), msg("Four degrees")]
_UNITS = {"test_dice": "D", "bonus_dice": "B", "modifier": ""}
GM_MODIFIERS = [
    Field("test_dice", msg("Test dice"), "number", low=-10, high=10, gm=True, section=MODIFIERS),
    Field("bonus_dice", msg("Bonus dice"), "number", low=-10, high=10, gm=True, section=MODIFIERS),
    Field("modifier", msg("Result"), "number", low=-99, high=99, gm=True, section=MODIFIERS),
]


def degrees(result: int, difficulty: int) -> int:
    return 0 if result < difficulty else min(4, 1 + (result - difficulty) // 5)


class Result(NamedTuple):
    """With no `roll`, penalties left no die to keep, and the test fails whatever its Difficulty."""

    roll: Roll | None
    total: int

    def degrees(self, difficulty: int) -> int:
        return degrees(self.total, difficulty) if self.roll else 0


class Pool(Tally):
    """Terms in "D" are test dice, or penalty dice when below zero. Terms in "B" are bonus dice."""

    def __init__(self, fight: Combat, character: Character, ability: str, specialty: str = "") -> None:
        super().__init__(ABILITIES[ability], character.rank(ability), "D")
        self.character = character
        self._fewest_kept = 1 if fight.options["keep_one_die"] else 0
        if specialty:
            self.add(SPECIALTIES[ability][specialty], character.bonus_dice(ability, specialty), "B")
        self.add(ARMOR, -character.armor.penalty if ability == "Agility" else 0)
        self.add(nmsg("injury", "injuries", character.injuries), -character.injuries)
        self.add(nmsg("wound", "wounds", character.wounds), -character.wounds, "D")
        self.add(msg("fatigue"), -character.fatigue)
        for name, unit in _UNITS.items():
            for label, amount in effects.modifiers(character, name):
                self.add(label, amount, unit)

    def with_gm_modifiers(self, use: CombatUse) -> Self:
        for name, unit in _UNITS.items():
            self.add(msg("GM"), use.number(name), unit)
        return self

    @property
    def test_dice(self) -> int:
        return sum(term.amount for term in self.terms if term.unit == "D" and term.amount > 0)

    @property
    def bonus_dice(self) -> int:
        """Before the limit, which is the number of test dice."""
        return max(0, sum(term.amount for term in self.terms if term.unit == "B"))

    @property
    def dice(self) -> Dice | None:
        """Penalty dice are still thrown: they only lower the number kept."""
        kept = max(sum(term.amount for term in self.terms if term.unit == "D"), self._fewest_kept)
        thrown = self.test_dice + min(self.bonus_dice, self.test_dice)
        return Dice(max(thrown, kept), 6, kept) if kept else None

    def shorthand(self) -> str:
        """Reads "4D+2B−1D+1"."""
        penalty = sum(term.amount for term in self.terms if term.unit == "D" and term.amount < 0)
        parts = ((min(self.bonus_dice, self.test_dice), "B"), (penalty, "D"), (self.total, ""))
        return f"{self.test_dice}D" + "".join(signed(amount) + unit for amount, unit in parts if amount)

    def describe(self) -> Value:
        if self.bonus_dice <= self.test_dice:
            return self.as_list()
        return joined([self.as_list(), msg("at most {n}B", n=self.test_dice)], " · ")

    def odds(self, difficulty: int) -> list[Chance]:
        """The chance of failure, and of each number of degrees."""
        dice = self.dice
        if dice is None:
            return [Chance(label, int(not degree), 1) for degree, label in enumerate(DEGREES)]
        every = 6**dice.count
        reach = [ways_at_least(dice, difficulty + 5 * step - self.total) for step in range(4)]
        ways = [more - fewer for more, fewer in pairwise([every, *reach, 0])]
        return [Chance(label, count, every) for label, count in zip(DEGREES, ways, strict=True)]

    def preview(
        self,
        difficulty: int | None = None,
        *,
        title: Value | None = None,
        note: Value | None = None,
        warning: Value | None = None,
    ) -> Preview:
        if self.dice is None:
            warning = warning or msg("Penalty dice leave no die to keep, so this test will fail.")
        odds = [] if difficulty is None else self.odds(difficulty)
        return Preview(dice=self.dice, tally=self.describe(), odds=odds, title=title, note=note, warning=warning)

    def roll(
        self,
        scene: CombatScene,
        purpose: str,
        title: Value,
        *,
        target: Character | None = None,
        secret: bool = False,
        unseen: bool = False,
    ) -> Result:
        dice = self.dice
        roll = None
        if dice:
            roll = scene.roll(self.character, purpose, dice, title, target=target, secret=secret, unseen=unseen)
        if not (unseen or (secret and scene.seat.gm)):  # losing the bonus would give the roll away
            effects.remove(self.character, "pass")
        return Result(roll, roll.total + self.total if roll else 0)

    def tell(
        self,
        scene: CombatScene,
        text: Value,
        result: Result,
        *,
        against: Value = "",
        sums: Sequence[Value] = (),
        verdict: Value | None = None,
        kind: str = "",
        secret_to: Iterable[Character] | None = None,
    ) -> None:
        arithmetic = joined([self._arithmetic(result), against], " ")
        scene.tell(
            text,
            roll=result.roll,
            total=result.total,
            verdict=verdict,
            kind=kind,
            secret_to=secret_to,
            sums=[self.character.veil(self.describe()), arithmetic, *sums],
        )

    def _arithmetic(self, result: Result) -> Value:
        """Reads "19 − 1 injury = 18"."""
        if result.roll is None:
            return msg("No die is left to keep: 0")
        parts: list[Value] = [result.roll.total]
        for term in self.terms:
            if not term.unit:
                parts += ["−" if term.amount < 0 else "+", abs(term.amount), term.label]
        return joined([*parts, "=", result.total] if len(parts) > 1 else parts, " ")
