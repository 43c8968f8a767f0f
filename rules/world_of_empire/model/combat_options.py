"""The chapter's combat options and modifiers, as figures."""

from typing import NamedTuple

from rules.core import Msg, Value, joined, msg
from rules.world_of_empire.model import terms
from rules.world_of_empire.model.character import Declaration

MOST_EXHAUSTION = 3
BARE = msg("at a spot with no armor")


class CombatOption(NamedTuple):
    label: Msg
    exhaustion: int
    attack: int = 0
    defense: int = 0
    fumble: int = 0


OPTIONS = {
    "attack": CombatOption(msg("Attack"), 1),
    "parry": CombatOption(msg("Parry"), 1, defense=4),
    "dodge": CombatOption(msg("Dodge"), 2, defense=7),
    "desperate-dodge": CombatOption(msg("Desperate Dodge"), 3, defense=10),
    "desperate-attack": CombatOption(msg("Desperate Attack"), 3, 3, -8, 2),
    "charge": CombatOption(msg("Charge"), 3, 3, -6, 3),
    "close": CombatOption(msg("Close in"), 1, -4, -6),
    "jump": CombatOption(msg("Jump Opponent"), 2, -4, -10, 2),
    "strike-weapon": CombatOption(msg("Strike at Weapon"), 1, -5),
    "strike-shield": CombatOption(msg("Strike at Shield"), 1, -5),
    "shield-bash": CombatOption(msg("Shield Bash"), 2, 0, -6, 3),
    "flourish": CombatOption(msg("Flourish"), 2, 0, -5, 1),
    "trip": CombatOption(msg("Trip"), 1, -2, -4),
    "grab": CombatOption(msg("Grab"), 1, -2, -2),
    "maneuver": CombatOption(msg("Combat Position"), 1, fumble=1),
    "guard": CombatOption(msg("Guard"), 0),
    "rest": CombatOption(msg("Rest"), -1, -5, -5),
    "recover": CombatOption(msg("Recover"), -2, -10, -10),
    # Added to another
    "pause": CombatOption(msg("Pause"), 0, -3, -3, 2),
    "effort-attack": CombatOption(msg("extra effort in attack"), 1, 2, -2, 1),
    "effort-defense": CombatOption(msg("extra effort in defense"), 1, -2, 2, 1),
    "twice": CombatOption(msg("Swing Twice"), 1, -4, -4, 1),
    "thrice": CombatOption(msg("Swing Thrice"), 2, -8, -8, 2),
    "both": CombatOption(msg("Both weapons"), 1, -2, -2),
    "two-handed": CombatOption(msg("with both hands"), 0, 1, -2),
    "aim": CombatOption(msg("Aim"), 0, fumble=1),
    "deflect": CombatOption(msg("Deflect"), 1),
    # What a round can be spent on that the chapter gives no figures for
    "wrestle": CombatOption(msg("Wrestle"), 1),
    "stand-up": CombatOption(msg("Stand up"), 1),
    "pick-up": CombatOption(msg("Pick up"), 0),
    "reload": CombatOption(msg("Reload"), 0),
    "move": CombatOption(msg("Move"), 0),
    "door": CombatOption(msg("Open or shut a door"), 0),
    "run": CombatOption(msg("running"), 1),
    "first-aid": CombatOption(msg("First aid"), 0),
    "surrender": CombatOption(msg("Surrender"), 0),
    "improvise": CombatOption(msg("Something else"), 0),
    # The author's jokes
    "fall-weeping": CombatOption(msg("Fall Weeping"), 3),
    "gaze-of-death": CombatOption(msg("Gaze of Death"), 0),
    "wedgie": CombatOption(msg("Wedgie"), 3, -17, -82, 18),
    "billy-berule": CombatOption(msg("The Old Billy Berule"), 6, -6, 0, 21),
}
ATTACKS = frozenset(
    (
        *("attack", "desperate-attack", "charge", "close", "jump", "strike-weapon", "strike-shield", "shield-bash"),
        *("trip", "grab", "wedgie", "billy-berule"),
    )
)
DODGES = ("dodge", "desperate-dodge")
DEFENSELESS = ("fall-weeping", "gaze-of-death", "billy-berule")
SWINGS = {"twice": 2, "thrice": 3, "both": 2}
MANEUVERS = {
    "bind": msg("Bind"),
    "fake": msg("Fake"),
    "force-fumble": msg("Force Fumble"),
    "take-position": msg("Take Position"),
    "drive": msg("Drive Opponent"),
}
GUARD, RECOVER = Declaration(options=("guard",)), Declaration(options=("recover",))


class Modifier(NamedTuple):
    label: Value
    attack: int = 0
    defense: int = 0
    initiative: int = 0
    position: int = 0
    damage: int = 0
    fumble: int = 0


MODIFIERS = {
    "knees": Modifier(msg("on knees"), -2, -4, -4, -4, -2, 2),
    "prone": Modifier(msg("prone"), -4, -8, -8, -6, -3, 1),
    "leg": Modifier(msg("leg disabled"), -1, -2, -2, -4, 0, 2),
    "above": Modifier(msg("opponent below"), 2, 2, 1, 0, 2),
    "dark": Modifier(msg("dark"), -2, -4, fumble=1),
    "very dark": Modifier(msg("very dark"), -4, -8, fumble=3),
    "blind": Modifier(msg("blind"), -24, -24, fumble=15),
    "three on one": Modifier(msg("three on one"), -2, position=-2, fumble=1),
    "four on one": Modifier(msg("four on one"), -5, position=-5, fumble=3),
    "troll": Modifier(msg("invisible troll"), -17, -39, -44, -28, -19, 16),
    "facing 2": Modifier(msg("facing two"), -5, -5, -5),
    "facing 3": Modifier(msg("facing three"), -10, -10, -10),
}


def cost(declaration: Declaration) -> int:
    return sum(OPTIONS[option].exhaustion for option in declaration.options) + declaration.numbers.get("cost", 0)


def swings(declaration: Declaration) -> int:
    return max(SWINGS.get(option, 1) for option in declaration.options)


def describe(declaration: Declaration) -> Value:
    def label(option: str) -> Value:
        if option == "aim":
            return joined(
                [msg("aiming: {place}", place=terms.AIMS[declaration.aim].name), BARE if declaration.bare else ""]
            )
        return MANEUVERS[declaration.maneuver] if option == "maneuver" else OPTIONS[option].label

    return joined([*map(label, declaration.options), declaration.note])
