import pytest

from tests.support.sifrp import dealt, duel, has, pool, swing

ARMED = {"weapons": "Mace, Shield"}  # passive Fighting 8


def test_two_degrees_disarm_and_the_weapon_must_be_fetched():
    fight = duel("Fighting 3", "Longsword", cur=ARMED)
    fight.do("disarm", "Ann", target="Cur", dice=13, rolls={"Cur": {"scatter": [5, 4]}})
    assert (fight["Cur"]["in_hand"], fight.last_roll()["verdict"]) == (["Shield"], "It lands 5 yards behind")
    fight.refuses("lies 5 yards away", "attack", "Cur", target="Ann", weapon="Mace")
    fight.do("move", "Cur", fetch="Mace").refuses("lies 1 yard away", "interact", "Cur", weapon="Mace")
    fight.do("move", "Cur", fetch="Mace").do("end-turn").do("interact", "Cur", weapon="Mace")
    assert fight["Cur"]["in_hand"] == ["Mace", "Shield"]


def test_one_degree_does_not_disarm_and_a_critical_failure_disarms_you():
    assert duel("", "Longsword", cur=ARMED).do("disarm", "Ann", target="Cur", dice=12)["Cur"]["in_hand"][0] == "Mace"
    assert duel("", "Longsword", cur=ARMED).do("disarm", "Ann", target="Cur", dice=4)["Ann"]["in_hand"] == ["Longsword"]
    fight = duel("", "Longsword", cur=ARMED).do(
        "disarm", "Ann", target="Cur", rolls={"Ann": {"disarm": 3, "scatter": [1, 1]}}
    )
    assert fight["Ann"]["in_hand"] == []
    duel().refuses("holds no weapon", "disarm", "Ann", target="Cur")


def test_fighting_four_and_a_free_hand_snatch_the_weapon_for_this_fight():
    fight = duel("Fighting 4", "Longsword", cur=ARMED).do("disarm", "Ann", target="Cur", dice=13)
    assert fight["Ann"]["in_hand"] == ["Longsword", "Mace"]
    fight.refuses("Someone else has", "interact", "Cur", weapon="Mace")
    fight.do("end-fight").do("new-fight", keep_foes=True)
    assert (fight["Ann"]["in_hand"], fight["Cur"]["in_hand"]) == (["Longsword"], ["Mace", "Shield"])
    busy = duel("Fighting 4", "Longsword, Shield", cur=ARMED)
    assert "It lands" in busy.do("disarm", "Ann", target="Cur", dice=13, rolls={"Cur": {"scatter": [1, 1]}}).log()


def distracted(total=8):
    return duel("", "Mace", cur={"abilities": "Awareness 3"}).do("distract", "Ann", target="Cur", dice=total)


def test_distract_takes_awareness_off_defense_until_attacked_or_their_turn_ends():
    assert (distracted(7)["Cur"]["defense"], distracted()["Cur"]["defense"]) == (7, 4)
    fight = distracted()
    assert (dealt(fight, 4), fight["Cur"]["defense"]) == (2, 7)
    fight = distracted().do("end-turn")
    assert (fight["Cur"]["defense"], fight.do("end-turn")["Cur"]["defense"]) == (4, 7)


@pytest.mark.parametrize(
    ("moved", "armor", "total", "prone"),
    [(False, "", 7, False), (False, "", 8, True), (True, "", 6, True), (False, "Mail", 5, True)],
)
def test_knockdown_is_athletics_against_passive_agility(moved, armor, total, prone):
    fight = duel(cur={"armor": armor})
    if moved:
        fight.do("move", "Ann", target="Cur")
    assert has(fight.do("knockdown", "Ann", target="Cur", dice=total), "Cur", "prone") == prone


def test_knockdown_is_no_attack_unless_the_table_says_so():
    assert pool(duel().do("knockdown", "Ann", target="Cur", dice=8)) == (3, 3)
    strict = duel(options={"knockdown_is_attack": True}).do("knockdown", "Ann", target="Cur", dice=8)
    strict.refuses("already attacked", "attack", "Ann", target="Cur")


def knocked(total, **rolls):
    fight = duel("Fighting 3").do("adjust", target="Cur", helpless=True)
    fight.do("knockout", "Ann", target="Cur", dice=total, rolls={"Cur": rolls} if rolls else None)
    return fight.do("adjust", target="Cur", helpless=False)


def test_a_knockout_needs_an_unaware_foe():
    duel().refuses("unaware foe", "knockout", "Ann", target="Cur")
    assert not has(knocked(7), "Cur", "stunned")


def test_a_stun_ends_after_its_rounds_or_with_an_endurance_test():
    fight = knocked(8, rounds=[2]).do("adjust", target="Cur", health=50)
    assert (fight["Cur"]["defense"], fight.do("end-turn", rolls={"Cur": {"wake": 11}})["Cur"]["defense"]) == (1, 1)
    assert fight.do("end-turn").do("end-turn", rolls={"Cur": {"wake": 11}})["Cur"]["defense"] == 1
    assert fight.do("end-turn")["Cur"]["defense"] == 6
    assert knocked(8, rounds=[6]).do("end-turn", rolls={"Cur": {"wake": 12}})["Cur"]["defense"] == 6


def test_two_degrees_knock_out_until_a_test_or_the_minutes_pass():
    fight = knocked(13, minutes=[1])
    assert (fight["Cur"]["out"], fight["Cur"]["health"], fight["Cur"]["condition"]) == (True, 99, "Knocked out")
    for _ in range(10):
        assert fight.do("end-turn", rolls={"Cur": {"wake": 2}})["Cur"]["out"]
    assert (fight.do("end-turn")["Cur"]["out"], fight.turn, has(fight, "Cur", "prone")) == (False, "Cur", True)
    assert knocked(13, minutes=[6]).do("end-turn", rolls={"Cur": {"wake": 12}}).turn == "Cur"


def test_destiny_negates_a_knockout():
    fight = duel("Fighting 3", cur={"destiny": 1}).do("adjust", target="Cur", helpless=True)
    cur = fight.do("knockout", "Ann", target="Cur", dice=20, choices={"Cur": {"destiny": True}})["Cur"]
    assert (cur["out"], cur["destiny"]) == (False, 0)


def test_maneuver_costs_the_foe_a_die_for_a_round_and_a_yard_a_degree():
    fight = duel("Fighting 3").do("maneuver", "Ann", target="Cur", dice=13)
    assert (pool(fight, actor="Cur"), "forced back 2 yards" in fight.log()) == ((2, 1), True)
    fight.refuses("already attacked", "attack", "Ann", target="Cur")
    assert pool(fight.do("end-round"), actor="Cur") == (2, 2)


@pytest.mark.parametrize(
    ("notice", "choices", "fate"), [(6, {}, ""), (5, {}, ""), (5, {"GM": {"peril": True}}, "death")]
)
def test_someone_forced_toward_a_cliff_may_notice_it(notice, choices, fate):
    fight = duel().do(
        "maneuver", "Ann", target="Cur", dice=8, peril=True, rolls={"Cur": {"notice": notice}}, choices=choices
    )
    assert (fight["Cur"]["fate"], "into the danger" in fight.log()) == (fate, notice < 6)


def test_pulling_a_rider_needs_the_weapon_and_passive_animal_handling():
    rider = {"abilities": "Animal Handling 2 (Ride 2B)", "mount": "Courser"}
    duel("", "Mace", cur=rider).refuses("Grab weapon or a pole-arm", "pull-rider", "Ann", target="Cur")
    assert duel(cur=rider).do("pull-rider", "Ann", target="Cur", dice=9)["Cur"]["mounted"]
    fight = duel("", "Peasant Tool", cur=rider).do("pull-rider", "Ann", target="Cur", dice=10)
    assert (fight["Cur"]["mounted"], has(fight, "Cur", "prone"), fight.turn) == (False, True, "Cur")


@pytest.mark.parametrize("action", ["maneuver", "knockout"])
def test_these_are_the_rounds_attack(action):
    swing(duel(), 2).refuses("already attacked", action, "Ann", target="Cur")
