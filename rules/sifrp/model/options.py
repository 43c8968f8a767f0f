"""The table's switches, and their presets."""

from typing import Any

from rules.core import Field, Fight, Msg, Option, Preset, msg, nmsg

_ADVANCED, _HOUSE, _READINGS = msg("Advanced combat"), msg("House rules"), msg("Other readings of the rules")
_FREE_ATTACKS = [
    Option("none", msg("Is safe")),
    Option("passive", msg("Draws free attacks")),
    Option("playtest", msg("Follows the playtest rules for fleeing")),
]
_JOUSTING = msg("Jousting")
_JOUSTS = [
    Option("full", msg("Full: the charge, Strength, Training and maneuvers")),
    Option("simple", msg("Simple: none of those")),
]
_BOTH_FALL = [
    Option("again", msg("They ride again")),
    Option("afoot", msg("They fight on afoot")),
    Option("harder", msg("Whoever was hit harder fell first")),
]
TACTICS_DIFFICULTY = Field(
    "tactics_difficulty", msg("Difficulty of battlefield tactics"), "number", 9, high=99, section=_ADVANCED
)


def _switches(section: Msg, *, on: bool = False, **labels: Msg) -> list[Field]:
    return [Field(name, label, "flag", on, section=section) for name, label in labels.items()]


OPTIONS = (
    *_switches(_ADVANCED, on=True, advanced_actions=msg("Advanced actions"), fatigue=msg("Fatigue")),
    *_switches(
        _ADVANCED,
        criticals=msg("Criticals"),
        fumbles=msg("Fumbles"),
        interrupts=msg("Someone delaying may interrupt"),
        initiative_each_round=msg("Initiative each round"),
        advanced_reach=msg("Advanced reach"),
        tactics=msg("Battlefield tactics"),
    ),
    TACTICS_DIFFICULTY,
    Field("free_attacks", msg("Leaving a melee"), "choice", "none", _FREE_ATTACKS, section=_ADVANCED),
    *_switches(
        _HOUSE,
        metres=msg("Distances are called metres"),
        smash_weapons=msg("A held weapon can be smashed"),
        tiring_misses=msg("Missing by 5 or more gives fatigue"),
    ),
    *_switches(
        _READINGS,
        on=True,
        group_initiative=msg("Foes added together share one initiative roll"),
        armor_lowers_defense=msg("The armor penalty lowers Defense"),
    ),
    *_switches(
        _READINGS,
        keep_one_die=msg("Penalty dice always leave one die"),
        free_draw=msg("Drawing a weapon is free"),
        sprint_bulk_once=msg("Bulk counts only once against Sprint"),
        free_control=msg("Controlling a steed is free"),
        knockdown_is_attack=msg("Knockdown is the round's attack"),
        grab_against_athletics=msg("A grab must beat passive Athletics"),
        kept_sixes=msg("A critical counts only the kept dice"),
        late_injuries=msg("Injuries can buy back earlier damage"),
        slow_wounds=msg("A further wound heals only for every two degrees"),
    ),
    Field("joust", msg("The joust"), "choice", "full", _JOUSTS, section=_JOUSTING),
    Field("both_fall", msg("When both riders fall"), "choice", "again", _BOTH_FALL, section=_JOUSTING),
    Field("passes", msg("Passes"), "number", 3, low=1, high=12, section=_JOUSTING),
    *_switches(
        _JOUSTING,
        fall_is_a_degree=msg("A fall is one more degree, before armor"),
        fouls_halve_armor=msg("A cheat's blow halves armor"),
    ),
)

_DEADLY = {"criticals": True, "fumbles": True, "advanced_reach": True}
PRESETS = {
    "basic": Preset(msg("Basic"), {}),
    "advanced": Preset(msg("Advanced"), {**_DEADLY, "interrupts": True, "free_attacks": "passive"}),
    "playtest": Preset(msg("Playtest fleeing"), {"free_attacks": "playtest"}),
    "spanish": Preset(
        msg("Spanish house rules"),
        {
            **_DEADLY,
            "metres": True,
            "smash_weapons": True,
            "tiring_misses": True,
            "fall_is_a_degree": True,
            "fouls_halve_armor": True,
        },
    ),
}


def yards(fight: Fight[Any], count: int) -> Msg:
    if fight.options["metres"]:
        return nmsg("{n} metre", "{n} metres", count)
    return nmsg("{n} yard", "{n} yards", count)


def distance_label(fight: Fight[Any]) -> Msg:
    return msg("Distance in metres") if fight.options["metres"] else msg("Distance in yards")
