import random
from collections import Counter

import pytest

from rules.core.model.fightfile import read_fight_file
from rules.games import GAMES
from tests.support.fights import Fight, foe, hero
from tests.support.jousts import MISS, board, champions, knight, riders, seeded, tilt, winners
from tests.support.random_fights import play_at_random, random_options


def first_round(fight):
    return [[place["name"] for place in match["places"]] for match in board(fight)["bracket"][0]]


@pytest.mark.parametrize("size", range(2, 65))
def test_a_field_of_any_size_ends_with_one_champion(size):
    fight = Fight(die=seeded(size)).do("tournament", places=size)
    pairs = first_round(fight)
    assert len({name for pair in pairs for name in pair if name}) == size
    assert all(pair[0] for pair in pairs), "two byes have met"
    for _ in range((size - 1).bit_length()):
        fight.do("resolve-round")
    shown = board(fight)
    assert shown["over"]
    assert [len(event["names"]) for event in shown["champions"]] == [1]
    assert len(shown["ransoms"]) == size - 1


def test_generated_knights_range_from_chaff_to_semi_finalists():
    knights = Fight(die=seeded(0)).do("tournament", places=64).table.fight.combatants
    ranks = Counter((min(5, one.rank("Fighting")), one.rank("Animal Handling") == 4) for one in knights)
    assert ranks == {(5, True): 4, (5, False): 4, (4, False): 24, (3, False): 32}
    for one in knights[:4]:
        specialties = (("Fighting", "Long Blades"), ("Fighting", "Spears"), ("Animal Handling", "Ride"))
        assert min(one.bonus_dice(*specialty) for specialty in specialties) >= 2


def five(**how):
    return riders(knight("Dun", count=3), **how).do("tournament", draw="listed")


def test_byes_go_through_and_riders_can_change_places():
    fight = five()
    assert first_round(fight) == [["Ann", None], ["Cur", "Dun 1"], ["Dun 2", None], ["Dun 3", None]]
    fight.do("swap-riders", target="Ann", other="Dun 1")
    assert first_round(fight)[:2] == [["Dun 1", None], ["Cur", "Ann"]]
    assert board(fight)["bracket"][1][0]["places"][0]["name"] == "Dun 1"
    tilt(fight, do="ride").refuses("have not ridden", "swap-riders", target="Ann", other="Dun 2")


def test_the_draw_is_by_lot():
    draws = {str(first_round(riders(knight("Dun", count=6), die=seeded(seed)).do("tournament"))) for seed in range(5)}
    assert len(draws) == 5


@pytest.mark.parametrize("leaving", [("withdraw", "Cur"), ("remove",), ("disqualify",)])
def test_a_withdrawal_is_a_walkover(leaving):
    fight = five().do(*leaving, **{} if leaving[1:] else {"target": "Cur"})
    assert board(fight)["bracket"][0][1]["note"] == "walkover"
    assert board(fight)["next"] == "Ann against Dun 1"


def test_the_gms_riders_ride_one_bout_or_a_round_and_leave_the_players_theirs():
    fight = riders(knight("Dun", count=6), die=seeded(3), live=True).do("tournament", draw="listed")
    assert len(winners(fight.do("resolve-bout"))) == 1
    assert len(winners(fight.do("resolve-round"))) == 3
    assert board(fight)["next"] == "Ann against Cur"
    fight.refuses("No bout between the GM's riders", "resolve-round")
    assert len(winners(fight.do("undo"))) == 1


def test_a_bout_ridden_out_follows_the_rules_and_injuries_carry():
    fight = Fight(knight("Dun", count=2, tier="secondary")).do("tournament", draw="listed")
    fight.do("resolve-bout", rolls={"Dun 1": {"attack": 17}, "Dun 2": {"attack": MISS, "seat": 12}})
    # 9 damage needs an injury, which makes the seat test 11. The fall's 8 against 3 Health needs two more.
    assert (fight["Dun 2"]["injuries"], fight["Dun 2"]["health"], champions(fight)) == (3, 1, ["Dun 1"])


def test_a_player_rides_only_when_their_bout_is_due():
    fight = Fight(knight("Dun", count=2), knight("Ann", player=True), knight("Cur")).do("tournament", draw="listed")
    fight.refuses("No bout is waiting", "ride", "Ann", by=fight.seat("Ann"))
    fight.refuses("not been called", "joust", "Ann", by=fight.seat("Ann"), target="Cur")
    assert board(tilt(fight, do="ride"))["next"] == "Ann against Cur"


def test_what_is_missing_is_named():
    Fight(knight("Ann")).refuses("at least two riders", "tournament")
    riders(foe("Peg")).refuses("Peg has no mount", "tournament", target=["Ann", "Peg"])
    riders(knight("Dun")).refuses("3 riders are chosen for 2 places", "tournament", places=2)
    riders(knight("Spy", hidden=True)).refuses("Spy is hidden", "tournament", target=["Ann", "Spy"])
    riders().begin().refuses("End the fight", "tournament", extra={"overrule": True})


def test_a_horse_and_lance_can_be_lent():
    fight = riders(foe("Peg")).do("tournament", target=["Ann", "Peg"], draw="listed", lend=True)
    fight.do("next-pass", rolls={"Ann": {"attack": 3}})
    assert "Peg misses cleanly" in fight.log()
    assert fight.do("end-tournament")["Peg"]["steed_health"] == 0


def test_a_rider_who_is_hidden_later_leaves_the_board():
    assert "Cur" not in str(board(five().do("hide", target="Cur")))


def test_a_players_ransom_outlasts_the_tournament():
    fight = riders().do("tournament", draw="listed")
    tilt(fight, MISS, 17, do="ride").do("end-tournament")
    assert (fight.json()["phase"], champions(fight), fight["Ann"]["out"]) == ("ended", ["Cur"], False)
    fight.do("new-fight")
    assert board(fight) is None
    assert "Ann's ransom to Cur: Paid" in fight.do("ransom").log()


def scored(fight):
    return {place["name"]: (place["scores"], place["out"]) for place in board(fight)["standings"]}


def crowd(*names, abilities="", **lines):
    return Fight(*(hero(name, abilities, **lines) for name in names))


def each(purpose, **faces):
    return {name: {purpose: given} for name, given in faces.items()}


def test_archery_moves_back_until_a_final_that_degrees_decide():
    fight, misses = crowd("A", "B", "C", "D"), [1] * 6
    fight.do("archery", rolls=each("shot", A=[3, 3, 6, 5, 1, 1], B=[1, 1, 1, 1, 3, 3], C=[6] * 6, D=[3, 2] * 3))
    assert scored(fight) == {"C": ([6], False), "A": ([3], False), "B": ([1], False), "D": ([0], True)}
    assert board(fight)["next"] == "Round 2 · Difficulty 9"
    fight.do("next-round", rolls=each("shot", A=misses, B=misses, C=misses))
    assert board(fight)["next"] == "Round 3 · Difficulty 9"
    fight.do("next-round", rolls=each("shot", A=[5, 4] * 3, B=[5, 4, 1, 1, 1, 1], C=[4, 4] * 3))
    assert board(fight)["next"] == "Final · Difficulty 12"
    fight.do("next-round", rolls=each("shot", A=[6, 6, 1, 1, 1, 1], B=[1, 1, 1, 1, 6, 6]))
    assert not champions(fight)
    assert champions(fight.do("next-round", rolls=each("shot", A=[6, 6, 1, 1, 1, 1], B=[6, 6, 6, 6, 1, 1]))) == ["B"]


def test_the_fourth_round_of_archery_is_the_final_at_difficulty_15():
    fight, hits = crowd("A", "B", "C", abilities="Marksmanship 3"), [5] * 9
    fight.do("archery", rolls=each("shot", A=hits, B=hits, C=hits))
    for _ in range(2):
        fight.do("next-round", rolls=each("shot", A=hits, B=hits, C=hits))
    assert champions(fight.do("next-round", rolls=each("shot", A=[5] * 8 + [4], B=hits, C=[5] * 8 + [1]))) == ["B"]


def test_the_better_half_of_the_riders_go_on():
    fight = crowd("A", "B", "C", "D", "E", mount="Palfrey")
    fight.do("equestrian", rolls=each("ride", A=12, B=4, C=9, D=8, E=7))
    assert [name for name, (_, out) in scored(fight).items() if not out] == ["A", "C", "D"]
    fight.do("next-round", rolls=each("ride", A=5, C=9, D=8))
    assert champions(fight.do("next-round", rolls=each("ride", C=6, D=7))) == ["D"]
    crowd("A", "B").refuses("A has no mount", "equestrian", target=["A", "B"])


def test_the_conclave_receives_each_maester_by_their_result():
    fight = crowd("A", "B", "C", "D", abilities="Knowledge 4 (Research 1B)")
    fight.do("conclave", rolls=each("conclave", A=[6, 5, 4, 4, 1], B=9, C=5, D=4))
    notes = [place["note"] for place in board(fight)["standings"]]
    assert notes == ["finds patrons", "well received", "unheeded", "censured"]


@pytest.mark.parametrize(
    ("fields", "abilities"),
    [
        ({"kind": "throwing"}, "Marksmanship 3 (Thrown 1B)"),
        ({"kind": "strength"}, "Athletics 3 (Strength 1B)"),
        ({"kind": "race"}, "Athletics 3 (Run 1B)"),
        ({"kind": "climbing"}, "Athletics 3 (Climb 1B)"),
        ({"kind": "gambling"}, "Cunning 3 (Logic 1B)"),
        ({"kind": "gambling"}, "Thievery 3 (Sleight of Hand 1B)"),
        ({"ability": "Agility", "specialty": "Balance"}, "Agility 3 (Balance 1B)"),
    ],
)
def test_a_contest_uses_its_ability_and_a_tie_goes_again(fields, abilities):
    fight = crowd("A", "B", "C", abilities=abilities)
    fight.do("contest", rolls=each("contest", A=[4, 4, 4, 1], B=[6, 3, 3, 3], C=[3, 3, 3, 3]), **fields)
    assert champions(fight.do("next-round", rolls=each("contest", A=10, B=11))) == ["B"]


def test_a_throw_can_go_awry_and_rounds_add_up():
    fight = crowd("A", "B").do("contest", kind="throwing", rounds=2, rolls=each("contest", A=4, B=5))
    fight.do("next-round", rolls=each("contest", A=11, B=7))
    assert scored(fight) == {"B": ([5, 7], False), "A": ([0, 11], True)}


def melee(**fields):
    fight = Fight(*(hero(name, "Endurance 3", weapons="Maul 5") for name in ("A", "B", "C", "Fan")), die=seeded(1))
    return fight.do("grand-melee", target=["A", "B", "C"], teams="alone", **fields)


def strike(fight, target, harm):
    attacker = fight.turn
    fight.do("attack", attacker, target=target, rolls={attacker: {"attack": 6}}, choices={target: {"harm": harm}})
    return fight


def test_in_a_melee_to_first_blood_an_injury_or_wound_puts_one_out():
    fight = melee(first_blood=True)
    first, second, third = fight.names()[:3]
    assert fight["Fan"]["fate"] == "watching"
    assert not strike(fight, second, {})[second]["out"]
    assert strike(fight.do("end-turn"), third, {"injuries": 1})[third]["fate"] == "blooded"
    strike(fight.do("end-turn"), second, {"wound": True})
    assert (champions(fight), fight.json()["phase"], fight["Fan"]["out"]) == ([first], "setup", False)
    assert {one["side"] for one in fight.json()["combatants"]} == {"heroes"}


def test_without_first_blood_the_injured_fight_on():
    fight = melee()
    assert not strike(fight, fight.names()[1], {"injuries": 1})[fight.names()[1]]["out"]


@pytest.mark.parametrize(("teams", "sizes"), [("sevens", [7, 7, 7]), ("two", [10, 11]), ("sides", [1, 20])])
def test_a_melees_teams(teams, sizes):
    fight = Fight(hero("A"), foe("Dun", count=20), die=seeded(0)).do("grand-melee", teams=teams)
    assert sorted(Counter(one["side"] for one in fight.json()["combatants"]).values()) == sizes


def test_the_lists_wait_through_another_event_and_an_ordinary_fight():
    fight = five(die=seeded(4)).do("contest", target=["Ann", "Cur"]).do("start").do("end-fight")
    fight.do("resolve-bout")
    assert (board(fight)["title"], len(winners(fight))) == ("The lists", 4)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_tourney_never_crashes_or_sticks(seed):
    chance, game = random.Random(seed), GAMES["sifrp"]
    file = read_fight_file(game.stock.sample("es", "tourney"))
    file.options, file.steps[0]["with"]["places"] = random_options(chance, game), 6
    play_at_random(chance, game, file, 150)


def test_a_bout_that_waited_to_go_on_afoot_is_forgotten_after_a_walkover():
    fight = Fight(knight("Dun", count=4, health=60)).do("tournament", draw="listed", formal=True)
    fight.do("resolve-bout", rolls={name: {"attack": 12, "seat": 3} for name in ("Dun 1", "Dun 2")})
    fight.do("withdraw", "Dun 2").do("withdraw", "Dun 4")
    assert fight.do("next-pass", rolls=each("attack", **{"Dun 1": MISS, "Dun 3": MISS})).json()["phase"] == "setup"


def test_riding_out_a_bout_reports_a_death():
    fight = Fight(knight("A", weapons="War Lance"), knight("B")).do("tournament", draw="listed")
    assert "Dead" in fight.do("resolve-bout", rolls=each("attack", A=18, B=5)).log()


def test_leaving_one_event_does_not_touch_another():
    fight = five(die=seeded(1)).do("withdraw", "Cur").do("contest", rounds=3).do("disqualify", target="Ann")
    fight.do("withdraw", "Cur")
    assert {name for name, (_, out) in scored(fight).items() if out} == {"Ann", "Cur"}
    assert board(fight.do("next-pass"))["bracket"][1][0]["places"][0]["name"] == "Ann"


def test_a_new_tournament_has_no_old_champions():
    fight = tilt(riders().do("tournament", draw="listed"), 17, do="ride").do("end-tournament")
    assert champions(fight.do("tournament", draw="listed")) == []
