"""Cover and high ground."""

from tests.support.gods_and_monsters import ann, begin, bob, needs, orc, swing, warrior


def test_high_ground_helps_attack_or_for_a_round_defense():
    fight = begin(ann(), orc()).do("position", "Ann", ground="high")
    assert (needs(fight), needs(fight, "Orc", "Ann")) == (12, 11)
    assert (needs(fight.do("position", "Ann", favor="defense")), needs(fight, "Orc", "Ann")) == (11, 10)
    swing(fight.do("end-round"), "Ann", "Orc", 12, 1).refuses("already counted", "position", "Ann", favor="defense")


def test_a_mount_is_high_ground_only_against_medium_opponents():
    fight = begin(ann(), orc(), orc("Ogre", size="large")).do("position", "Ann", ground="mounted")
    assert (needs(fight), needs(fight, target="Ogre")) == (12, 11)


def test_height_counts_once_and_not_against_a_rider():
    fight = begin(warrior(), orc()).do("position", "Ann", ground="high").do("position", "Orc", ground="mounted")
    assert (needs(fight), needs(fight, "Orc", "Ann")) == (13, 11)
    fight.do("pool", "Ann", defense=3).refuses("already counted", "position", "Ann", favor="defense")


def test_close_combat_keeps_a_warrior_from_leading():
    fight = swing(begin(warrior(), bob(), orc()), "Orc", "Ann", 20)
    fight.refuses("out of close combat", "lead", "Ann", target=["Bob"])
