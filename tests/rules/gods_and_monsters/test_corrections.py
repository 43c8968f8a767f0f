"""What the Guide types holds, with what would follow from it; and what lasts into the next fight."""

import pytest

from rules.core.basics.messages import Voice, english
from rules.core.model.fight import GM
from rules.core.views.offers import card
from tests.support.catalogs import ROOT
from tests.support.gods_and_monsters import ann, begin, dice, gather, orc
from webapp.http.translations import read_catalog

FAINTS = dice(Ann={"consciousness": 20})


def survival(fight):
    return fight["Ann"]["survival"], fight["Ann"]["max_survival"]


def test_survival_typed_above_the_maximum_holds_and_damage_comes_off_it():
    fight = gather(ann(verve=4, verve_first="no")).do("adjust", target="Ann", survival=30, verve=9)
    assert survival(fight) == (30, 20)
    fight.do("heal", target=["Ann"], amount=1, verve=1).do("rest")
    assert (*survival(fight), fight["Ann"]["verve"], fight["Ann"]["max_verve"]) == (30, 20, 9, 4)
    assert survival(fight.do("damage", target=["Ann"], amount=3)) == (27, 20)


@pytest.mark.parametrize(("present", "most", "after"), [(4, 6, 4), (4, 2, 2), (4, 30, 4), (20, 30, 30)])
def test_a_new_maximum_only_caps_survival(present, most, after):
    def hurt():
        return begin(ann()).do("adjust", target="Ann", survival=present)

    assert survival(hurt().do("adjust", target="Ann", max_survival=most)) == (after, most)
    assert survival(hurt().do("edit", "Ann", survival=str(most))) == (after, most)


def test_a_figure_typed_on_the_sheet_replaces_the_guides_correction():
    assert begin(ann()).do("adjust", target="Ann", attack=3).do("edit", "Ann", attack="1")["Ann"]["attack"] == 1


@pytest.mark.parametrize("typed", [{"survival": 0}, {"injuries": 1}])
def test_typed_harm_brings_the_check_that_damage_would(typed):
    fight = begin(ann(), orc()).do("adjust", target="Ann", **typed)
    assert not fight["Ann"]["out"]
    assert fight.do("end-round", rolls=FAINTS)["Ann"]["fate"] == "unconscious"


def test_between_fights_no_survival_is_checked_at_once_and_typed_injuries_are_old_ones():
    assert gather(ann()).do("adjust", target="Ann", survival=0, rolls=FAINTS)["Ann"]["fate"] == "unconscious"
    assert gather(ann()).do("adjust", target="Ann", injuries=3)["Ann"]["fate"] == ""


def felled():
    return gather(ann(), orc()).do("damage", target=["Ann"], amount=20, rolls=FAINTS)


def test_typed_survival_gets_the_unconscious_up_as_healing_would():
    assert not felled().do("adjust", target="Ann", survival=5)["Ann"]["out"]
    assert felled().do("adjust", target="Ann", survival=5, out=True)["Ann"]["out"]


def test_more_mojo_than_can_hold_is_refused():
    begin(ann()).refuses("from 0 to 999", "adjust", target="Ann", mojo=1000)


def test_the_unconscious_stay_down_until_they_rest():
    fight = felled().do("start").do("end-fight").do("new-fight")
    assert fight["Ann"]["fate"] == "unconscious"
    assert not fight.do("rest", length="day")["Ann"]["out"]


def test_the_injured_are_not_unhurt():
    assert english(card(gather(ann(injuries=2)).table, GM, "Ann").row.condition) == "Hurt"


def test_what_can_roll_offers_real_dice():
    actions = gather(ann()).table.game.actions
    assert [name for name in ("damage", "bid", "disband", "end-round") if not actions[name].rolls] == []


def test_the_sheets_form_shows_weapons_in_spanish_and_reads_them_back():
    spanish = Voice("es", read_catalog(ROOT / "rules/gods_and_monsters", "es"))
    weapons = "Crossbow (loaded), Bite d8 (whole action), Needle d2 (small, range 10, thrown, actions 2, carries X)"
    fight = gather(ann(weapons=weapons))
    before = fight.table.fight.find("Ann", GM)
    shown = {field.name: spanish.say(field.shown) for field in fight.table.game.sheet_fields(before) if field.shown}
    assert list(shown.values()) == [
        "Ballesta (cargada)",
        "Mordisco d8 (acción completa)",
        "Needle d2 (Pequeño, alcance 10, arrojadiza, acciones 2, lleva X)",
    ]
    assert fight.do("edit", "Ann", **shown).table.fight.find("Ann", GM).weapons == before.weapons


def test_a_players_rest_asks_for_real_dice():
    fight = gather(ann(), live=True).do("adjust", target="Ann", survival=5).do("rest", extra={"own_dice": True})
    assert fight.table.state.play.open[0].questions[0].purpose == "rest"


def test_a_corrected_defense_still_follows_the_sheet():
    fight = begin(ann(), orc()).do("adjust", target="Ann", defense=3)
    assert fight.do("edit", "Ann", armor_body="Leather")["Ann"]["defense"] == 3 + 2
