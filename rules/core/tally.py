"""A number that reaches a screen is a list of labelled terms, so the preview, the roll and the log cannot disagree."""

from typing import NamedTuple, Self

from rules.core.messages import Value, joined, signed


class Term(NamedTuple):
    label: Value
    amount: int
    unit: str = ""


class Tally:
    def __init__(self, label: Value, amount: int, unit: str = "") -> None:
        self.terms = [Term(label, amount, unit)]

    def add(self, label: Value, amount: int, unit: str = "") -> Self:
        if amount:
            self.terms.append(Term(label, amount, unit))
        return self

    def at_least(self, floor: int, label: Value) -> Self:
        return self.add(label, max(0, floor - self.total))

    @property
    def total(self) -> int:
        """The sum of the plain numbers; terms with a unit count dice."""
        return sum(term.amount for term in self.terms if not term.unit)

    def as_sum(self) -> Value:
        """Reads "Agility 4 + Athletics 4 − armor 2"."""
        first, *rest = self.terms
        if rest and not first.amount:
            first, *rest = rest
        parts = [first.label, first.amount]
        for term in rest:
            if not term.unit:
                parts += ["−" if term.amount < 0 else "+", term.label, abs(term.amount)]
        return joined(parts, " ")

    def as_list(self) -> Value:
        """Reads "Fighting 4D · Long Blades +2B · injury −1"."""
        first, *rest = self.terms
        parts = [joined([first.label, f"{first.amount}{first.unit}"], " ")]
        parts += [joined([term.label, signed(term.amount) + term.unit], " ") for term in rest]
        return joined(parts, " · ")
