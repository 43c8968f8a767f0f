"""Drawing a weapon, and the quickdraw."""

from tests.support.gods_and_monsters import ann, begin, dice, harm, needs, orc, swing, warrior


def test_drawing_takes_an_action_and_a_quickdraw_an_evasion_roll():
    def armed():
        return begin(ann(weapons="Club d6, Mace"), orc())

    armed().do("draw", "Ann").refuses("already acted", "attack", "Ann", target="Orc")
    assert harm(swing(armed(), "Ann", "Orc", 11, 2, weapon="Mace", others={"Ann": {"quickdraw": 4}})) == (18, 0)
    fight = armed().do("attack", "Ann", target="Orc", weapon="Mace", rolls=dice(Ann={"quickdraw": 5}))
    fight.do("end-round", rolls=dice(Ann={"shake_off": 20}))
    assert (fight["Ann"]["surprised"], harm(swing(fight, "Ann", "Orc", 8, 2, weapon="Mace"))) == (True, (18, 0))


def test_a_tail_needs_no_drawing_and_a_short_bow_is_a_bow():
    fight = begin(ann(weapons="Short bow d6"), orc(weapons="Claws d6, Tail d8"))
    assert (needs(fight, distance=21), harm(swing(fight, "Orc", "Ann", 1, 8, weapon="Tail"), "Ann")) == (10, (12, 0))


def test_an_off_hand_weapon_needs_no_quickdraw_and_the_main_one_stays_in_hand():
    fight = swing(
        begin(warrior(weapons="Long sword, Dagger"), orc()), "Ann", "Orc", 1, 3, weapon="Dagger", off_hand=True
    )
    assert swing(fight.do("end-round"), "Ann", "Orc", 1, 5, weapon="Long sword")["Orc"]["survival"] == 12


def test_the_weapon_in_hand_is_among_a_combatants_values():
    fight = begin(ann(weapons="Mace, Arco"), orc())
    assert (fight["Ann"]["in_hand"], fight.do("draw", "Ann")["Ann"]["in_hand"]) == ("Mace", "Bow")
