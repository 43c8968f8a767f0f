"""What the GM types holds, with what would follow from it; and what lasts into the next fight."""

import pytest

from tests.support.world_of_empire import Melee, ann, cur


def frail(**how):
    return Melee(ann(pain_level=10), cur(), **how)


def test_exhaustion_typed_above_its_level_holds_and_is_spent_from_there():
    fight = Melee().do("adjust", target="Ann", exhaustion=15)
    assert fight.values("Ann", "exhaustion", "exhaustion_level") == (15, 10)
    assert fight.do("rest", "Ann").play()["Ann"]["exhaustion"] == 15
    assert fight.strike(attack=2)["Ann"]["exhaustion"] == 14
    assert fight.do("end-fight").do("time-passes", hours=1)["Ann"]["exhaustion"] == 14


@pytest.mark.parametrize("how", [("adjust", None, {"target": "Ann"}), ("edit", "Ann", {})])
@pytest.mark.parametrize(("present", "level", "after"), [(4, 6, 4), (4, 2, 2), (4, 20, 4), (10, 20, 20)])
def test_a_new_exhaustion_level_only_caps_what_is_left(how, present, level, after):
    action, actor, fields = how
    fight = Melee().do("adjust", target="Ann", exhaustion=present)
    fight.do(action, actor, exhaustion_level=str(level), **fields)
    assert fight.values("Ann", "exhaustion", "exhaustion_level", "minuses") == (after, level, 0)


def test_a_total_typed_on_the_sheet_replaces_the_gms_correction():
    assert Melee().do("adjust", target="Ann", attack=13).do("edit", "Ann", attack="11")["Ann"]["attack"] == 11


def test_typed_minuses_bring_a_pain_check_and_fewer_end_the_collapse():
    fight = frail().do("adjust", target="Ann", minuses=5, rolls={"Ann": {"pain": [1]}})
    assert fight.values("Ann", "incapacitated", "posture") == (True, "prone")
    assert not fight.play().do("adjust", target="Ann", minuses=0)["Ann"]["incapacitated"]


def test_typed_minuses_knock_out_and_bring_round():
    fight = frail().do("adjust", target="Ann", minuses=20)
    assert fight.values("Ann", "out", "posture", "fate") == (True, "prone", "")
    assert "Ann comes round" in fight.do("adjust", target="Ann", minuses=0).log()


def test_typed_minuses_can_be_healed():
    assert Melee().do("adjust", target="Ann", minuses=4).do("heal", target=["Ann"], amount=3)["Ann"]["minuses"] == 1


def test_minuses_typed_away_do_not_soak_up_later_wounds():
    fight = Melee().do("adjust", target="Ann", fatigue=6).do("adjust", target="Ann", minuses=0)
    fight.do("adjust", target="Ann", fatigue=0).do("damage", target=["Ann"], level=2, location="chest")
    assert fight["Ann"]["minuses"] == 3


@pytest.mark.parametrize("flag", ["close_combat", "gear_damaged"])
def test_a_value_that_cannot_hold_is_refused(flag):
    Melee().refuses("only be switched off", "adjust", target="Ann", **{flag: True})


def test_the_unconscious_stay_down_in_the_next_fight():
    fight = frail(start=False).do("adjust", target="Ann", fatigue=20).do("new-fight")
    assert fight.values("Ann", "out", "posture") == (True, "prone")


def test_cover_ends_with_a_fight_and_what_is_set_afterwards_holds_for_the_next():
    fight = Melee().do("adjust", target="Ann", cover="half cover").do("end-fight")
    fight.do("adjust", target="Cur", cover="half cover").do("start")
    assert (fight["Ann"]["target_rating"], fight["Cur"]["target_rating"]) == (18, 18 + 6)


def test_a_corrected_defense_still_follows_the_fight():
    fight = Melee().do("adjust", target="Ann", defense=25)
    assert fight.do("effect", target="Ann", name="Mud", defense=-2)["Ann"]["defense"] == 25 - 2


def test_typed_minuses_heal_as_a_bruise_of_their_size_does():
    """Three are a level 2 wound's, which halve after an hour and then every two days."""
    fight = Melee(start=False).do("adjust", target="Ann", minuses=3)
    spans = [{"minutes": 59}, {"minutes": 1}, {"hours": 47}, {"hours": 1}]
    assert [fight.do("time-passes", **span)["Ann"]["minuses"] for span in spans] == [3, 1, 1, 0]
    assert fight.do("adjust", target="Ann", minuses=3).do("time-passes", hours=1)["Ann"]["minuses"] == 1
