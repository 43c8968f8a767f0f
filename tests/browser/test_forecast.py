from playwright.sync_api import expect

from tests.support.pages import dialog, press
from tests.support.web import Api

FIGHT = '''
game = "sifrp"
[[combatants]]
player = true
sheet = """
Name: Ann
Abilities: Fighting 4
Weapons: Maul 4
Health: 12
Tier: tertiary
"""
[[combatants]]
count = 2
sheet = """
Name: Rat
Weapons: Bite 2
"""
[[steps]]
do = "start"
rolls = { Ann.initiative = 2, Rat.initiative = 12 }
'''


def test_the_gm_forecasts_a_fight_tries_other_numbers_and_lets_the_foes_play(server, device):
    api = Api(server, FIGHT)
    gm, phone = device("laptop", api.link("gm")), device("phone", api.link("Ann"))
    press(gm, "Forecast")
    expect(dialog(gm).get_by_role("status")).to_have_text("1000 runs.", timeout=60_000)
    expect(dialog(gm).locator(".chances tr")).to_have_count(2)
    expect(dialog(gm).locator(".risks")).to_contain_text("Rat 2")

    press(gm, "Draw the curve")
    expect(dialog(gm).locator(".verdict")).to_contain_text("The fairest number is", timeout=60_000)
    expect(dialog(gm).locator(".line-chart circle")).to_have_count(6)
    press(gm, "Close")

    press(gm, "Autoplay the group")
    expect(phone.locator(".headline")).to_have_text("Your turn")
    assert "Chance to win" not in phone.content()
