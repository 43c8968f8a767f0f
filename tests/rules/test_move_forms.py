"""On a page, Move starts from the likely move."""

import pytest

from rules.core.model.fight import GM
from rules.core.views.offers import form
from tests.support.fights import Fight, foe, hero

GAMES = ["sifrp", "termite", "world-of-empire", "gods-and-monsters"]


def apart(game, distance):
    fight = Fight(hero("Ann"), foe("Spy", hidden=True), foe("Cur"), game=game, die=lambda sides: 3)
    return fight.do("start", distance=distance)


def drawn(fight, given=None, **how):
    return form(fight.table, GM, "move", "Ann", given or {}, **how)


@pytest.mark.parametrize("game", GAMES)
def test_it_goes_toward_a_foe_in_sight_and_nobody_can_still_be_chosen(game):
    fight = apart(game, 20)
    shown = drawn(fight)
    assert shown.values["target"] == fight["Cur"]["id"]
    assert next(it for it in shown.fields if it.name == "target").options[0].value == ""
    assert drawn(fight, {"target": ""}).values["target"] is None
    assert drawn(fight, on_page=False).values["target"] is None


@pytest.mark.parametrize("game", GAMES)
def test_from_a_melee_it_goes_toward_nobody(game):
    assert not drawn(apart(game, 0)).values.get("target")


@pytest.mark.parametrize(("distance", "legats", "away"), [(20, 5, False), (4, 3, False), (0, 1, True)])
def test_in_termite_it_goes_as_far_as_is_of_use(distance, legats, away):
    values = drawn(apart("termite", distance)).values
    assert (values["distance"], values["away"]) == (legats, away)
