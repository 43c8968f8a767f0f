"""The five maneuvers of a pass, chosen under seal."""

from typing import Any, NamedTuple

from rules.core import Choice, Value, joined, msg, signed
from rules.sifrp.model.character import Character, CombatScene
from rules.sifrp.tournament.cheating import FAIR, FOULS, Foul, foul_of

PURPOSE = "maneuver"


class Maneuver(NamedTuple):
    """What it adds to the attack, the passive result, the test to stay mounted, and the opponent's base damage."""

    label: Value
    attack: int = 0
    passive: int = 0
    seat: int = 0
    exposure: int = 0

    @property
    def title(self) -> Value:
        return joined([self.label, abs(self.attack)], " ") if self.passive or self.seat else self.label

    def describe(self) -> Value:
        parts = [
            self.attack and msg("attack {n}", n=signed(self.attack)),
            self.passive and msg("passive {n}", n=signed(self.passive)),
            self.seat and msg("seat {n}", n=signed(self.seat)),
            self.exposure and msg("their damage {n}; defeat can kill", n=signed(self.exposure)),
        ]
        return joined(part for part in parts if part)


class Plan(NamedTuple):
    maneuver: Maneuver
    foul: Foul | None = None
    yields: bool = False


NONE = Maneuver(msg("No maneuver"))
_MANEUVERS: list[tuple[Any, Maneuver]] = [
    ("none", NONE),
    ("eyes-fixed", Maneuver(msg("Eyes Fixed"), attack=1, exposure=1)),
    *(
        ({name: n}, Maneuver(label, attack * n, passive * n, seat * n))
        for name, label, attack, passive, seat in (
            ("aggressive", msg("Aggressive"), 1, -1, 0),
            ("defensive", msg("Defensive"), -1, 1, 0),
            ("braced", msg("Braced"), -1, 0, 1),
            ("high-in-saddle", msg("High in Saddle"), 1, 0, -1),
        )
        for n in (1, 2)
    ),
]
CHOICES = [Choice(value, it.title, it.describe(), half=True) for value, it in _MANEUVERS]
_RIDE = [Choice("none", msg("Ride"))]
_CHEAT = Choice("cheat", msg("Cheat…"), msg("Only you and the GM know"), half=True)
_YIELD = Choice("yield", msg("Yield"), msg("You lose the bout"), grave=True, half=True)


def full_rules(scene: CombatScene) -> bool:
    return scene.fight.options["joust"] == "full"


def seal(scene: CombatScene, rider: Character, foe: Character, number: int) -> Plan:
    """Every question has the same purpose, which is all that others can see of it."""
    title = msg("Pass {n} against {who}", n=number, who=foe.name)
    prompt, choices = (msg("Seal your maneuver"), CHOICES) if full_rules(scene) else ("", _RIDE)
    # With no maneuver to choose, only a player has reason to be asked.
    if full_rules(scene) or rider.player:
        answer = scene.ask(rider, PURPOSE, title, prompt, [*choices, _CHEAT, _YIELD])
    else:
        answer = scene.volunteered(rider, PURPOSE, [*choices, _YIELD])
    foul = scene.volunteered(rider, "cheat", [FAIR, *FOULS])
    if answer == _CHEAT.value:
        foul = scene.ask(rider, PURPOSE, title, msg("Where do you aim?"), [FAIR, *FOULS])
        answer = scene.ask(rider, PURPOSE, title, prompt, choices)
    maneuver = next((it for value, it in _MANEUVERS if value == answer), NONE)
    return Plan(maneuver, foul_of(foul), yields=answer == _YIELD.value)
