"""A counterattack and a burned Destiny Point, from a phone."""

from playwright.sync_api import expect

from tests.support.pages import button, dialog, press, row, throw
from tests.support.web import Api

FIELD = '''
game = "sifrp"

[[combatants]]
player = true
sheet = """
Name: Ann
Abilities: Endurance 3, Fighting 3
Weapons: Longsword
Destiny: 1
"""

[[combatants]]
sheet = """
Name: Brute
Abilities: Athletics 4, Endurance 4, Fighting 3
Weapons: Mace
"""

[[steps]]
do = "start"
rolls = { Ann.initiative = [6, 6], Brute.initiative = [1, 1] }

[[steps]]
actor = "Ann"
do = "habits"
with = { own_dice = true }
'''


def test_a_counterattack_meets_a_charge_and_a_burned_point_turns_the_blow(device, server):
    api = Api(server, FIELD)
    ann, tv = device("phone", api.link("Ann")), device("tv", f"/t/{api.code}/tv")
    press(ann, "More…")
    press(dialog(ann), "Counterattack Strike first")
    press(dialog(ann), "Counterattack", exact=True)
    expect(row(tv, "Ann")).to_contain_text("ready to counterattack")

    api.do("charge", "Brute", fields={"target": "Ann"}, rolls={"Brute": {"attack": [6, 5, 1]}})
    expect(ann.locator(".headline")).to_have_text("Brute charges you")
    press(ann, "Counterattack Longsword · 3D · damage 5")
    throw(ann, 3, 3, 2)
    expect(ann.locator(".headline")).to_have_text("Hit for 12 damage")
    assert api["Brute"]["health"] == 12 - 5

    press(ann, "Burn Destiny")
    expect(dialog(ann).get_by_label("On", exact=True)).to_contain_text("Brute: Attack on Ann with Mace")
    press(dialog(ann), "Burn Destiny")
    expect(ann.locator(".headline")).to_have_text("Your turn")
    expect(tv.locator("#latest")).to_contain_text("Brute misses Ann")
    expect(button(ann, "Burn Destiny")).to_have_count(0)
    assert (api["Ann"]["health"], api["Ann"]["destiny"], api["Brute"]["health"]) == (9, 0, 7)
