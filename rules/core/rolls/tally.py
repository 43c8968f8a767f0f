"""A number that reaches a screen is a list of labelled terms, so the preview, the roll and the log cannot disagree."""

from typing import NamedTuple, Self

from rules.core.basics.messages import Value, joined, signed


class Term(NamedTuple):
    label: Value
    amount: int
    unit: str = ""


class Tally:
    """`total` is the sum of the plain numbers; terms with a unit count dice.

    A forecast makes millions of these, so the terms are bare tuples until someone reads them.
    """

    def __init__(self, label: Value, amount: int, unit: str = "") -> None:
        self._terms = [(label, amount, unit)]
        self.total = 0 if unit else amount

    def add(self, label: Value, amount: int, unit: str = "") -> Self:
        if amount:
            self._terms.append((label, amount, unit))
            if not unit:
                self.total += amount
        return self

    def at_least(self, floor: int, label: Value) -> Self:
        return self.add(label, floor - self.total) if self.total < floor else self

    def leave_out(self, *labels: Value) -> None:
        self._terms = [term for term in self._terms if term[0] not in labels]
        self.total = sum(amount for _, amount, unit in self._terms if not unit)

    @property
    def terms(self) -> list[Term]:
        return list(map(Term._make, self._terms))

    def as_sum(self) -> Value:
        """Reads "skill 4 + weapon 1 − armor 2"."""
        first, *rest = self.terms
        if rest and not first.amount:
            first, *rest = rest
        parts = [first.label, first.amount]
        for term in rest:
            if not term.unit:
                parts += ["−" if term.amount < 0 else "+", term.label, abs(term.amount)]
        return joined(parts, " ")

    def as_equation(self) -> Value:
        """The sum with its total, which a single term does not need."""
        return joined([self.as_sum(), "=", self.total], " ") if len(self._terms) > 1 else self.as_sum()

    def as_list(self) -> Value:
        """Reads "skill 4D · weapon +2D · injury −1"."""
        first, *rest = self.terms
        parts = [joined([first.label, f"{first.amount}{first.unit}"], " ")]
        parts += [joined([term.label, signed(term.amount) + term.unit], " ") for term in rest]
        return joined(parts, " · ")
