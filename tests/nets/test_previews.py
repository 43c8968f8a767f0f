"""The preview is the roll: its dice are those thrown, and its odds are what counting the outcomes gives."""

import random
import re
from collections import Counter, defaultdict
from functools import partial

import pytest

from tests.support import insides
from tests.support.counting import Attempt
from tests.support.situations import visit
from tests.support.stage import Theatre

CONTESTS = ("contest", "clash", "battle", "quick-combat")
"""Both sides roll, which makes 400 falls, so each is counted once."""
NOTHING_TO_COMPARE = {
    # They show only a warning, or dice for what seldom follows: a fall, a chase, hiding, or hours unconscious.
    "sifrp": "assist burn-destiny flee move spend-destiny sprint step-in take-cover time-passes yield",
    # They show only the way, and its cost.
    "gods-and-monsters": "move pick-up take-cover",
    "termite": "dash move run take-cover withdraw",
    # They show only a warning, or a declaration's Defense and Exhaustion.
    "world-of-empire": "dodge first-aid flourish gaze-of-death improvise maneuver move parry pick-up reload "
    "take-cover time-passes wrestle",
}


def successes(verdict):
    found = re.search(r"(\d+) success", verdict)
    return int(found[1]) if found else 0


def first_of(*words):
    return lambda verdict: next((place for place, word in enumerate(words, 1) if word in verdict), 0)


def termite_grade(verdict, theirs=None):
    if theirs is None:
        return 3 if "Critical" in verdict else min(2, successes(verdict))
    return None if successes(verdict) == successes(theirs) else int(successes(verdict) > successes(theirs))


def monsters_grade(verdict, theirs="Failure"):
    return int(not verdict.startswith(("Miss", "Failure")) and theirs.startswith("Failure"))


GRADES = {
    "sifrp": first_of("One degree", "Two degrees", "Three degrees", "Four degrees"),
    "world-of-empire": first_of("Hit", "One level more", "Two levels more"),
    "termite": termite_grade,
    "gods-and-monsters": monsters_grade,
}
"""The place in a game's odds of what the log says. None is a tie, which is rolled again."""


def percents(shares):
    return " ".join(f"{float(share):.2%}" for share in shares)


class Auditor:
    def __init__(self, game):
        self.game, self.chance = game, random.Random(game)
        self.faults, self.compared, self._counted = defaultdict(dict), set(), set()
        self.on_the_map, self._times = set(), Counter()
        # There a declaration is rolled once everyone has declared, against the target as it then stands.
        self.declares = "declare" in insides.action_names(game)

    def look(self, stop):
        if stop.stage.waiting:
            return
        start = insides.Fork.of(stop.stage.app, stop.stage.code)
        for name in [*stop.who, None]:
            actor = name and start.id_of(name)
            fork = self._others_idle(start, actor) if self.declares and actor else start
            for action in fork.previewed(actor):
                for values in self._variations(fork, action, actor):
                    self.where = f"“{stop.name}”, {name or 'the GM'}"
                    self._audit(fork, action, actor, values)

    @staticmethod
    def _others_idle(fork, actor):
        """They declare something that leaves their Defense as the preview saw it."""
        for other in fork.standing():
            fork = (other != actor and fork.after("improvise", other, {"note": "Zz"}, None)) or fork
        return fork

    def _variations(self, fork, action, actor):
        """Against the last foe, as drawn, against one in each kind of place, and then with a field or two changed."""
        drawn, aimed = fork.form(action, actor, {}), {}
        fields = drawn.fields
        for field in fields:
            ids = sorted((option.value for option in field.options), key=lambda it: it not in fork.allies(actor))
            if field.name == "target" and ids:
                aimed["target"] = ids[-3 if "triple" in action else -2 :] if field.kind == "combatants" else ids[-1]
        yield aimed
        if aimed and not fork.mapped:
            yield {}
        for place, foe in {place: foe for foe, place in drawn.placed.items() if foe not in fork.allies(actor)}.items():
            if foe != aimed["target"] and place[0] != "far":
                yield {"target": foe}
        fields = [it for it in fields if it.kind == "flag" or (it.options and it.kind in ("choice", "combatant"))]
        changes = (action == "attack") if fork.mapped else 2 if action == "attack" else 1
        for _ in range(changes if fields else 0):
            changed = self.chance.sample(fields, min(2, len(fields)))
            yield aimed | {it.name: it.kind == "flag" or self.chance.choice(it.options).value for it in changed}

    def fault(self, kind, action, what):
        self.faults[kind].setdefault(action, []).append(f"{what}\n      at {self.where}")

    def _audit(self, fork, action, actor, values):
        shown = fork.form(action, actor, values)
        if shown.barred or not (shown.dice or shown.odds or pools_in(shown.words)):
            return
        self.where += f", with {shown.values}"
        action = shown.action

        play = partial(fork.after, action, actor, shown.values)
        if self.declares and shown.odds:
            if not (declared := play(None)):
                return
            play = partial(declared.after, "end-round", None, {})
        contest = action in CONTESTS
        attempt = Attempt(play, None if contest else actor, 1 + contest)
        told, thrown = attempt.run()
        if len(told) < attempt.rolls:
            return
        self.compared.add(action)
        place = shown.placed.get(str(shown.values.get("target")))
        if shown.odds and place:
            self.on_the_map |= {(action, how) for how, so in (("moves", shown.moves), ("cover", place[1])) if so}
        if shown.dice and shown.dice != thrown[0][1]:
            self.fault("dice", action, f"shows {shown.dice} and throws {thrown[0][1]}, as count, sides and kept")
        if pools := pools_in(shown.words):
            rolled = [(roll.dice, roll.added) for roll in Attempt(play, actor, len(pools)).run()[0]]
            if rolled != pools[: len(rolled)]:
                self.fault("dice", action, f"shows “{shown.words}” and rolls {rolled}")
        listed = shown.listed.get(str(shown.values.get("target")))
        if listed and shown.odds and listed != shown.odds:
            self.fault("odds", action, f"lists {percents(listed)} by the target, and {percents(shown.odds)} below")
        case = action if contest else (*shown.odds, *((roll.dice, roll.added, roll.verdict) for roll in told))
        if shown.odds and case not in self._counted and self._still_counts(fork, action, place):
            self._counted.add(case)
            self._count(action, attempt, shown, told[0].sums)

    def _still_counts(self, fork, action, place):
        """Counting is slow on a map, so there it is done a few times for each kind of place."""
        self._times[action, place] += fork.mapped
        return not fork.mapped or self._times[action, place] <= (3 if action in ("attack", "charge") else 1)

    def _count(self, action, attempt, shown, sums):
        outcomes, counted = attempt.outcomes(), [0] * len(shown.odds)
        slack = outcomes.pop(None, 0)
        for verdicts, chance in outcomes.items():
            if (grade := GRADES[self.game](*verdicts) if verdicts else 0) is not None:
                counted[min(grade, len(counted) - 1)] += chance
        counted = [share / (sum(counted) + slack) for share in counted]
        if any(abs(share - promised) > slack for share, promised in zip(counted, shown.odds, strict=True)):
            said = f"shows {percents(shown.odds)} ({shown.words}), and gives {percents(counted)} ({sums})"
            self.fault("odds", action, said)


def pools_in(words):
    """The dice of an attack on several targets, each written like “Name 4D+2B−1D+1”."""
    pools = []
    for found in re.finditer(r"(?<![+−\d])(\d+)D(?:\+(\d+)B)?(?:−(\d+)D)?([+−]\d+)?", words):
        test, bonus, penalty, added = (int(it.replace("−", "-")) for it in found.groups("0"))
        pools.append(((test + bonus, 6, max(1, test - penalty)), added))
    return pools if len(pools) > 1 else []


@pytest.fixture(scope="module", params=insides.GAME_IDS)
def auditor(request, tmp_path_factory):
    auditor = Auditor(request.param)
    visit(Theatre(tmp_path_factory.mktemp(request.param), request.param), auditor.look)
    return auditor


def check(faults):
    assert not faults, "\n".join(f"{action} ({len(cases)} cases) {cases[0]}" for action, cases in faults.items())


def test_the_dice_shown_are_those_thrown(auditor):
    check(auditor.faults["dice"])


def test_the_odds_shown_are_those_counted(auditor):
    check(auditor.faults["odds"])


def test_on_a_map_that_includes_attacks_that_move_cover_and_charges(auditor):
    charges = {("charge", "moves")} if "charge" in insides.action_names(auditor.game) else set()
    assert {("attack", "moves"), ("attack", "cover"), *charges} <= auditor.on_the_map


def test_every_preview_is_compared_or_listed(auditor):
    listed = NOTHING_TO_COMPARE.get(auditor.game, "").split()
    uncompared = insides.previewed_actions(auditor.game) - auditor.compared
    assert uncompared == set(listed), f"unlisted or stale: {sorted(uncompared ^ set(listed))}"
