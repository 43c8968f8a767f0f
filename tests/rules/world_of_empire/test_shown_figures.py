"""What the screens say is what the rules then use."""

from fractions import Fraction

from rules.core.basics.messages import Voice
from rules.core.model.fight import GM
from rules.core.views.offers import card, offers
from tests.support.catalogs import ROOT
from tests.support.world_of_empire import Melee, ann, cur
from webapp.http.translations import read_catalog

SPANISH = Voice("es", read_catalog(ROOT / "rules/world_of_empire", "es"))


def header(fight):
    return [figure.value for figure in card(fight.table, fight.seat("Ann"), "Ann").figures if figure.vital][1]


def test_the_odds_count_the_facing_that_an_attack_adds():
    fight = Melee(ann(), cur(), cur("Imp"), cur("Rat")).do("face", "Ann", target=["Imp", "Rat"])
    miss = fight.preview("attack", "Ann", target="Cur").odds[0]
    assert Fraction(miss.ways, miss.out_of) == Fraction(20, 30)  # 10 − 10 must beat 20


def test_the_header_shows_the_defense_that_an_unfaced_foe_meets():
    fight = Melee(ann(), cur(), cur("Imp", initiative=5)).do("face", "Ann", target=["Cur"])
    assert header(fight) == 20
    assert header(fight.do("attack", "Imp", target="Ann")) == 6 + 6
    assert header(fight.do("face", "Ann", target=["Cur", "Imp"])) == 20 - 5


def test_someone_who_faces_nobody_can_turn_to_only_one_of_two_attackers():
    fight = Melee(ann(), cur(), cur("Imp", initiative=5))
    assert header(fight.do("attack", "Imp", target="Ann")) == 20
    assert header(fight.do("attack", "Cur", target="Ann")) == 6 + 6
    assert "12 against the unfaced" in fight.tally("parry", "Ann")
    assert header(fight.do("guard", "Ann")) == 6 + 6


def test_the_header_gives_no_hidden_attacker_away():
    fight = Melee(ann(), cur(), cur("Imp", hidden=True)).do("face", "Ann", target=["Cur"])
    fight.do("attack", "Imp", target="Ann", stay_hidden=True)
    assert header(fight.play(Imp={"attack": [2]})) == 20


def test_one_minus_is_singular():
    assert "| 1 minus |" in Melee().do("damage", target=["Ann"], level=1, location="chest").log()


def test_someone_who_has_lost_blood_is_not_unhurt():
    fight = Melee().do("adjust", target="Ann", blood_lost=4)
    assert card(fight.table, GM, "Ann").row.condition.text == "Hurt"


def test_what_can_roll_offers_real_dice():
    actions = Melee().table.game.actions
    names = ("end-round", "damage", "shock", "drain", "antidote", "tend", "time-passes")
    assert [name for name in names if not actions[name].rolls] == []


def test_time_passing_warns_of_bleeding_and_asks_for_real_dice():
    fight = Melee(start=False, live=True).do("damage", target=["Ann"], level=2, type="slashing", location="chest")
    assert "Ann will go on bleeding" in Voice().say(fight.preview("time-passes", None, hours=1).warning)
    fight.do("damage", target=["Cur"], level=2, type="slashing", location="chest")
    fight.do("time-passes", minutes=1, extra={"own_dice": True}, target=["Cur"])
    assert fight.table.state.play.open[0].questions[0].purpose == "clot"


def test_every_draft_that_is_offered_is_accepted():
    seat = Melee().seat("Ann")
    drafts = [offer.name for offer in offers(Melee().table, seat, "Ann", "main", "usual") if not offer.refusal]
    assert drafts == ["attack", "parry", "dodge", "guard", "move"]
    for name in drafts:
        fight = Melee().do(name, "Ann", by=seat, **({} if name == "guard" else {"target": "Cur"}))
        assert fight.do("guard", "Cur").do("end-turn", "Ann", by=seat)["Ann"]["declared"] == [name]


def test_the_sheets_form_shows_gear_in_spanish_and_reads_it_back():
    weapons = "Broadsword, Bite d8+1 thrusting (close), Dart d4 thrusting (thrown, range 4)"
    fight = Melee(ann(weapons=weapons, skills="Longbow 3"), cur())
    game, before = fight.table.game, fight.table.fight.find("Ann", GM)
    shown = {field.name: SPANISH.say(field.shown) for field in game.sheet_fields(before) if field.shown}
    assert shown == {
        "weapon_1": "Espada ancha",
        "weapon_2": "Mordisco d8+1 perforante (cuerpo a cuerpo)",
        "weapon_3": "Dart d4 perforante (arrojadiza, alcance 4)",
        "missile_levels": "Arco largo 3",
    }
    details = card(fight.table, GM, "Ann").details
    assert card(fight.do("edit", "Ann", **shown).table, GM, "Ann").details == details
