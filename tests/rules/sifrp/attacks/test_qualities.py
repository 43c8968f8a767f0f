"""What a weapon's qualities do after the hit, and getting free of them."""

import pytest

from tests.support.fights import foe, hero
from tests.support.sifrp import dealt, duel, has, pool, rolled, swing


def entangled(weapon="Net"):
    return swing(duel("Marksmanship 3, Fighting 4", weapon, cur={"abilities": "Agility 3"}), 7)


@pytest.mark.parametrize("weapon", ["Net", "Whip"])
def test_entangling_leaves_one_yard_and_minus_five_and_ties_up_the_weapon(weapon):
    fight = entangled(weapon)
    assert (fight["Cur"]["movement"], rolled(fight, "Will", 9, "Cur")) == (1, 4)
    fight.do("end-round").refuses("still holding", "attack", "Ann", target="Cur")
    assert fight.do("let-go", "Ann")["Cur"]["movement"] == 4


@pytest.mark.parametrize(("total", "free"), [(13, False), (14, True)])
def test_getting_out_of_a_net_is_a_greater_action_with_the_better_ability(total, free):
    fight = entangled().do("end-turn").do("get-free", "Cur", dice=total)
    assert (has(fight, "Cur", "entangled"), fight.turn, "Agility 3D" in fight.log()) == (not free, "Ann", True)


@pytest.mark.parametrize(("total", "damage", "in_hand"), [(10, 4, ["Peasant Tool"]), (11, 8, [])])
def test_a_fragile_weapon_breaks_at_two_degrees_after_its_damage(total, damage, in_hand):
    fight = duel("", "Peasant Tool")
    assert (dealt(fight, total), fight["Ann"]["in_hand"]) == (damage, in_hand)


def test_a_broken_weapon_stays_broken_until_it_is_replaced():
    fight = swing(duel("", "Peasant Tool, Mace"), 11).do("end-round")
    fight.refuses("is broken", "attack", "Ann", target="Cur")
    assert fight.do("end-fight").do("repair", target=["Ann"])["Ann"]["in_hand"] == ["Mace"]
    assert fight.do("repair", target=["Ann"], replace=True)["Ann"]["in_hand"] == ["Peasant Tool"]


STRONG = {"abilities": "Athletics 3 (Strength 1B)", "weapons": "Mace, Dagger"}  # Defense 7


def grabbed(total=9, **more):
    return swing(duel("Fighting 3", "Fist, Mace", cur=STRONG, **more), total, grab=True)


def test_a_grab_must_meet_passive_fighting_with_strength_or_by_option_athletics():
    assert [has(grabbed(total), "Cur", "grabbed") for total in (8, 9)] == [False, True]
    athletic = {"options": {"grab_against_athletics": True}}
    assert [has(grabbed(total, **athletic), "Cur", "grabbed") for total in (12, 13)] == [False, True]
    assert not has(swing(duel("Fighting 3"), 18), "Cur", "grabbed")


def test_a_grab_binds_both():
    fight = grabbed(others=[foe("Rat")])
    assert fight["Cur"]["defense"] == 2
    fight.refuses("must let go", "move", "Ann")
    fight.do("end-turn").refuses("is grabbed, and cannot move", "move", "Cur")
    fight.refuses("Brawling weapon or a short blade", "attack", "Cur", target="Ann")
    swing(fight, 2, actor="Cur", target="Ann", weapon="Dagger").do("end-round")
    fight.refuses("only the one they hold", "attack", "Ann", target="Rat")
    fight.refuses("only the one they hold", "attack", "Ann", target="Cur", weapon="Mace")
    assert (has(fight.do("let-go", "Ann"), "Cur", "grabbed"), fight.turn) == (False, "Ann")


@pytest.mark.parametrize(("total", "held"), [(8, True), (9, False)])
def test_breaking_a_grab_is_a_lesser_opposed_test_and_a_tie_holds(total, held):
    fight = grabbed().do("end-turn").do("get-free", "Cur", dice=total, rolls={"Ann": {"get-free": 8}})
    assert (has(fight, "Cur", "grabbed"), fight.turn) == (held, "Cur")


def test_a_grab_ends_when_the_holder_falls():
    assert not has(grabbed().do("adjust", target="Ann", health=0), "Cur", "grabbed")


def pinned(total=9):
    return grabbed().do("end-round").do("pin", "Ann", dice=total, rolls={"Cur": {"pin": 8}})


def test_a_pin_makes_helpless_and_must_be_kept_up_each_turn():
    assert not has(pinned(8), "Cur", "pinned")
    fight = pinned()
    fight.refuses("can only try to get free", "attack", "Cur", target="Ann", weapon="Dagger")
    assert has(fight.do("end-turn").do("pin", "Ann").do("end-turn"), "Cur", "pinned")
    assert (has(fight.do("end-turn"), "Cur", "pinned"), has(fight, "Cur", "grabbed")) == (False, True)


def test_breaking_a_pin_is_a_greater_opposed_test():
    fight = pinned().do("get-free", "Cur", dice=9, rolls={"Ann": {"get-free": 8}})
    assert (has(fight, "Cur", "pinned"), has(fight, "Cur", "grabbed"), fight.turn) == (False, True, "Ann")


def impaled(keep=9, **cur):
    fight = duel("Fighting 4 (Spears 1B), Athletics 3", "Boar Spear", cur=cur, others=[foe("Leech", "Healing 3")])
    return swing(fight, 16, rolls={"Ann": {"impale": keep}})  # three degrees of 4


def test_three_degrees_impale_and_athletics_keeps_hold():
    assert not has(swing(duel("Fighting 4 (Spears 1B)", "Boar Spear"), 15), "Cur", "impaled")
    fight = impaled().do("end-turn")
    fight.refuses("is impaled, and cannot move", "move", "Cur")
    fight.do("end-round").refuses("still holding", "attack", "Ann", target="Cur")
    lost = impaled(8)
    assert (lost["Ann"]["in_hand"], has(lost.do("end-turn").do("move", "Cur"), "Cur", "impaled")) == ([], True)


@pytest.mark.parametrize(("total", "health", "stuck"), [(3, 88, True), (4, 88, False), (14, 81, False)])
def test_yanking_it_free_is_against_three_plus_armor_and_tears_for_each_further_degree(total, health, stuck):
    fight = impaled(armor="Padded").do("yank", "Ann", dice=total)
    assert (fight["Cur"]["health"], has(fight, "Cur", "impaled")) == (health, stuck)


@pytest.mark.parametrize(("total", "fixed"), [(8, False), (9, True)])
def test_pinning_with_the_weapon_holds_them_after_its_owner_walks_off(total, fixed):
    fight = impaled(abilities="Endurance 2 (Resilience 1B)").do("end-round").do("pin-impaled", "Ann", dice=total)
    fight.do("end-round").do("move", "Ann").do("end-turn")
    assert ("move" in fight.allowed("Cur")) != fixed


@pytest.mark.parametrize(
    ("cur", "after"),
    [({"tier": "primary"}, (87, 1, 0)), ({"tier": "primary", "injuries": 2}, (87, 2, 1)), ({}, (85, 0, 0))],
)
def test_pulling_it_out_oneself_costs_an_injury(cur, after):
    fight = impaled(**cur).do("end-turn").do("get-free", "Cur", dice=11)
    assert (tuple(fight["Cur"][key] for key in ("health", "injuries", "wounds")), has(fight, "Cur", "impaled")) == (
        after,
        False,
    )


@pytest.mark.parametrize(("total", "modifier", "damage"), [(12, 0, 0), (11, 0, 1), (3, 0, 1), (3, -1, 2)])
def test_a_healer_draws_it_out_safely_or_for_a_point_for_every_five(total, modifier, damage):
    fight = impaled().do("end-turn").do("end-turn").do("free-ally", "Leech", dice=total, modifier=modifier)
    assert (fight["Cur"]["health"], has(fight, "Cur", "impaled")) == (87 - damage, False)


@pytest.mark.parametrize(("weapon", "turn"), [("Light Crossbow", "Ann"), ("Heavy Crossbow", "Cur")])
def test_a_crossbow_must_be_reloaded(weapon, turn):
    fight = swing(duel("", weapon), 2).do("end-round")
    fight.refuses("reloaded first", "attack", "Ann", target="Cur")
    assert fight.do("reload", "Ann").turn == turn
    assert dealt(fight.do("end-round"), 6) > 0


def test_shattering_wears_down_the_best_guard_and_then_the_armor():
    fight = duel("Fighting 4", "Warhammer", cur={"weapons": "Dagger, Large Shield", "armor": "Ring"})  # Defense 9

    def after(total):
        cur = swing(fight, total).do("end-round")["Cur"]
        return cur["defense"], cur["armor_rating"]

    assert [after(13), after(14), after(12), after(10), after(9), after(9)] == [
        (9, 4),
        (7, 4),
        (5, 4),
        (4, 4),
        (4, 2),
        (6, 0),
    ]
    assert fight["Cur"]["health"] == 99 - 1 - 4 * 6 - 8  # each blow met the armor as it was


def test_shattered_armor_lasts_until_it_is_repaired():
    fight = swing(duel("", "Crowbill", cur={"armor": "Padded", "armor_rating": 3}), 11).do("end-fight")
    assert (fight["Cur"]["armor_rating"], fight.do("repair", target=["Cur"])["Cur"]["armor_rating"]) == (2, 3)


def test_staggering_trades_a_degree_for_the_foes_greater_action():
    assert dealt(duel("", "Maul"), 11) == 6
    fight = duel("", "Maul")
    assert dealt(fight, 11, choices={"Ann": {"stagger": True}}) == 3
    fight.do("end-turn").refuses("is staggered", "dodge", "Cur")
    assert fight.do("move", "Cur").do("move", "Cur").do("end-turn").do("pass", "Cur").turn == "Ann"


def test_drawing_on_the_move_costs_a_die_on_attacks_until_the_next_turn():
    fight = duel("Fighting 3", "Longsword, Mace").do("move", "Ann", draw="Mace")
    assert (fight["Ann"]["in_hand"], pool(fight), pool(fight.do("end-round"))) == (["Mace"], (3, 2), (3, 3))


def test_a_sheet_can_define_a_weapon_and_armor():
    blade = "Falchion (Long Blades, Athletics+2, Training 1, Piercing 1, Superior, Reload (Lesser))"
    fight = duel("Athletics 3, Fighting 3", blade, cur={"armor": "Sharkskin (Rating 4, Penalty −1, Bulk 2)"})
    assert (fight["Cur"]["defense"], fight["Cur"]["movement"], pool(fight)) == (5, 3, (3, 2))
    assert dealt(fight, 9) == 5 * 2 - 3


def test_the_narrator_defines_them_on_a_form():
    fight = duel("Agility 4", others=[hero("Bo")])
    fight.do(
        "define-weapon",
        name="Blowpipe",
        specialty="Thrown",
        ability="Agility",
        modifier=-1,
        closerange=True,
        piercing=2,
        target=["Ann", "Bo"],
    )
    fight.do("define-armor", name="Bark", rating=3, penalty=1, target=["Cur"])
    assert (dealt(fight, 5), fight["Bo"]["in_hand"]) == (2, ["Blowpipe"])
    assert fight.do("edit", "Cur", will=3).do("edit", "Ann", will=3)["Cur"]["armor_rating"] == 3
    fight.refuses("listed weapon", "define-weapon", name="Mace", target=["Ann"])
    fight.refuses("no digits", "define-armor", name="Mk (2)", target=["Ann"])
    fight.refuses("needs Close Range", "define-weapon", name="Dart", specialty="Thrown", target=["Ann"])


def test_piercing_counts_on_a_yank():
    fight = duel("Fighting 4 (Spears 1B)", "Boar Spear (Piercing 2)", cur={"armor": "Hard Leather"})
    before = swing(fight, 16, rolls={"Ann": {"impale": 9}})["Cur"]["health"]
    assert before - fight.do("yank", "Ann", dice=11)["Cur"]["health"] == 3 - (3 - 2)


def test_bleeding_from_a_vicious_axe_kills():
    fight = duel("Fighting 4 (Axes 2B)", "Battleaxe (Vicious)", benefits="Axe Fighter I", cur={"health": 3})
    swing(fight, 6, technique="Axe Fighter I", give_up=1)
    assert fight.do("end-turn")["Cur"]["fate"] == "death"


def test_a_netted_steed_gets_free_by_its_own_strength():
    fight = duel("Marksmanship 3 (Thrown 1B)", "Net", cur={"mount": "Destrier"})
    swing(fight, 12, at_steed=True).do("end-turn")
    assert fight.pool("get-free", "Cur") == (5, 5)
    assert fight.do("get-free", "Cur", dice=9 + 5)["Cur"]["movement"] == 6


def test_yielding_does_not_slip_a_grab():
    fight = swing(duel("Fighting 4", others=[foe("Rat")]), [6, 6, 1, 1], grab=True).do("end-turn")
    assert has(fight.do("yield", "Cur").do("fight-on", "Cur"), "Cur", "grabbed")


def test_a_fragile_weapon_breaks_on_a_trick_too():
    fight = duel("Fighting 4", "Peasant Tool", cur={"weapons": "Mace"}, options={"advanced_actions": True})
    assert (
        "Peasant Tool breaks"
        in fight.do("disarm", "Ann", target="Cur", dice=[4, 4, 4, 3], rolls={"Cur": {"scatter": [1, 1]}}).log()
    )


def test_two_can_hold_one_and_the_penalty_counts_once():
    fight = duel("", "Net", others=[hero("Bo", "Fighting 4", weapons="Whip")], cur={"defense": 1})
    swing(swing(fight, 2).do("end-turn").do("end-turn"), 6, actor="Bo")
    assert (rolled(fight, "Will", 9, "Cur"), has(fight.do("let-go", "Bo"), "Cur", "entangled")) == (4, True)


def test_someone_held_cannot_slip_away_or_be_pushed():
    fight = swing(duel(destiny=1).do("end-turn"), 8, actor="Cur", target="Ann", grab=True).do("end-turn")
    assert "forced back" not in fight.do("maneuver", "Ann", target="Cur", dice=8).log()
    fight.do("battlefield", visibility="shadowy").refuses("cannot move", "spend-destiny", "Ann", use="hide")
