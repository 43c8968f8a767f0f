import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM
from rules.core.views.offers import form
from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import dealt, duel, has, pool, rolled, swing


def fated(abilities="", weapons="Mace", **more):
    return duel(abilities, weapons, **{"destiny": 2} | more)


def spend(fight, use, actor="Ann", **fields):
    return fight.do("spend-destiny", actor, use=use, **fields)


def burn(fight, use, actor="Ann", **fields):
    return fight.do("burn-destiny", actor, use=use, **fields)


@pytest.mark.parametrize(
    ("pay", "use", "dice"),
    [
        (spend, "bonus-die", (7, 2)),
        (spend, "test-die", (6, 3)),
        (spend, "penalty-die", (6, 3)),
        (burn, "test-dice", (6, 5)),
    ],
)
def test_a_point_changes_the_next_tests_dice_and_only_that_test(pay, use, dice):
    fight = pay(fated("Fighting 3 (Bludgeons 3B), Endurance 3", wounds=1), use)
    assert (pool(fight), fight["Ann"]["destiny"], fight.turn) == (dice, 1, "Ann")
    assert pool(swing(fight, [1] * dice[0])) == (6, 2)


def test_burning_adds_five_or_succeeds_with_one_degree():
    assert rolled(burn(fated(), "plus-five"), "Will", 7) == 12
    assert [dealt(burn(fated(), "succeed"), total) for total in (2, 12)] == [2, 2]


def test_one_point_to_a_test_and_none_without_a_point():
    spend(fated(), "bonus-die").refuses("Only one Destiny Point", "burn-destiny", "Ann", use="plus-five")
    duel().refuses("no Destiny Point", "spend-destiny", "Ann")
    assert not {"spend-destiny", "burn-destiny"} & duel().offered("Ann")


def test_spent_points_return_with_a_story_goal_and_burned_ones_never():
    fight = burn(spend(fated(destiny=3), "action"), "plus-five").do("end-fight")
    assert (
        fight.do("time-passes", days=1)["Ann"]["destiny"],
        fight.do("time-passes", story_goal=True)["Ann"]["destiny"],
    ) == (1, 2)


def test_a_point_reworks_the_roll_just_made_with_the_same_dice_and_can_be_undone():
    fight = swing(fated(), [3, 2])
    burn(fight, "plus-five", test="last")
    assert (fight["Cur"]["health"], fight["Ann"]["destiny"], fight["Ann"]["conditions"]) == (97, 1, [])
    assert [(line["text"], line["struck"]) for line in fight.json()["log"] if line["faces"] == [3, 2]] == [
        ("Ann misses Cur · Mace", True), ("Ann strikes Cur · Mace", False),
    ]  # fmt: skip
    fight.refuses("already attacked", "attack", "Ann", target="Cur")
    fight.refuses("Only one Destiny Point", "spend-destiny", "Ann", use="test-die", test="last")
    fight.do("undo")
    assert (fight["Cur"]["health"], fight["Ann"]["destiny"]) == (99, 2)
    assert [line["struck"] for line in fight.json()["log"] if line["faces"] == [3, 2]] == [False, True]


def test_a_bonus_die_bought_after_the_roll_joins_the_dice_that_fell():
    fight = swing(fated(), [4, 1])
    fight.die = lambda sides: 2
    assert spend(fight, "bonus-die", test="last").last_roll()["faces"] == [4, 2, 1]
    assert fight["Cur"]["health"] == 97


def test_once_something_else_has_happened_it_is_too_late():
    fight = swing(fated(), [3, 2])
    mark = form(fight.table, GM, "burn-destiny", "Ann", {"use": "plus-five"}).fields[1].options[1].value
    fight.do("move", "Ann").refuses("Something else has happened", "burn-destiny", "Ann", use="plus-five", test=mark)


def test_a_secret_test_cannot_be_named():
    fight = fated().do("test", "Cur", dice=7, secret=True)
    choices = form(fight.table, fight.seat("Ann"), "burn-destiny", "Ann", {"use": "foil"}).fields[1].options
    assert [choice.value for choice in choices] == ["next"]


def under_attack(total, **more):
    fight = fated(cur={"weapons": "Morningstar 9", "destiny": 1}, **more).do("end-turn")
    return swing(fight, total, actor="Cur", target="Ann")


def test_burning_foils_a_hit_while_its_question_is_open_or_after_it_has_killed():
    for live in (True, False):
        fight = under_attack([4, 3], live=live)
        burn(fight, "foil", by=fight.seat("Ann"))
        assert (fight["Ann"]["health"], fight["Ann"]["out"], fight["Ann"]["destiny"], fight.json()["questions"]) == (
            6,
            False,
            1,
            [],
        )


def test_an_opponent_loses_a_die_before_the_roll_or_after():
    assert pool(spend(fated(), "hinder", target="Cur"), actor="Cur") == (2, 1)
    assert spend(under_attack([4, 3]), "hinder")["Ann"]["health"] == 6


def test_a_point_cancels_anothers_and_both_are_gone():
    fight = burn(burn(under_attack([4, 3]), "foil"), "cancel", "Cur")
    assert (fight["Ann"]["fate"], fight["Ann"]["destiny"], fight["Cur"]["destiny"]) == ("death", 1, 0)
    fight = spend(spend(fated(cur={"destiny": 1}), "bonus-die"), "cancel", "Cur")
    assert (pool(fight), fight["Ann"]["destiny"], fight["Cur"]["destiny"]) == ((2, 2), 1, 0)
    spend(fated(cur={"destiny": 1}), "action").refuses("Nobody else has just", "burn-destiny", "Cur", use="cancel")


def test_one_more_lesser_action_is_no_second_attack():
    fight = swing(spend(fated(), "action"), 2).do("move", "Ann")
    fight.refuses("already attacked", "attack", "Ann", target="Cur")
    assert (fight.turn, fight.do("move", "Ann").turn) == ("Ann", "Cur")


def test_no_armor_penalty_for_a_round():
    fight = spend(fated(armor="Mail"), "armor")
    assert (fight["Ann"]["defense"], rolled(fight, "Agility", 7), fight.do("end-round")["Ann"]["defense"]) == (6, 7, 3)
    fated().refuses("would change nothing", "spend-destiny", "Ann", use="armor")


def test_cover_obstacles_and_boundaries():
    fight = (
        fated(destiny=3)
        .do("quality", kind="obstacle", name="Cart", target=["Ann"])
        .do("quality", kind="boundary", name="Wall")
    )
    assert spend(fight, "cover")["Ann"]["defense"] == 16
    assert spend(fight, "obstacle").do("move", "Ann", across="Cart").turn == "Ann"
    assert "gets past Wall" in spend(fight, "boundary").do("move", "Ann", across="Wall").log()


def test_what_needs_the_narrators_leave_costs_nothing_if_refused():
    for allowed, left in ((False, 2), (True, 1)):
        fight = fated(live=True)
        spend(fight, "detail", note="A loose chandelier", by=fight.seat("Ann"))
        fight.refuses("no question", "answer", by=fight.seat("Ann"), choices={"Ann": {"approve": True}})
        assert fight.do("move", "Ann").do("answer", choices={"GM": {"approve": allowed}})["Ann"]["destiny"] == left


@pytest.mark.parametrize(
    ("pay", "use"), [(spend, "detail"), (spend, "disposition"), (burn, "detail"), (burn, "compel")]
)
def test_what_changes_no_number_is_paid_for_and_logged(pay, use):
    fight = pay(fated(), use, note="The guard is my cousin")
    assert (fight["Ann"]["destiny"], "The guard is my cousin" in fight.log()) == (1, True)


def test_terrain_and_visibility_are_ignored_for_a_round():
    fight = spend(fated().do("battlefield", treacherous=2, visibility="shadowy"), "terrain")
    assert (pool(fight), pool(spend(fight, "visibility")), "sprint" in fight.allowed("Ann")) == ((2, 1), (2, 2), True)
    assert (pool(fight.do("end-round")), "sprint" in fight.allowed("Ann")) == ((2, 1), False)


def test_a_quality_is_ignored_or_turned_on_someone():
    fight = fated(cur={"abilities": "Fighting 4"}).do("quality", kind="other", name="Flies", broad=True, test_dice=-1)
    spend(spend(fight, "ignore-quality"), "augment-quality", target="Cur")
    assert (pool(fight), pool(fight, actor="Cur"), pool(fight.do("end-round"), actor="Cur")) == ((2, 2), (4, 2), (4, 3))


@pytest.mark.parametrize(("stealth", "lost"), [(7, False), (8, True)])
def test_slipping_away_in_poor_light(stealth, lost):
    fated().refuses("would change nothing", "spend-destiny", "Ann", use="hide")
    fight = spend(fated().do("battlefield", visibility="shadowy"), "hide", rolls={"Ann": {"stealth": stealth}})
    assert (fight.preview("attack", "Cur", target="Ann").warning is not None) == lost
    assert not has(swing(fight, 1), "Ann", "hiding")


def test_a_new_light_leaves_the_dazzled_in_darkness_until_their_turn():
    fight = spend(
        fated(cur={"abilities": "Fighting 4"}).do("battlefield", visibility="darkness"), "dazzle", target=["Cur"]
    )
    assert (pool(fight), pool(fight, actor="Cur"), pool(fight.do("end-turn"), actor="Cur")) == ((2, 2), (4, 2), (4, 4))


def test_finding_a_battered_shield():
    assert spend(fated(), "find", item="Shield")["Ann"]["defense"] == 8


def test_a_hit_is_shifted_to_a_bystander():
    fight = (
        fated(cur={"weapons": "Club 9"}, armor="Padded").do("quality", kind="bystanders", target=["Ann"]).do("end-turn")
    )
    swing(fight, 11, actor="Cur", target="Ann", choices={"Ann": {"harm": {"bystander": True}}})
    assert (fight["Ann"]["health"], fight["Ann"]["destiny"], "bystander takes 9 damage" in fight.log()) == (6, 1, True)


def test_burning_clears_damage_and_injuries_but_not_wounds():
    ann = burn(fated(injuries=2, wounds=1).do("adjust", target="Ann", health=1), "heal")["Ann"]
    assert (ann["health"], ann["injuries"], ann["wounds"]) == (6, 0, 1)


def test_burning_chooses_ones_own_fate_even_against_a_vicious_weapon_with_leave():
    fight = under_attack(7, live=True, others=[hero("Bo")]).do("answer", choices={"Ann": {"harm": {}}})
    assert burn(fight, "own-fate", fate="ransom", by=fight.seat("Ann"))["Ann"]["fate"] == "death"
    ann = fight.do("answer", choices={"GM": {"approve": True}})["Ann"]
    assert (ann["fate"], ann["out"], ann["destiny"]) == ("ransom", True, 1)
    fated().refuses("not been defeated", "burn-destiny", "Ann", use="own-fate")


def test_it_gives_back_a_maimed_rank():
    fight = (
        fated("Endurance 3").do("adjust", target="Ann", health=0).do("fate", "Cur", fate="maimed", ability="Endurance")
    )
    assert (fight["Ann"]["max_health"], burn(fight, "own-fate", fate="black")["Ann"]["max_health"]) == (6, 9)


def test_burning_escapes_certain_death_and_a_fatal_wound():
    assert (
        burn(fated().do("hazard", target=["Ann"], certain_death=True), "cheat-death")["Ann"]["fate"] == "left-for-dead"
    )
    assert burn(fated(others=[foe("Rat")]).do("adjust", target="Ann", wounds=2), "cheat-death")["Ann"]["wounds"] == 1


def test_burning_ends_a_drawback_or_takes_a_lasting_loss_as_a_flaw():
    fight = burn(fated(drawbacks="Dwarf, Crippled"), "drawback", drawback="Crippled")
    assert (fight["Ann"]["movement"], pool(burn(fight, "flaw", ability="Fighting"))) == (3, (2, 1))


@pytest.mark.parametrize(("value", "after_goal"), [(0, 1), (2, 2), (5, 5)])
def test_the_gm_sets_the_points_left(value, after_goal):
    fight = spend(fated(), "action").do("adjust", target="Ann", destiny=value).do("end-fight")
    assert (fight["Ann"]["destiny"], fight.do("time-passes", story_goal=True)["Ann"]["destiny"]) == (value, after_goal)


def test_a_page_starts_from_the_likely_test():
    def usual(fight):
        shown = form(fight.table, fight.seat("Ann"), "spend-destiny", "Ann", {})
        test = next(field for field in shown.fields if field.name == "test")
        return shown.values["use"], next(english(it.label) for it in test.options if it.value == test.default)

    fight = Fight(hero("Ann", destiny=1), foe("Cur"), live=True)
    fight.do("start", rolls={"Ann": {"initiative": [6, 6]}, "Cur": {"initiative": [1, 1]}})
    assert usual(fight) == ("bonus-die", "Your next test")
    assert usual(swing(fight, [2, 1])) == ("bonus-die", "Ann: Attack on Cur with Fist")
    swing(fight.do("end-turn"), [4, 4], actor="Cur", target="Ann")
    assert usual(fight) == ("hinder", "Cur: Attack on Ann with Fist")


def named_tests(fight, use):
    return [
        option.value
        for option in form(fight.table, fight.seat("Ann"), "spend-destiny", "Ann", {"use": use}).fields[1].options
    ]


def test_destiny_cannot_change_the_dice_of_a_roll_given_as_a_total():
    fight = swing(duel("", "Mace", destiny=1), 5)
    assert named_tests(fight, "bonus-die") == ["next"]
    assert fight.do("burn-destiny", "Ann", use="plus-five", test="last")["Cur"]["health"] == 97


def test_with_real_dice_only_the_added_die_is_thrown():
    fight = swing(duel("", "Mace", destiny=1, live=True).do("habits", "Ann", own_dice=True), [4, 1])
    assert fight.do("spend-destiny", "Ann", test="last").json()["questions"][0]["dice"]["count"] == 1
    assert fight.do("answer", rolls={"Ann": {"attack": [3]}}).last_roll()["faces"] == [4, 3, 1]


def test_a_roll_can_still_be_reworked_after_a_free_test_or_an_undo():
    fight = swing(duel("", "Mace", destiny=1), [3, 2]).do("test", "Cur", dice=7).do("end-turn").do("undo")
    assert fight.do("burn-destiny", "Ann", use="plus-five", test="last")["Cur"]["health"] == 97


def test_luck_on_one_arrow_leaves_the_other_alone():
    fight = swing(duel("", "Hunting Bow", benefits="Double Shot, Lucky"), [1, 1, 6, 1], "double-shot", target=["Cur"])
    first = form(fight.table, fight.seat("Ann"), "benefit", "Ann", {}).fields[1].options[-1].value
    assert fight.do("benefit", "Ann", test=first, rolls={"Ann": {"second-roll": [2, 2]}}).last_roll()["faces"] == [6, 1]


def test_a_test_against_someone_hidden_cannot_be_named():
    fight = duel(destiny=1, others=[hero("Spy", hidden=True)]).do("end-turn")
    assert named_tests(swing(fight, [1, 2], actor="Cur", target="Spy"), "hinder") == ["next"]
