"""Every test is a d20 at or under a number. Mojo can make up the difference."""

from collections.abc import Iterable
from typing import Any

from rules.core.basics.messages import Value, msg, nmsg
from rules.core.game import effects
from rules.core.game.actions import MODIFIERS, Chance, Preview
from rules.core.model.fields import Field
from rules.core.model.pending import Choice
from rules.core.rolls.dice import Dice, Roll
from rules.core.rolls.tally import Tally
from rules.gods_and_monsters.model import scores
from rules.gods_and_monsters.model.character import Character, CombatScene, figure

D20 = Dice(1, 20, 1, notation=True)
MODIFIER = Field("modifier", msg("To the number needed"), "number", low=-99, high=99, gm=True, section=MODIFIERS)
MOJO = msg("Mojo")
_PHYSICAL = ("fortitude", "evasion", "strength", "agility")


def with_penalties(tally: Tally, character: Character, *, physical: bool, despite_surprise: bool = False) -> Tally:
    """Injuries taken in this round count only from its end."""
    injuries = max(0, character.injuries - character.now.injuries)
    tally.add(nmsg("injury", "injuries", injuries), -injuries)
    tally.add(msg("surprised"), -3 * (character.surprised and not character.now.stunned and not despite_surprise))
    tally.add(msg("immobilized"), -6 * (physical and (character.pinned or character.immobile)))
    return effects.add_modifiers(tally, character, "modifier")


def target_number(character: Character, *names: str, despite_surprise: bool = False) -> Tally:
    """For the best of the named reactions or abilities."""

    def one(name: str) -> Tally:
        tally = scores.score(character, name).add(scores.GROUP, character.group_bonus)
        return with_penalties(tally, character, physical=name in _PHYSICAL, despite_surprise=despite_surprise)

    return max(map(one, names), key=lambda tally: tally.total)


def faces_under(needed: int) -> int:
    return min(max(needed, 0), 20)


def odds(needed: int, failure: Value, success: Value) -> list[Chance]:
    return [Chance(failure, 20 - faces_under(needed), 20), Chance(success, faces_under(needed), 20)]


def preview(needed: Tally) -> Preview:
    return Preview(dice=D20, tally=needed.as_sum(), odds=odds(needed.total, msg("Failure"), msg("Success")))


def needs(tally: Tally) -> Value:
    return msg("needs {sum} or less", sum=tally.as_equation())


def veil_sum(character: Character, value: Value) -> Value:
    """A sum with injuries in it would tell an enemy's exact health."""
    return character.veil(value, exact=character.injuries > 0)


def check(
    scene: CombatScene,
    character: Character,
    purpose: str,
    title: Value,
    needed: Tally,
    verdicts: tuple[Value, Value] = (msg("Failure"), msg("Success")),
    *,
    archetypal: bool = False,
    secret_to: Iterable[Character] | None = None,
) -> bool:
    """Rolls, tells, and says whether it succeeded. `verdicts` are for failure and for success."""
    roll = scene.roll(character, purpose, D20, title, secret=secret_to is not None)
    shortfall = roll.total - needed.total
    tell_roll(
        scene,
        msg("{who} · {what}", who=character.who, what=title),
        roll,
        [veil_sum(character, needs(needed))],
        verdicts[shortfall <= 0],
        secret_to,
    )
    if archetypal and 0 < shortfall <= scores.mojo(character):
        bid = scene.ask(
            character,
            "mojo",
            title,
            msg("Bid mojo to succeed?"),
            bids(character, shortfall),
            safest=bids(character, shortfall)[shortfall],
        )
        return pay(scene, character, bid, shortfall, verdicts[True])
    return shortfall <= 0


def tell_roll(
    scene: CombatScene,
    text: Value,
    roll: Roll,
    sums: list[Value],
    verdict: Value,
    secret_to: Iterable[Character] | None = None,
) -> None:
    scene.tell(text, roll=roll, total=roll.total, sums=sums, verdict=verdict, secret_to=secret_to)


def bids(character: Character, shown: int) -> list[Choice]:
    """Any bid is legal, but only one is worth a button."""
    mojo = scores.mojo(character)
    return [Choice(0, msg("Let the roll stand"), "", MOJO, str(mojo), grave=True)] + [
        Choice(bid, msg("Bid {n} mojo", n=bid), "", MOJO, f"{mojo} → {mojo - bid}", listed=bid == shown)
        for bid in range(1, mojo + 1)
    ]


def pay(scene: CombatScene, character: Character, bid: Any, shortfall: int, verdict: Value) -> bool:
    """A bid that covers the shortfall costs only the shortfall, and one that does not costs nothing."""
    if not bid:
        return False
    if bid < shortfall:
        scene.tell(msg("{who} bids {n} mojo, which is not enough, and keeps it.", who=character.who, n=bid))
        return False
    spend_mojo(scene, character, shortfall, verdict)
    return True


def spend_mojo(scene: CombatScene, character: Character, points: int, verdict: Value) -> None:
    earned = points * figure(scene.fight, "experience")
    character.spent_mojo += points
    character.experience += earned
    scene.tell(
        msg("{who} spends {n} mojo, and earns {xp} experience.", who=character.who, n=points, xp=earned),
        verdict=verdict,
    )
