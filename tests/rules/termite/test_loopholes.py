"""What must not be had more cheaply, or lost more easily, than the chapter says."""

import pytest

from rules.core.model.fight import GM
from rules.core.views.offers import offers
from rules.games import GAMES
from tests.support.fights import Entrant
from tests.support.termite import MISS, Conflict, ann, cur


def test_a_javelin_leaves_the_hand_of_someone_made_with_the_form():
    game = GAMES["termite"]
    sheet = game.write_sheet(
        {it.name: it.default for it in game.sheet_fields(None)} | {"name": "Ann", "weapons": "Javelin"}
    )
    assert Conflict(Entrant(sheet, "heroes"), cur()).strike(MISS, distance=4)["Ann"]["in_hand"] == "Unarmed"


def test_a_spear_can_be_thrown_and_a_javelin_kept():
    fight = Conflict(ann(weapons="Spear"), cur())
    assert fight.needs(throw=True, distance=8) == 10 - 2
    assert fight.strike(MISS, throw=True, distance=8)["Ann"]["in_hand"] == "Unarmed"
    assert Conflict(ann(weapons="Javelin"), cur()).strike(MISS, throw=False)["Ann"]["in_hand"] == "Javelin"


def test_quick_wrestling_only_stuns_and_a_new_fight_can_follow():
    fight = Conflict(ann(attack=20), cur(), start=False, conflict="wrestling")
    fight.do("quick-combat", rolls={"Ann": {"contest": [2]}, "Cur": {"contest": [19]}})
    assert fight.values("Cur", "health", "stun", "wounds", "out") == (15, 15, 0, True)
    assert "new-fight" in {offer.name for offer in offers(fight.table, GM, None)}


def test_the_disarmed_fight_on_with_their_second_weapon():
    fight = Conflict(ann(), cur(off_hand="Horn knife")).strike(5, action="disarm")
    assert fight["Cur"]["in_hand"] == "Horn knife"


def test_darkness_hampers_a_stunt_and_not_courage():
    fight = Conflict(start=False).do("battlefield", weather="good", footing="poor footing")
    fight.do("test", "Ann", attribute="Spirit", dice=[10]).do("test", "Ann", attribute="Agility", dice=[10])
    assert ["Poor footing" in line for line in fight.log().splitlines()[-2:]] == [False, True]


@pytest.mark.parametrize(("skills", "options"), [("cudgel 4", {}), ("Law / Water Code 4", {"conflict": "social"})])
def test_a_skill_counts_however_it_is_written(skills, options):
    assert Conflict(ann(skills=skills), cur(), **options).needs() == 14


def test_movement_can_be_written_as_a_skill():
    assert Conflict(ann(skills="Movement 4"), cur())["Ann"]["range"] == 14


def test_a_change_of_position_keeps_the_rest_of_it():
    assert Conflict().do("position", "Ann", obstacle=4).do("position", "Ann", higher=True)["Ann"]["defense"] == 14


def archer():
    return Conflict(ann(weapons="Bow", skills="Bow 1"), cur()).do("aim", "Ann", target="Cur").skip()


def test_aim_outlasts_a_step_but_not_a_shot_from_a_wait():
    assert archer().do("move", "Ann", distance=1).needs() == 12
    fight = archer().do("wait", "Ann", target="Cur", trigger="other")
    assert fight.do("trigger", target="Ann", rolls={"Ann": {"reaction": [5], "attack": MISS}}).skip().needs() == 11


def test_a_wounded_arm_holds_nothing_in_the_next_fight_either():
    fight = Conflict(ann(), cur(weapons="Great maul")).strike(1, 1, aim="weapon arm")
    assert fight.do("end-fight").do("new-fight", keep_foes=True)["Cur"]["in_hand"] == "Unarmed"


def test_a_shield_comes_off_before_a_maul_is_taken_up_and_does_not_go_back_by_itself():
    kit = {"shield": "Iron", "skills": "Shield 5"}
    Conflict(ann(weapons="Club, Great maul", **kit), cur()).refuses(
        "Shift the shield", "ready", "Ann", weapon="Great maul"
    )
    fight = Conflict(ann(weapons="Great maul, Cudgel d6", **kit), cur()).do("ready", "Ann", weapon="Cudgel")
    assert fight["Ann"]["defense"] == 10 + 1


def grouped(**lines):
    fight = Conflict(ann(), cur(), cur("Rat", **lines))
    return fight.do("form-group", target=["Cur", "Rat"], vanguard="Cur", leader="Cur", trained=True)


def test_a_member_is_stunned_as_the_vanguard_was_and_rolls_with_their_own_weapon():
    fight = grouped(skills="Cudgel 5").do("damage", target=["Cur"], amount=15, kind="stun")
    assert fight.do("aftermath", target=["Rat"], rolls={"Rat": {"aftermath": [15]}}).values(
        "Rat", "stun", "health"
    ) == (14, 15)


def test_a_vanguard_can_pass_on_any_damage():
    fight = grouped().do(
        "damage", target=["Cur"], amount=12, choices={"Cur": {"pass": True}}, rolls={"Cur": {"morale": [2]}}
    )
    assert (fight["Cur"]["health"], fight["Rat"]["out"]) == (15, True)


def test_a_groups_initiative_goes_with_it():
    fight = grouped()
    assert (fight["Cur"]["initiative"], fight.do("disband", target=["Cur"])["Cur"]["initiative"]) == (500, 499)


def test_a_shield_does_not_stop_a_shooter_who_stays_hidden():
    fight = Conflict(ann(weapons="Sling", hidden=True), cur(shield="Iron", skills="Shield 5"))
    assert fight.needs(stay_hidden=True) == 10
    assert fight.strike(10, 1, stay_hidden=True)["Cur"]["health"] < 15


def test_surrender_can_be_demanded_before_the_fight():
    fight = Conflict(start=False).do(
        "intimidate", "Ann", target="Cur", rolls={"Ann": {"command": [5]}}, choices={"Cur": {"surrender": True}}
    )
    assert fight["Cur"]["fate"] == "beaten"


def test_a_charge_over_difficult_ground_can_end_on_the_floor():
    fight = Conflict().do("charge", "Ann", target="Cur", ground="leap", rolls={"Ann": {"footing": MISS}})
    assert (fight["Ann"]["prone"], fight["Cur"]["health"]) == (True, 15)


def test_a_stinger_is_part_of_its_owner():
    assert Conflict(ann(weapons="Stinger d6 (sting)"), cur()).strike(5, 6)["Cur"]["health"] == 14
