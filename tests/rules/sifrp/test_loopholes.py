"""What must not be had more cheaply than the chapter sells it."""

import pytest

from tests.support.fights import foe, hero
from tests.support.sifrp import duel, has, pool, rolled, swing, warning

MISS = [1, 1]


def test_every_move_away_adds_to_the_distance():
    fight = swing(duel(), MISS).do("move", "Ann").do("end-turn").do("move", "Ann").do("move", "Ann")
    assert list(fight.table.fight.distances[fight["Ann"]["id"]].values()) == [12]


def test_a_walk_or_a_plain_attack_does_not_catch_someone_who_flees():
    fight = duel().do("flee", "Ann").do("move", "Cur", target="Ann")
    fight.refuses("adjacent", "attack", "Cur", target="Ann")
    assert fight.do("end-turn")["Ann"]["out"]


@pytest.mark.parametrize("action", ["attack", "knockdown"])
def test_eighty_yards_are_not_closed_for_nothing(action):
    fight = swing(duel(cur={"weapons": "Longbow"}).do("end-turn"), [1, 1], actor="Cur", target="Ann", distance=80)
    fight.do("end-turn").refuses("adjacent", action, "Ann", target="Cur")


def test_the_prone_do_not_close():
    fight = swing(duel().do("fall-down", "Ann"), MISS, distance=0).do("move", "Cur").do("end-turn")
    assert "adjacent" in warning(fight, "attack", target="Cur")


def test_yielding_does_not_slip_a_grab():
    fight = swing(duel("Fighting 4", others=[foe("Rat")]), [6, 6, 1, 1], grab=True).do("end-turn")
    assert has(fight.do("yield", "Cur").do("fight-on", "Cur"), "Cur", "grabbed")


def test_a_counterattack_on_someone_already_inside_its_reach_loses_a_die():
    fight = duel("Fighting 4", "Pole-Axe", options={"advanced_actions": True}).do("end-turn")
    swing(fight, MISS, actor="Cur", target="Ann").do("end-turn").do("counterattack", "Ann")
    fight.do("end-turn") if fight.turn == "Ann" else None
    fight.live = True
    fight.do("attack", "Cur", target="Ann")
    assert "2D" in fight.json()["questions"][0]["choices"][1]["detail"]


def test_a_point_of_destiny_buys_a_steed_one_injury():
    fight = duel(mount="Destrier", destiny=2, cur={"abilities": "Athletics 5", "weapons": "Greatsword"}, live=True).do(
        "end-turn"
    )
    swing(fight, [6, 6], actor="Cur", target="Ann", at_steed=True)
    assert [value for value, _ in fight.choices() if "injuries" in value] == [{"injuries": 1}]


def test_a_weapon_stays_where_it_fell():
    fight = duel(weapons="Longsword").do("drop", "Ann").do("move", "Ann")
    fight.refuses("4 yards away", "interact", "Ann", weapon="Longsword")
    thrown = swing(duel(weapons="Hand Axe, Hand Axe (thrown)"), MISS, weapon="Hand Axe (thrown)", distance=10)
    thrown.refuses("10 yards away", "interact", "Ann", weapon="Hand Axe")


def test_a_fragile_weapon_breaks_on_a_trick_too():
    fight = duel("Fighting 4", "Peasant Tool", cur={"weapons": "Mace"}, options={"advanced_actions": True})
    assert (
        "Peasant Tool breaks"
        in fight.do("disarm", "Ann", target="Cur", dice=[4, 4, 4, 3], rolls={"Cur": {"scatter": [1, 1]}}).log()
    )


def test_one_helper_counts_once():
    fight = duel("Athletics 4", others=[hero("Bob")])
    fight.do("assist", "Ann", target="Bob", ability="Athletics").do("assist", "Ann", target="Bob", ability="Athletics")
    assert rolled(fight, "Athletics", [1, 1], actor="Bob") == 2 + 2


def test_aim_helps_a_trample():
    fight = duel("Animal Handling 3", mount="Destrier", options={"advanced_actions": True, "free_control": True})
    assert pool(fight.do("aim", "Ann"), "trample", target=["Cur"]) == (4, 3)


def test_moving_toward_the_foe_one_is_beside_is_still_leaving():
    fight = swing(duel(options={"free_attacks": "passive"}), MISS).do("move", "Ann", target="Cur")
    assert "Cur has a free attack on Ann" in fight.log()
