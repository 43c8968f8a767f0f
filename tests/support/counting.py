"""Counts the outcomes of an action by playing it with every fall of its dice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from tests.support import insides

PRELUDES = ("quickdraw", "footing", "reaction", "will", "pain", "fumble", "position", "might", "fear", "curse")
"""Rolls that can come before the one that is previewed. Its odds take it that they went well."""
SECOND_THROWS = ("reroll", "second-roll")
IN_FLIGHT = "It arrives"
"""How the verdict begins on a shot that is judged later."""
DEEPEST = 3
"""An open-ended roll is followed through this many dice."""


class _Enough(Exception):
    pass


@cache
def falls(dice, *, every_face):
    """Faces with their chance: all that differ, or one fall for each kept total. The lowest is then all 1s."""
    count, sides, keep = dice
    chances, examples = Counter(), {}
    for faces in combinations_with_replacement(range(sides, 0, -1), count):
        kind = faces if every_face else sum(faces[:keep])
        examples[kind] = list(faces)
        chances[kind] += factorial(count) // prod(map(factorial, Counter(faces).values()))
    return [(examples[kind], Fraction(ways, sides**count)) for kind, ways in chances.items()]


class Attempt:
    """`play(die)` plays the action. Its rolls are the actor's, or with no actor anyone's, until `rolls` are told."""

    def __init__(self, play, actor, rolls=1):
        self.play, self.actor, self.rolls = play, actor, rolls

    def run(self, given=None):
        """Gives the rolls as told, and each one's purpose and dice. It stops at a roll beyond the `given` faces."""
        told, thrown, untold = [], [], []

        def faces_for(who, purpose, dice):
            if purpose in PRELUDES or self.actor not in (None, who) or (thrown and not self._goes_on(thrown, purpose)):
                return None
            thrown.append((purpose, dice))
            untold.append(purpose)
            if given is None:
                return [1 + (dice[1] // 2 + place) % dice[1] for place in range(dice[0])]
            if len(thrown) > len(given):
                raise _Enough
            return given[len(thrown) - 1]

        def in_flight():
            return told and told[-1].verdict.startswith(IN_FLIGHT)

        def hear(roll):
            if roll.dice and untold:
                untold.clear()
                told.append(roll)
            elif not roll.dice and in_flight():
                told[-1] = told[-1]._replace(sums=roll.sums, verdict=roll.verdict)
            if len(told) == self.rolls and not in_flight():
                raise _Enough

        try:
            with insides.rigging(faces_for, hear):
                # A 3 is no fumble where low is bad, and a success where low is good.
                self.play(lambda sides: min(3, sides))
        except _Enough:
            pass
        return told, thrown

    @staticmethod
    def _goes_on(thrown, purpose):
        return purpose in (thrown[0][0], *SECOND_THROWS)

    def outcomes(self):
        """The chance of each list of verdicts. What is beyond counting is under None."""
        chances, queue = Counter(), [([], Fraction(1))]
        ones = self._with_ones()
        while queue:
            given, chance = queue.pop()
            told, thrown = self.run(given)
            if len(thrown) <= len(given):
                chances[tuple(roll.verdict for roll in told)] += chance
            elif len(given) == DEEPEST:
                chances[None] += chance
            else:
                queue += [([*given, faces], chance * share) for faces, share in falls(thrown[-1][1], every_face=ones)]
        return chances

    def _with_ones(self):
        """Whether single faces matter, as they do if 1s are thrown again."""
        count = self.run([])[1][0][1][0]
        return any(purpose == "reroll" for purpose, _ in self.run([[1] * count])[1])
