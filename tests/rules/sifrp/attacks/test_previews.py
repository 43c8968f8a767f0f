"""What a form says beforehand, and real dice."""

from itertools import product

import pytest

from rules.core.basics.messages import english
from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import duel, swing, warning

OWN = {"own_dice": True}


def failure(preview):
    return preview.odds[0].ways, preview.odds[0].out_of


def test_a_fumble_counts_as_a_failure():
    fight = duel("Fighting 3", cur={"defense": 3}, options={"fumbles": True})
    assert failure(fight.preview("attack", "Ann", target="Cur")) == (1, 216)


def test_a_second_roll_counts_in_the_odds():
    fight = duel(benefits="Lucky").do("benefit", "Ann")
    assert failure(fight.preview("attack", "Ann", target="Cur")) == (10 * 10, 36 * 36)  # 10 of 36 are under 6


@pytest.mark.parametrize(("lines", "face", "most"), [({"benefits": "Dexterous"}, 1, 1), ({"drawbacks": "Inept"}, 6, 3)])
@pytest.mark.parametrize("difficulty", [3, 8, 12])
def test_the_odds_count_dice_that_are_thrown_again(lines, face, most, difficulty):
    def total(first, spares):
        again = min(most, first.count(face))
        faces = [it for it in first if it != face] + [face] * (first.count(face) - again) + list(spares[:again])
        return sum(sorted(faces)[1:])

    totals = [total(dice[:3], dice[3:]) for dice in product(range(1, 7), repeat=3 + most)]
    fields = {"ability": "Agility", "specialty": "Balance", "difficulty": difficulty}
    preview = duel("Agility 2 (Balance 1B)", **lines).preview("test", "Ann", **fields)
    assert failure(preview) == (sum(it < difficulty for it in totals), len(totals))


def test_only_the_first_share_is_assisted():
    fight = Fight(hero("Bo", "Fighting 4"), hero("Ann", "Fighting 4"), foe("Cur"), foe("Rat")).begin()
    fight.do("assist", "Bo", target="Ann").do("end-turn")
    assert english(fight.preview("divided-attack", "Ann", target=["Cur", "Rat"]).note).endswith("Cur 2D+2 · Rat 2D")


def test_pin_and_get_free_take_real_dice():
    fight = swing(duel("Fighting 4"), 12, "grab").do("end-turn")
    assert (fight.pool("get-free", "Cur"), fight.do("end-turn").pool("pin", "Ann")) == ((2, 2), (2, 2))
    fight.live = True
    assert [it["purpose"] for it in fight.do("pin", "Ann", extra=OWN).json()["questions"]] == ["pin", "pin"]


def test_time_passes_asks_for_a_players_real_dice():
    fight = Fight(hero("Ann", injuries=1), live=True).do("time-passes", days=1, extra=OWN)
    assert [it["purpose"] for it in fight.json()["questions"]] == ["recovery"]


@pytest.mark.parametrize(
    ("fields", "warned"), [({"days": 2}, False), ({"days": 3}, True), ({"days": 3, "healer": "Ann"}, False)]
)
def test_time_passes_warns_when_it_can_kill(fields, warned):
    # At Endurance 2, one critical failure gives the second injury, and two more give the wounds that kill.
    assert ("can kill Ann" in warning(Fight(hero("Ann", injuries=1)), "time-passes", None, **fields)) == warned


def test_hidden_numbers_give_no_odds_against_several_and_no_modifiers():
    fight = duel(mount="Courser", cur={"armor": "Mail"}, options={"enemy_numbers": "hidden"})
    assert fight.preview("trample", "Ann", by=fight.seat("Ann"), target=["Cur"]).odds == []
    assert "armor" not in fight.do("test", "Cur", ability="Agility", dice=7).log(fight.seat("Ann"))
