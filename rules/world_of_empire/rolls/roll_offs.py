"""Open-ended dice, and the roll off."""

from fractions import Fraction
from functools import lru_cache, partial

from rules.core import Dice, Msg, Roll, Tally, Value, effects, joined, limits, msg
from rules.world_of_empire.derived import minuses, scores
from rules.world_of_empire.model.character import Character, CombatScene
from rules.world_of_empire.model.terms import SKILLS

ATTACK_DICE, ROLL_OFF_DICE = (30, 20, 10), (20, 10)
"""A die's highest face adds the next, and the last goes on adding itself."""


def die(sides: int) -> Dice:
    return Dice(1, sides, 1, notation=True)


def open_ended(
    scene: CombatScene,
    who: Character | None,
    purpose: str,
    title: Value,
    chain: tuple[int, ...],
    *,
    backed_up: bool = True,
    secret: bool = False,
) -> Roll:
    faces: list[int] = []
    while True:
        sides = chain[min(len(faces), len(chain) - 1)]
        roll = scene.roll(who, purpose, die(sides), title, secret=secret)
        faces.append(roll.total)
        if not backed_up or roll.total < sides or len(faces) >= limits.DICE:
            return Roll(Dice(len(faces), chain[0], len(faces)), faces, sum(faces), roll.real)


@lru_cache(maxsize=4096)
def chance_of(needed: int, chain: tuple[int, ...] = ATTACK_DICE, above: int = 0) -> Fraction:
    """That open-ended dice make at least `needed`, with a first face higher than `above`."""
    sides = chain[0]
    plain = Fraction(max(0, sides - max(needed, above + 1, 1)), sides)
    if above >= sides:
        return Fraction(0)
    return plain + (chance_of(needed - sides, chain[1:] or chain) if needed > sides + 1 else 1) * Fraction(1, sides)


def hampered(scene: CombatScene, character: Character, rating: Tally, *, spared: int = 0) -> Tally:
    """`spared` are minuses that do not count, since they are the difficulty itself."""
    effects.add_modifiers(rating, character, "roll_off")
    return rating.add(scores.MINUSES, min(0, spared - minuses.total(scene.fight, character)))


def rated(scene: CombatScene, character: Character, name: str) -> Tally:
    if name in SKILLS:
        reopen(scene, character)
    return hampered(scene, character, scores.rating(scene.fight, character, name))


def reopen(scene: CombatScene, character: Character) -> None:
    """Effort or the use of a skill opens a wound that was only staunched."""
    for wound in character.wounds:
        if wound.staunched:
            wound.staunched = False
            scene.tell(msg("{who} begins to bleed again.", who=character.who))


def _sum(roll: Roll, rating: Tally) -> Value:
    return joined([" + ".join(map(str, roll.faces)), "+", rating.as_sum(), "=", roll.total + rating.total], " ")


def _fumbles(scene: CombatScene, character: Character, roll: Roll) -> bool:
    return roll.faces[0] <= minuses.fumbling(scene.fight, character)


def _tell(
    scene: CombatScene,
    who: Character,
    title: Value,
    roll: Roll,
    sums: list[Value],
    total: int,
    verdict: Value,
    secret_to: list[Character] | None,
) -> None:
    text = msg("{who}: {test}", who=who.who, test=title)
    scene.tell(text, roll=roll, total=total, sums=sums, verdict=verdict, secret_to=secret_to)


def _verdict(margin: int, *, won: bool) -> Msg:
    if won:
        return msg("Made by {n}", n=margin)
    return msg("Failed by {n}", n=-margin) if margin else msg("A tie, which fails")


def against(
    scene: CombatScene,
    character: Character,
    purpose: str,
    title: Value,
    rating: Tally,
    difficulty: int,
    *,
    backed_up: bool = True,
    own_backed_up: bool = True,
    secret_to: list[Character] | None = None,
) -> int:
    """The margin, which succeeds at 0 or more. The GM throws for the difficulty, which may not be `backed_up`."""
    secret = secret_to is not None
    mine = open_ended(scene, character, purpose, title, ROLL_OFF_DICE, backed_up=own_backed_up, secret=secret)
    its = open_ended(scene, None, "difficulty", title, ROLL_OFF_DICE, backed_up=backed_up, secret=secret)
    total = mine.total + rating.total
    margin = total - its.total - difficulty
    theirs = _sum(its, Tally(msg("difficulty"), difficulty))
    sums = [character.veil(_sum(mine, rating), exact=True), msg("against {sum}", sum=theirs)]
    fumbled = _fumbles(scene, character, mine) and margin >= 0
    verdict = msg("Fumble") if fumbled else _verdict(margin, won=margin >= 0)
    _tell(scene, character, title, mine, sums, total, verdict, secret_to)
    return -1 if fumbled else margin


def between(
    scene: CombatScene,
    purpose: str,
    title: Value,
    one: tuple[Character, Tally],
    other: tuple[Character, Tally],
    *,
    sides: int = 20,
    secret_to: list[Character] | None = None,
) -> int:
    """The margin of the one who starts it, who wins at 1 or more. Only a d20 is backed up."""
    chain = ROLL_OFF_DICE if sides == 20 else (sides,)
    mine, theirs = scene.together(
        partial(open_ended, scene, who, purpose, title, chain, backed_up=sides == 20, secret=secret_to is not None)
        for who in (one[0], other[0])
    )
    total, their_total = mine.total + one[1].total, theirs.total + other[1].total
    their_sum = joined([other[0].who, other[0].veil(_sum(theirs, other[1]), their_total, exact=True)], " ")
    sums = [one[0].veil(_sum(mine, one[1]), exact=True), msg("against {sum}", sum=their_sum)]
    margin = total - their_total
    if _fumbles(scene, one[0], mine):
        margin, verdict = min(margin, -1), msg("Fumble")
    elif _fumbles(scene, other[0], theirs):
        margin, verdict = max(margin, 1), msg("The opponent fumbles")
    else:
        verdict = _verdict(margin, won=margin > 0)
    _tell(scene, one[0], title, mine, sums, total, verdict, secret_to)
    return margin


def might(scene: CombatScene, title: Value, one: Character, other: Character, *, charging: bool = False) -> int:
    """Might against Might, on d10s."""
    mine = rated(scene, one, "Might").add(msg("charging"), 5 * charging)
    return between(scene, "might", title, (one, mine), (other, rated(scene, other, "Might")), sides=10)


def keeps_footing(scene: CombatScene, character: Character, difficulty: int) -> int:
    return against(
        scene, character, "position", msg("Keeping their feet"), rated(scene, character, "Combat Position"), difficulty
    )


def lucky(scene: CombatScene, character: Character, purpose: str, title: Value, at_most: int, sides: int = 6) -> bool:
    """A plain chance on one die, which minuses leave alone."""
    roll = scene.roll(character, purpose, die(sides), title)
    scene.tell(
        msg("{who}: {test}", who=character.who, test=title),
        roll=roll,
        total=roll.total,
        sums=[character.veil(msg("needs {n} or less on a d{sides}", n=at_most, sides=sides))],
        verdict=msg("Yes") if roll.total <= at_most else msg("No"),
    )
    return roll.total <= at_most


def through_the_pain(scene: CombatScene, character: Character) -> bool:
    rating = rated(scene, character, "Willpower")
    return against(scene, character, "will", msg("Acting while incapacitated"), rating, 25) >= 0
