"""Figures that the combat chapter leaves out. Each is under a heading that says where it came from."""

from rules.core import Field, Msg, msg

EDITION_2007 = msg("From the 2007 edition")
OUR_DEFAULTS = msg("Fray's own defaults")


def _figure(name: str, label: Msg, default: int, section: Msg = EDITION_2007, low: int = 0, high: int = 30) -> Field:
    return Field(name, label, "number", default, low=low, high=high, section=section)


OPTIONS = [
    _figure("to_hit", msg("An even attack hits on"), 11),
    _figure("warrior_weak_cover", msg("Weak cover, warriors"), 1),
    _figure("warrior_strong_cover", msg("Strong cover, warriors"), 2),
    _figure("warrior_full_cover", msg("Full cover, warriors"), 3),
    _figure("weak_cover", msg("Weak cover, others"), 0),
    _figure("strong_cover", msg("Strong cover, others"), 1),
    _figure("full_cover", msg("Full cover, others"), 2),
    _figure("defending", msg("Defending"), 2),
    _figure("unfamiliar", msg("Unfamiliar weapon, others"), 4),
    _figure("off_hand", msg("Off hand, others"), 3),
    _figure("warrior_unfamiliar", msg("Unfamiliar weapon, warriors"), 2),
    _figure("warrior_off_hand", msg("Off hand, warriors"), 2),
    _figure("pool_per_level", msg("Combat pool for each level"), 2),
    _figure("extra_attack", msg("Pool points for an extra attack"), 4),
    _figure("large_injuries", msg("Injuries before a large creature checks; doubles by size"), 2),
    _figure("retry", msg("Penalty for each retry"), 2),
    _figure("leaderless", msg("Morale penalty with no leader"), 3),
    _figure("experience", msg("Experience for each mojo spent"), 25, high=999),
    _figure("least_damage", msg("Least damage on a hit"), 1, OUR_DEFAULTS),
    _figure("casting_movement", msg("Percent of movement kept while casting"), 50, OUR_DEFAULTS, high=100),
]
