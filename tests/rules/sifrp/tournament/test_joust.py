import json

import pytest

from rules.core.basics.errors import AgainstRules
from rules.core.model.fight import GM, PUBLIC
from rules.core.views.fight_view import view
from tests.support.fights import hero
from tests.support.jousts import KNIGHT, MISS, board, knight, riders, seeded, tilt, winners

STURDY = {"health": 60}
STAYS, FALLS = {"seat": 18}, {"seat": 3}


@pytest.mark.parametrize(
    ("attack", "words"), [(7, "Ann misses cleanly"), (8, "Ann's lance shatters harmlessly"), (11, "harmlessly")]
)
def test_a_failure_has_no_effect(attack, words):
    fight = tilt(riders(), attack)
    assert words in fight.log()
    assert (fight["Cur"]["health"], fight["Cur"]["unhorsed"]) == (9, False)


@pytest.mark.parametrize(("attack", "damage", "difficulty"), [(12, 1, 9), (17, 9, 12), (22, 17, 15), (27, 25, 18)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_each_degree_has_its_damage_and_its_test_to_stay_mounted(attack, damage, difficulty, short_by):
    fight = riders(ann={"abilities": KNIGHT.replace("Fighting 4", "Fighting 6")}, cur=STURDY)
    tilt(fight, attack, cur_more={"seat": difficulty - short_by})
    assert (fight["Cur"]["health"], fight["Cur"]["unhorsed"]) == (60 - damage - 8 * short_by, bool(short_by))
    assert winners(fight) == ["Ann"] * short_by


@pytest.mark.parametrize(
    ("maneuver", "attack", "passive", "seat"),
    [
        ("none", 0, 0, 0),
        ({"aggressive": 1}, 1, -1, 0),
        ({"aggressive": 2}, 2, -2, 0),
        ({"defensive": 1}, -1, 1, 0),
        ({"defensive": 2}, -2, 2, 0),
        ({"braced": 1}, -1, 0, 1),
        ({"braced": 2}, -2, 0, 2),
        ({"high-in-saddle": 1}, 1, 0, -1),
        ({"high-in-saddle": 2}, 2, 0, -2),
        ("eyes-fixed", 1, 0, 0),
    ],
)
def test_each_maneuver(maneuver, attack, passive, seat):
    fight = tilt(riders(), 6, 14, ann_more={"seat": 12}, choices={"Ann": {"maneuver": maneuver}})
    assert [event["total"] for event in fight.json()["log"] if event["total"]] == [6 + attack, 14, 12 + seat]
    assert f"14 against {12 + passive}" in fight.log()


def test_eyes_fixed_adds_to_the_blow_and_the_fall():
    fight = tilt(riders(cur=STURDY), 17, cur_more=FALLS, choices={"Cur": {"maneuver": "eyes-fixed"}})
    assert fight["Cur"]["health"] == 60 - (9 * 2 - 7) - 9


@pytest.mark.parametrize("fate", [{"fate": "death"}, {"fate": "maimed", "ability": "Awareness"}])
def test_only_eyes_fixed_a_foul_or_the_gm_makes_a_defeat_grave(fate):
    fair = tilt(riders(), 17)
    assert fair["Cur"]["out"]
    fair.refuses("neither kills nor maims", "fate", "Ann", error=AgainstRules, **fate)
    assert fair.do("fate", "Ann", extra={"overrule": True}, **fate)["Cur"]["fate"] == fate["fate"]
    for choices in ({"Cur": {"maneuver": "eyes-fixed"}}, {"Ann": {"cheat": "rider-openly"}}):
        assert tilt(riders(), 17, choices=choices).do("fate", "Ann", **fate)["Cur"]["fate"] == fate["fate"]


def test_a_war_lance_kills():
    assert tilt(riders(ann={"weapons": "War Lance"}), 17)["Cur"]["fate"] == "death"


def test_an_injury_counts_against_the_seat_but_not_the_attack_of_its_own_pass():
    fight = riders(cur=STURDY)
    tilt(
        fight,
        12,
        17,
        ann_more={"seat": 12},
        cur_more=STAYS,
        choices={"Ann": {"harm": [{"injuries": 1}, {"wound": True}]}},
    )
    assert fight["Cur"]["health"] == 59
    assert {key: fight["Ann"][key] for key in ("health", "injuries", "wounds", "unhorsed")} == {
        "health": 3,
        "injuries": 1,
        "wounds": 1,
        "unhorsed": True,
    }


def test_the_simple_joust_has_no_charge_strength_training_or_maneuver():
    fight = riders(ann={"abilities": KNIGHT + ", Athletics 3 (Strength 2B)"}, cur={"armor": ""}, joust="simple")
    tilt(fight, [3, 3, 3, 3, 1], cur_more=STAYS)
    assert fight["Cur"]["health"] == 3
    with pytest.raises(Exception, match="cannot answer"):
        tilt(riders(joust="simple"), choices={"Ann": {"maneuver": {"braced": 1}}})


def test_a_tourney_knight_adds_tournaments():
    ann = {"abilities": KNIGHT + ", Status 3 (Tournaments 2B)", "benefits": "Tourney Knight"}
    fight = tilt(riders(ann=ann), 10, 14, ann_more={"seat": 7}, cur_more=STAYS)
    assert [fight[name]["health"] for name in ("Ann", "Cur")] == [8, 8]
    assert "14 against 14" in fight.log()
    assert not fight["Ann"]["unhorsed"]


@pytest.mark.parametrize(("option", "health"), [(False, 60 - 8), (True, 60 - (8 * 2 - 10))])
def test_a_fall_ignores_armor_or_is_one_more_degree(option, health):
    fight = riders(cur=STURDY | {"armor": "Full Plate"}, fall_is_a_degree=option)
    assert tilt(fight, 12, cur_more=FALLS)["Cur"]["health"] == health


def test_the_breather_comes_as_the_next_pass_begins():
    fight = tilt(riders(cur=STURDY), 17, cur_more=STAYS)
    assert fight["Cur"]["health"] == 51
    assert tilt(fight, cur_more={"catch-breath": 10})["Cur"]["health"] == 54


def test_after_three_passes_the_degrees_decide_and_a_tie_rides_on():
    fight = riders()
    tilt(fight, 12, 12, ann_more=STAYS, cur_more=STAYS)
    tilt(fight, ann_more={"catch-breath": 3}, cur_more={"catch-breath": 3})
    assert not board(tilt(fight))["over"]
    assert winners(tilt(fight, MISS, 12, ann_more=STAYS)) == ["Cur"]
    assert "Cur beats Ann: on degrees" in fight.log()


def test_the_number_of_passes_is_an_option():
    assert winners(tilt(riders(passes=1), 12, cur_more=STAYS)) == ["Ann"]


def test_two_who_never_hit_are_parted_by_lot():
    fight = riders(die=seeded(1))
    for _ in range(20):
        assert not fight.table.fight.competitions or not winners(fight)
        tilt(fight)
    assert len(winners(fight)) == 1


def both_fall(ann=12, **how):
    formal = how.pop("formal", False)
    fight = riders(hero("Bo"), ann=STURDY, cur=STURDY, **how)
    return tilt(fight, ann, 12, ann_more=FALLS, cur_more=FALLS, formal=formal)


def test_when_both_fall_they_ride_again():
    fight = both_fall()
    assert [fight[name]["unhorsed"] for name in ("Ann", "Cur")] == [True, True]
    tilt(fight, ann_more={"catch-breath": 3}, cur_more={"catch-breath": 3})
    assert (fight["Ann"]["unhorsed"], fight["Ann"]["mounted"], fight["Ann"]["health"]) == (False, True, 52)


def test_by_option_whoever_was_hit_harder_fell_first():
    assert winners(both_fall(17, both_fall="harder")) == ["Ann"]


@pytest.mark.parametrize("how", [{"formal": True}, {"both_fall": "afoot"}])
def test_a_formal_challenge_goes_on_afoot_as_an_ordinary_fight(how):
    fight = both_fall(die=seeded(2), **how)
    assert (fight.json()["phase"], fight["Bo"]["fate"], fight["Ann"]["in_hand"]) == (
        "running",
        "watching",
        ["Longsword"],
    )
    assert fight["Cur"]["health"] == 51
    if fight.turn == "Ann":
        fight.do("end-turn")
    fight.do("yield", "Cur")
    assert (fight.json()["phase"], fight["Bo"]["out"], winners(fight)) == ("setup", False, ["Ann"])


def test_yielding_loses_the_bout_and_the_ransom():
    fight = tilt(riders(), ransom=True, price="40 stags")
    fight.do("joust", "Ann", target="Cur", choices={"Ann": {"maneuver": "yield"}})
    assert board(fight)["ransoms"] == [{"debtor": "Ann", "creditor": "Cur", "what": "Destrier, Splint, 40 stags"}]
    fight.do("ransom", outcome="forfeited")
    assert (fight["Ann"]["armor_rating"], fight["Ann"]["steed_health"], board(fight)["ransoms"]) == (0, 0, [])


def test_declining_a_challenge_costs_nothing():
    fight = riders().do("joust", "Ann", target="Cur", ransom=True, choices={"Cur": {"maneuver": "yield"}})
    assert (winners(fight), board(fight)["ransoms"]) == (["Ann"], [])


def test_damage_clears_between_bouts_and_injuries_do_not():
    fight = tilt(riders(), MISS, 12, ann_more=FALLS, choices={"Ann": {"harm": [{}, {"injuries": 2}]}})
    assert (fight["Ann"]["health"], winners(fight)) == (6, ["Cur"])
    assert (tilt(fight)["Ann"]["health"], fight["Ann"]["injuries"]) == (9, 2)


@pytest.mark.parametrize(
    ("lines", "words"), [({"mount": ""}, "Cur has no mount. Add one"), ({"weapons": "Mace"}, "Cur has no lance. Add a")]
)
def test_a_rider_without_mount_or_lance_is_told_what_to_fix(lines, words):
    riders(cur=lines).refuses(words, "joust", "Ann", target="Cur")


def cheat(aim="rider", awareness=7, **how):
    fight = riders(hero("Bo"), cur=STURDY, **how)
    more = {"ann_more": {"conceal": 8}, "cur_more": STAYS | {"detect": awareness}}
    return tilt(fight, 17, choices={"Ann": {"cheat": aim}}, **more)


def test_a_cheat_who_is_seen_is_disqualified():
    fight = cheat(awareness=8)
    assert winners(fight) == ["Cur"]
    assert "Ann cheats" in fight.log(PUBLIC)


def test_a_cheat_who_is_not_seen_leaves_no_trace():
    fight, fair = cheat(), tilt(riders(hero("Bo"), cur=STURDY), 17, cur_more=STAYS)
    assert json.dumps(fight.json(fight.seat("Bo"))) == json.dumps(fair.json(fair.seat("Bo")))
    assert "Ann cheats" in fight.log(fight.seat("Ann"))
    assert "watches the lance" not in fight.log(fight.seat("Ann"))


def test_a_foul_can_strike_the_steed_or_by_option_halve_armor():
    assert cheat("rider")["Cur"]["health"] == 60 - (16 - 7)
    assert cheat("rider", preset="spanish")["Cur"]["health"] == 60 - (16 - 3)
    fight = riders()
    tilt(fight, 12, cur_more=STAYS, choices={"Ann": {"cheat": "steed-openly"}})
    assert (fight["Cur"]["steed_health"], fight["Cur"]["health"], winners(fight)) == (15 - 8, 9, ["Cur"])


@pytest.mark.parametrize("numbers", ["odds", "open"])
@pytest.mark.parametrize("seat", [STAYS, FALLS])
@pytest.mark.parametrize("victim", ["Ann", "Cur"])
def test_an_unseen_foul_that_halves_armor_looks_like_a_fair_blow(victim, seat, numbers):
    def seen(cheats):
        fight = riders(hero("Bo"), ann=STURDY, cur=STURDY, preset="spanish", enemy_numbers=numbers)
        cheat = "Cur" if victim == "Ann" else "Ann"
        rolls = {cheat: {"attack": 17}, victim: {"attack": MISS} | seat}
        choices = {}
        if cheats:
            rolls[cheat]["conceal"], rolls[victim]["detect"], choices = 8, 3, {cheat: {"cheat": "rider"}}
        fight.do("joust", "Ann", target="Cur", rolls=rolls, choices=choices)
        return fight.json(fight.seat("Ann" if victim == "Ann" else "Bo"))

    assert seen(cheats=True) == seen(cheats=False)


def test_what_an_unseen_foul_adds_is_taken_once_it_fells():
    fight = riders(ann={"health": 12}, fouls_halve_armor=True)
    tilt(fight, MISS, 17, ann_more={"detect": 3}, cur_more={"conceal": 8}, choices={"Cur": {"cheat": "rider"}})
    assert (fight["Ann"]["health"], fight["Ann"]["out"]) == (0, True)  # 16 - 3 is 13, where a fair 9 would leave 3


def test_a_fall_shows_its_sum_and_a_vicious_lance_kills_by_it():
    assert (
        "Cur hits the ground | Animal Handling 3 + Tourney Lance 3 + charge 2 = 8"
        in tilt(riders(), 12, cur_more=FALLS).log()
    )
    assert tilt(riders(ann={"weapons": "War Lance"}), 12, cur_more=FALLS)["Cur"]["fate"] == "death"  # 2 and then 9


def test_whatever_is_sealed_others_see_the_same():
    def seen_after(*answers):
        fight = riders(knight("Bo", player=True), live=True).do("joust", "Ann", target="Bo")
        for answer in answers:
            fight.do("answer", by=fight.seat("Ann"), choices={"Ann": {"maneuver": [answer]}})
        return fight.json(fight.seat("Bo")), fight.public

    assert seen_after() == seen_after("cheat") == seen_after("cheat", "steed")
    assert seen_after("none") == seen_after({"braced": 2}) == seen_after("cheat", "steed", "eyes-fixed") != seen_after()


def test_undo_takes_back_a_pass():
    fight = tilt(tilt(riders()), 12, cur_more=FALLS).do("undo")
    assert (fight["Cur"]["health"], fight["Cur"]["unhorsed"], winners(fight)) == (9, False, [])


def test_a_beaten_rider_is_whole_for_an_ordinary_fight():
    fight = tilt(riders(), MISS, 17).begin()
    assert (fight["Ann"]["health"], fight["Ann"]["out"], fight["Ann"]["unhorsed"], board(fight)) == (
        9,
        False,
        False,
        None,
    )


def test_the_living_beat_the_dead_whatever_the_degrees():
    fight = riders(ann={"weapons": "War Lance"}, cur={"abilities": KNIGHT.replace("Fighting 4", "Fighting 5")})
    assert winners(tilt(fight, 17, 23)) == ["Ann"]


def test_a_concealed_cheat_never_waits_for_real_dice():
    fight = riders(live=True, die=lambda sides: 1)
    choices = {"Ann": {"maneuver": "none", "cheat": "rider"}, "Cur": {"maneuver": "none", "cheat": "rider"}}
    assert not tilt(fight, choices=choices, extra={"own_dice": True}).json()["questions"]


def test_a_rider_is_not_left_under_a_slain_steed():
    fight = tilt(riders(ann=STURDY), MISS, 17, ann_more={"leap-clear": 4}, choices={"Cur": {"cheat": "steed-openly"}})
    assert (fight["Ann"]["steed_health"], fight["Ann"]["conditions"]) == (0, [])


def test_destiny_for_the_next_test_goes_to_the_attack_and_not_the_breather():
    fight = tilt(riders(ann={"destiny": 1}), MISS, 12, ann_more=STAYS).do("burn-destiny", "Ann", use="plus-five")
    assert tilt(fight, 3, ann_more={"catch-breath": 3}).json()["log"][-2]["total"] == 3 + 5


def test_a_forfeit_takes_only_what_was_owed():
    fight = (
        tilt(riders(), MISS, 17, ransom=True).do("edit", "Ann", armor="Full Plate").do("ransom", outcome="forfeited")
    )
    assert (fight["Ann"]["armor_rating"], fight["Ann"]["steed_health"]) == (10, 0)


def test_a_rider_who_is_hit_is_shown_the_others_blow_and_not_their_own():
    fight = riders()
    fight.live = True
    tilt(
        fight,
        ann=12,
        cur=18,
        cur_more={"seat": 18},
        choices={"Ann": {"maneuver": ["none"]}, "Cur": {"maneuver": ["none"]}},
    )
    (asked,) = view(fight.table, GM).questions
    assert (asked.who.name, asked.purpose, [event.total for event in asked.events]) == ("Ann", "harm", [18])
