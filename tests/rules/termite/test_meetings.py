"""Where two rules meet."""

from rules.core.model.fight import PUBLIC
from tests.support.fights import foe, hero
from tests.support.termite import BARE_HIT, MISS, Conflict, ann, cur


def test_a_hidden_group_appears_with_its_vanguard():
    fight = Conflict(cur(hidden=True), cur("Rat", hidden=True), ann()).do("form-group", target=["Cur", "Rat"])
    assert fight.strike(MISS, actor="Cur").names(PUBLIC) == ["Cur", "Rat", "Ann"]


def test_whoever_is_blamed_is_seen():
    fight = Conflict(cur(), cur("Spy", hidden=True), ann(), conflict="social").do(
        "guard", "Cur", target="Spy", dice=[9]
    )
    assert "Spy" in fight.names(PUBLIC)


def test_an_early_guard_lasts_the_round():
    fight = Conflict(cur(), ann(), cur("Rat")).do("orders", "Ann", guard="always")
    fight.strike(MISS, actor="Cur", rolls={"Ann": {"guard": [4]}})
    assert (fight.turn, fight["Ann"]["defense"], fight.skip()["Ann"]["defense"]) == ("Rat", 13, 10)


def test_in_quick_combat_one_who_meets_two_takes_the_worse_result():
    fight = Conflict(ann(level=1), hero("Bo", weapons="Cudgel d6"), cur(), start=False, die=lambda sides: 1)
    fight.do("quick-combat", rolls={"Ann": {"contest": [11]}, "Bo": {"contest": [4]}, "Cur": {"contest": [10]}})
    assert [fight[name]["out"] for name in ("Ann", "Bo", "Cur")] == [True, False, True]


def engaged():
    return Conflict(cur(), ann()).strike(MISS, actor="Cur")


def test_no_step_or_cautious_start_comes_in_the_turn_of_a_withdrawal():
    engaged().do("move", "Ann").refuses("already moved", "withdraw", "Ann")
    engaged().do("withdraw-cautiously", "Ann").refuses("already moved", "withdraw", "Ann")


def test_a_step_away_is_still_in_reach_and_a_cautious_start_lapses():
    for fight in (engaged().do("move", "Ann").skip(2), engaged().do("withdraw-cautiously", "Ann").skip(4)):
        assert "needs 14 or less" in fight.do("withdraw", "Ann", rolls={"Cur": {"attack": MISS}}).log()


def test_a_charge_must_cover_the_distance_and_leaves_cover():
    fight = Conflict(cur(weapons="Bow"), ann()).strike(MISS, actor="Cur", distance=8).do("position", "Ann", cover="8")
    fight.refuses("8 Legats away", "charge", "Ann", target="Cur", legats=6)
    assert "cover" not in fight.strike(MISS, action="charge", legats=7)["Ann"]["tags"]


def test_a_wait_strikes_someone_as_they_come_into_reach():
    fight = engaged().do("move", "Ann", distance=5).do("wait", "Ann", target="Cur", trigger="move")
    fight.do("move", "Cur", target="Ann", distance=5, rolls={"Ann": {"reaction": [6], "attack": [6], "damage": [4]}})
    assert fight["Cur"]["health"] == 11


def test_steps_do_not_hamper_a_later_parting_blow():
    fight = Conflict().do("move", "Ann", distance=5).strike(MISS)
    # 10, and 2 for the second blow of the round, and 4 for withdrawing
    assert "needs 16 or less" in fight.do("withdraw", "Cur", rolls={"Ann": {"attack": MISS}}).log()


def test_a_group_formed_before_the_fight_gains_its_initiative_once():
    fight = Conflict(cur(), cur("Rat"), ann(), start=False).do("adjust", target="Cur", initiative=20)
    assert fight.do("form-group", target=["Cur", "Rat"], trained=True).begin()["Cur"]["initiative"] == 501


def test_a_unit_is_not_struck_as_one_person():
    Conflict(ann(), foe("Cur", unit="Rabble", members=100)).refuses("another unit", "attack", "Ann", target="Cur")


def test_each_shot_of_a_split_attack_must_be_loaded():
    assert Conflict(ann(weapons="Bow"), cur()).strike(MISS, target_2="Cur").log().count("Ann attacks") == 1


def test_a_thrown_weapon_leaves_the_hand():
    fight = Conflict(ann(weapons="Javelin, Javelin", skills="Thrown 1"), cur())
    assert [fight.strike(MISS).skip()["Ann"]["in_hand"] for _ in range(2)] == ["Javelin 2", "Unarmed"]


def test_a_mighty_hit_shatters_a_light_shield():
    fight = Conflict(ann(weapons="Maul d6 (mighty 2)"), cur(shield="Wicker", skills="Shield 2", defence=8))
    assert fight.strike(BARE_HIT, 3)["Cur"]["defense"] == 8


def test_a_sheet_that_has_not_joined_yet_is_defended_by_nobody():
    table = Conflict().table
    (newcomer,) = table.game.sheets.read("Name: Eve")
    assert table.game.values(table.fight, newcomer)["defense"] == 10
