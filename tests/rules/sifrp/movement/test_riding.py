import pytest

from rules.sifrp.model.steeds import MOUNTS
from tests.support.fights import foe, hero
from tests.support.sifrp import dealt, duel, has, pool, swing


def rider(mount="Destrier", abilities="", weapons="Mace", **more):
    return duel(abilities, weapons, mount=mount, **more)


@pytest.mark.parametrize(
    ("mount", "health", "movement"),
    [
        ("Destrier", 15, 6), ("Courser", 12, 8), ("Rounsey", 15, 8), ("Sand steed", 12, 10), ("Palfrey", 12, 8),
        ("Garron", 12, 5), ("Pony", 9, 6), ("Mule", 12, 6), ("Stot", 12, 6), ("Thunder (destrero)", 15, 6),
    ],
)  # fmt: skip
def test_a_rider_has_the_mounts_movement(mount, health, movement):
    ann = rider(mount, armor="Full Plate")["Ann"]
    assert (ann["steed_health"], ann["movement"], ann["sprint"]) == (health, movement, 4 * movement)


def test_only_two_mounts_are_trained_for_war():
    assert [name for name, mount in MOUNTS.items() if mount.trained_for_war] == ["Destrier", "Courser"]


def test_height_helps_only_against_those_on_foot():
    assert (pool(rider()), pool(rider(cur={"mount": "Pony"}))) == ((3, 2), (2, 2))


def test_a_war_steed_that_stands_adds_two_and_then_cannot_move():
    fight = rider()
    assert dealt(fight, 11) == 8
    fight.refuses("stood its ground", "move", "Ann")
    assert dealt(rider().do("move", "Ann"), 11) == 4
    riding_on = rider()
    assert (dealt(riding_on, 11, ride_on=True), riding_on.do("move", "Ann").turn) == (4, "Cur")


def test_control_takes_a_lesser_action_or_for_another_steed_the_turn():
    swing(rider(), 2).refuses("keep a lesser action", "aim", "Ann")
    rider().refuses("keep a lesser action", "dodge", "Ann")
    rider("Rounsey").refuses("whole turn to control", "attack", "Ann", target="Cur")
    assert (rider("Rounsey").do("move", "Ann").turn, rider().do("move", "Ann").turn) == ("Cur", "Ann")
    assert dealt(rider("Rounsey", options={"free_control": True}), 6) == 2


def test_a_charge_includes_control_and_the_steed_has_moved():
    fight = rider("Destrier", "Fighting 4 (Spears 1B), Animal Handling 3", "War Lance")
    assert (pool(fight, "charge"), dealt(fight, 6, "charge", distance=12)) == ((5, 3), 9)
    assert dealt(rider("Rounsey"), [6, 1, 1], "charge") == 4


def test_a_war_steed_attacks_in_place_of_moving():
    fight = rider()
    assert (dealt(fight, [4, 4, 3], "steed-attack"), dealt(fight, 6), fight.turn) == (12, 4, "Cur")
    assert dealt(rider(), 6, "steed-attack", weapon="Bite") == 4
    rider().do("move", "Ann").refuses("already moved", "steed-attack", "Ann", target="Cur")
    rider("Rounsey").refuses("trained for war", "steed-attack", "Ann", target="Cur")


def test_mounting_and_dismounting_are_lesser_actions():
    fight = rider("Rounsey").do("dismount", "Ann")
    assert (fight["Ann"]["movement"], fight.do("mount", "Ann")["Ann"]["movement"], fight.turn) == (4, 8, "Cur")
    duel().refuses("has no steed", "mount", "Ann")


def steed_struck(damage, total=9, destiny=0, **more):
    """A courser has Defense 11, less 2 for its size."""
    fight = rider(
        "Courser", "Endurance 3", armor="Mail", destiny=destiny, cur={"weapons": f"Club {damage}"}, others=[hero("Bo")]
    )
    return swing(fight.do("end-turn"), total, actor="Cur", target="Ann", at_steed=True, **more)


def test_a_steed_has_its_own_defense_and_health():
    assert [steed_struck(5, total)["Ann"]["steed_health"] for total in (8, 9)] == [12, 7]
    assert steed_struck(5).do("end-fight")["Ann"]["steed_health"] == 12


def test_destiny_lets_a_steed_take_an_injury_and_then_it_takes_the_whole_turn():
    fight = steed_struck(12, destiny=1, choices={"Ann": {"harm": {"injuries": 1}}})
    assert (fight["Ann"]["steed_health"], fight["Ann"]["destiny"], fight["Ann"]["injuries"]) == (4, 0, 0)
    fight.do("end-round").refuses("whole turn to control", "attack", "Ann", target="Cur")


def test_the_rider_of_a_slain_steed_leaps_clear_or_is_trapped():
    clear = steed_struck(12, rolls={"Ann": {"leap-clear": 12}})["Ann"]
    assert (clear["mounted"], clear["health"], clear["conditions"]) == (False, 9, [])
    fight = steed_struck(12, rolls={"Ann": {"leap-clear": 11}}).do("edit", "Ann", awareness=6)
    assert (fight["Ann"]["health"], fight["Ann"]["defense"]) == (5, 10 - 3 - 5)
    fight.do("end-round").refuses("is trapped", "move", "Ann")
    assert has(fight.do("get-free", "Ann", dice=8), "Ann", "trapped")
    assert not has(fight.do("end-turn").do("free-ally", "Bo", dice=9), "Ann", "trapped")
    assert not fight.do("end-fight").do("new-fight")["Ann"]["mounted"]


@pytest.mark.parametrize(("mount", "healths"), [("Destrier", [84, 89, 94]), ("Rounsey", [95, 99, 99])])
def test_trample_is_five_harder_for_each_target_and_six_for_an_untrained_steed(mount, healths):
    fight = rider(mount, "Animal Handling 3 (Ride 1B)", others=[foe("Rat", health=99), foe("Pig", health=99)])
    fight.do("trample", "Ann", target=["Cur", "Rat", "Pig"], dice=[6, 6, 4, 1] * 3)
    assert [fight[name]["health"] for name in ("Cur", "Rat", "Pig")] == healths
    duel().refuses("not mounted", "trample", "Ann", target=["Cur"])


def aboard():
    return duel("Endurance 4").do("quality", kind="vehicle", name="Wagon").do("board", "Ann")


def test_a_vehicle_is_treacherous_terrain():
    aboard().refuses("2 yards at most", "move", "Ann", distance=3)


@pytest.mark.parametrize(
    ("speed", "face", "health"), [("stopped", None, 12), ("slow", 2, 12), ("slow", 5, 10), ("fast", 5, 4)]
)
def test_leaving_a_moving_vehicle_is_a_fall(speed, face, health):
    fight = aboard().do("drive", "Ann", speed=speed).do("end-round")
    assert fight.do("move", "Ann", to="open", rolls=face and {"Ann": {"fall": [face]}})["Ann"]["health"] == health


def test_a_point_of_destiny_buys_a_steed_one_injury():
    fight = duel(mount="Destrier", destiny=2, cur={"abilities": "Athletics 5", "weapons": "Greatsword"}, live=True).do(
        "end-turn"
    )
    swing(fight, [6, 6], actor="Cur", target="Ann", at_steed=True)
    assert [value for value, _ in fight.choices() if "injuries" in value] == [{"injuries": 1}]


def test_aim_helps_a_trample():
    fight = duel("Animal Handling 3", mount="Destrier", options={"advanced_actions": True, "free_control": True})
    assert pool(fight.do("aim", "Ann"), "trample", target=["Cur"]) == (4, 3)


@pytest.mark.parametrize(("state", "dice"), [({}, (2, 2)), ({"prone": True}, (3, 3))])
def test_trample_gains_on_a_prone_target(state, dice):
    fight = duel(mount="Courser").do("adjust", target="Cur", health=99, **state)
    assert pool(fight, "trample", target=["Cur"]) == dice
