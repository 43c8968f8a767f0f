"""Each kind of minus, what it does, and how it heals. Fortitude is 8 and the Pain Level 10, unless a test says."""

import pytest

from tests.support.fights import hero
from tests.support.world_of_empire import NO_FUMBLE, Melee, ann, cur, wounding

WIN, LOSE = [19], [1]


def patient(*others, start=False, **lines):
    return Melee(hero("Ann", **{"fortitude": 8} | lines), *others, start=start)


def drained(fight, amount, pain=None):
    return fight.do("drain", target=["Ann"], amount=amount, rolls=pain and {"Ann": {"pain": [pain]}})


def roll_off(purpose, mine, its, **more):
    return {
        "Ann": {purpose: mine if isinstance(mine, list) else [mine], **more},
        "GM": {"difficulty": its if isinstance(its, list) else [its]},
    }


def test_pain_is_checked_at_half_at_the_level_and_for_every_minus_beyond():
    fight = patient()
    for amount, checked in ((4, False), (1, True), (4, False), (1, True), (1, True), (3, True), (1, False)):
        drained(fight, amount, 6 if checked else None)
    assert fight.values("Ann", "minuses", "incapacitated", "out") == (15, True, False)
    assert drained(fight, 5).values("Ann", "out", "fate") == (True, "")


def test_twice_the_pain_level_at_one_stroke_kills():
    assert [drained(patient(), amount)["Ann"]["fate"] for amount in (19, 20)] == ["", "dead"]


@pytest.mark.parametrize(
    ("face", "now", "next_round"),
    [(1, (True, "prone"), True), (2, (True, "knees"), False), (3, (True, ""), False), (4, (False, ""), False)],
)
def test_a_pain_check(face, now, next_round):
    fight = drained(patient(start=True), 5, face)
    assert (fight.values("Ann", "incapacitated", "posture"), fight.play()["Ann"]["incapacitated"]) == (now, next_round)


def test_minuses_come_off_attacks_and_roll_offs_and_not_defense():
    fight = drained(patient(), 4).do(
        "roll-off", "Ann", rating="Might", difficulty=2, rolls=roll_off("roll-off", 10, 10)
    )
    assert (fight.values("Ann", "attack", "defense"), fight.last_roll()["verdict"]) == ((2, 18), "Made by 0")


@pytest.mark.parametrize(("tries", "will", "attacks"), [(False, None, False), (True, 18, False), (True, 19, True)])
def test_someone_struck_down_may_try_to_act_through_it(tries, will, attacks):
    fight = Melee(ann(), cur(pain_level=6, willpower=10)).do("attack", "Cur", target="Ann")
    rolls = {"pain": [3]} | ({"will": [will]} if tries else {}) | ({"attack": [2]} if attacks else {})
    fight.strike(
        attack=15, cur=rolls, gm={"difficulty": [1]} if tries else {}, choices={"Cur": {"will": tries}}, **wounding(10)
    )
    assert ("Cur attacks" in fight.log()) == attacks


def test_nobody_waits_for_the_incapacitated_who_have_only_speed_and_six():
    fight = Melee().do("adjust", target="Cur", collapsed=True)
    assert (fight.turn, fight["Cur"]["defense"]) == ("Ann", 12)


def test_someone_unconscious_can_be_brought_round_or_wakes_as_minuses_fall():
    fight = drained(drained(patient(hero("Bo")), 16), 4)
    assert fight.do("tend", "Bo", target="Ann", choice="rouse").values("Ann", "out", "incapacitated") == (False, True)
    assert (drained(fight, 1)["Ann"]["out"], fight.do("time-passes", days=2)["Ann"]["out"]) == (True, False)


@pytest.mark.parametrize(("lost", "minuses"), [(4, 0), (5, 1), (14, 1), (15, 2), (23, 2)])
def test_blood_lost(lost, minuses):
    assert patient().do("adjust", target="Ann", blood_lost=lost)["Ann"]["minuses"] == minuses


def test_twenty_three_blood_takes_twenty_three_hours():
    fight = patient().do("adjust", target="Ann", blood_lost=23)
    assert [fight.do("time-passes", hours=hours)["Ann"]["blood_lost"] for hours in (22, 1)] == [1, 0]


def cut(level, *others, start=True, location="upper arm"):
    fight = patient(*others, start=start, pain_level=99, weapons="")
    return fight.do("damage", target=["Ann"], level=level, type="slashing", location=location)


def test_bleeding_is_halved_at_rest():
    fight = cut(6, cur())  # 5 a round
    assert [
        fight.play()["Ann"]["blood_lost"],
        fight.do("improvise", "Ann", note="Runs").play()["Ann"]["blood_lost"],
    ] == [2, 7]


@pytest.mark.parametrize(("face", "bleeding"), [(8, 0), (9, 2)])
def test_after_ten_quiet_rounds_it_may_stop_by_itself(face, bleeding):
    fight = cut(3)
    for _ in range(9):
        fight.play()
    assert fight.play(Ann={"clot": [face]}).values("Ann", "bleeding", "blood_lost") == (bleeding, 10)


@pytest.mark.parametrize(
    ("level", "choice", "mine", "bleeding"),
    [
        (3, "dress", 5, 0),
        (3, "dress", 4, 2),
        (4, "dress", 16, 0),
        (4, "dress", 7, 3),
        (4, "dress", 6, 4),
        (3, "staunch", 15, 0),
        (3, "staunch", 1, 2),
    ],
)
def test_first_aid(level, choice, mine, bleeding):
    fight = cut(level, hero("Bo", skills="Chirurgeon 2"), start=False)  # a rating of 10, against a die of 15
    fight.do("tend", "Bo", target="Ann", choice=choice, rolls={"Bo": {"first-aid": [mine]}, "GM": {"difficulty": [15]}})
    assert fight["Ann"]["bleeding"] == bleeding


def test_a_staunched_wound_opens_with_effort_and_aid_takes_a_round_in_a_fight():
    fight = cut(3, hero("Bo"))
    fight.refuses("declare first aid", "tend", "Bo", target="Ann")
    fight.do("first-aid", "Bo", target="Ann", choice="staunch").play(Bo={"first-aid": [19]}, GM={"difficulty": [1]})
    assert (
        fight.play()["Ann"]["blood_lost"],
        fight.do("improvise", "Ann", note="Runs").play()["Ann"]["blood_lost"],
    ) == (0, 2)


def test_bleeding_goes_on_as_time_passes():
    fight = cut(3, start=False).do("time-passes", minutes=3, rolls={"Ann": {"clot": [50, 8]}})
    assert fight.values("Ann", "blood_lost", "bleeding") == (20, 0)


def test_a_wound_halves_in_an_hour_and_then_by_its_table():
    fight = patient(pain_level=99).do(
        "damage", target=["Ann"], level=3, type="bashing", location="chest"
    )  # 5, and 4 days
    steps = ({"minutes": 59}, {"minutes": 1}, {"days": 3, "hours": 23}, {"hours": 1}, {"days": 4})
    assert [fight.do("time-passes", **step)["Ann"]["minuses"] for step in steps] == [5, 2, 2, 1, 0]
    assert fight["Ann"]["wound_levels"] == []


def overspent(mine, its):
    fight = (
        Melee(ann(willpower=7), cur()).do("adjust", target="Ann", exhaustion=-4).do("improvise", "Ann", note="Heaves")
    )
    return fight.play(**roll_off("will", mine, its))


def test_exhaustion_below_zero_is_minuses_and_each_fifth_is_a_roll():
    assert overspent(11, 10).values("Ann", "minuses", "declared") == (5, [])  # 11 + 4 against 10 + 5
    fight = overspent(10, 10)
    fight.refuses("can only Recover", "attack", "Ann", target="Cur")
    assert (fight.play()["Ann"]["exhaustion"], "attack" in fight.allowed("Ann")) == (-3, True)


def test_failing_it_by_ten_is_collapse_until_all_is_back():
    fight = overspent(1, 10)
    states = [
        fight.do("end-round", rolls={"Cur": {"fumble": [30]}}).values("Ann", "exhaustion", "incapacitated")
        for _ in range(8)
    ]
    assert states[-2:] == [(9, True), (10, False)]


def test_twenty_miles_in_eight_hours_is_eight_at_two_hours_and_collapse_at_four():
    fight = patient().do("time-passes", hours=8, activity="march", miles=20, rolls={"Ann": {"pain": [6]}})
    assert ("Hour 2: Ann takes 8" in fight.log(), "Hour 4: Ann takes 8" in fight.log(), "Hour 6" in fight.log()) == (
        True,
        True,
        False,
    )
    assert "Ann is incapacitated" in fight.log()


@pytest.mark.parametrize(
    ("fields", "fatigue"),
    [
        ({"activity": "march", "miles": 12}, 0), ({"activity": "march", "miles": 7, "terrain": "open"}, 8),
        ({"activity": "march", "miles": 12, "hours": 11}, 3), ({"activity": "jogging"}, 16),
        ({"activity": "light-labor"}, 4),
        ({"activity": "medium-labor"}, 8), ({"activity": "hard-labor"}, 24), ({"activity": "backbreaking-labor"}, 32),
        ({"activity": "riding"}, 2), ({"activity": "sleepless"}, 8),
    ],
)  # fmt: skip
def test_eight_hours_of_toil(fields, fatigue):
    assert patient(pain_level=99).do("time-passes", **{"hours": 8} | fields)["Ann"]["fatigue"] == fatigue


def test_rest_heals_half_of_fatigue_and_only_sleep_the_rest():
    fight = patient(pain_level=99).do("adjust", target="Ann", fatigue=12)
    assert [fight.do("time-passes", hours=hours)["Ann"]["fatigue"] for hours in (4, 9)] == [8, 6]
    assert [fight.do("time-passes", hours=hours, activity="sleep")["Ann"]["fatigue"] for hours in (3, 1, 2)] == [
        6,
        4,
        0,
    ]


def test_morale_is_half_the_failure_and_leadership_offsets_it_for_hours():
    fight = patient(hero("Bo", skills="Leadership 2")).do(
        "morale", target=["Ann"], difficulty=5, rolls=roll_off("morale", 15, 20)
    )
    assert fight["Ann"]["minuses"] == 3  # 15 + 3 against 20 + 5, and the GM's 20 is not backed up
    fight.do("leadership", "Bo", rolls={"Bo": {"leadership": [12]}, "GM": {"difficulty": [10]}})
    assert [fight["Ann"]["minuses"], *(fight.do("time-passes", hours=1)["Ann"]["minuses"] for _ in range(2))] == [
        0,
        0,
        3,
    ]
    assert (
        fight.do("time-passes", days=30)["Ann"]["minuses"],
        fight.do("take-heart", target=["Ann"])["Ann"]["minuses"],
    ) == (3, 0)


def test_disease_is_virulence_less_fortitude_until_a_daily_roll_is_made():
    assert (
        patient().do("disease", target=["Ann"], virulence=12, rolls=roll_off("disease", 14, 10))["Ann"]["minuses"] == 0
    )
    fight = patient(attributes="Disease Susceptible").do(
        "disease", target=["Ann"], virulence=12, rolls=roll_off("disease", 15, 10)
    )
    assert (
        fight["Ann"]["minuses"],
        fight.do("time-passes", days=1, rolls=roll_off("disease", 17, 10))["Ann"]["minuses"],
    ) == (4, 3)
    assert (
        fight.do("physic", target=["Ann"], bonus=3).do("time-passes", days=1, rolls=roll_off("disease", 13, 10))["Ann"][
            "minuses"
        ]
        == 0
    )


def poisoned(start=True):
    return patient(start=start).do("poison", target=["Ann"], virulence=60, rolls=roll_off("poison", 10, 10))


def test_virulence_sixty_is_five_a_round_for_ten_rounds():
    fight, states = poisoned(), []
    for number in range(1, 10):
        rolls = {"Ann": {"pain": [6]} if number <= 2 else {}}
        rolls["Ann"] |= {"fumble": [30]} if number <= 3 else {}
        states.append(fight.do("end-round", rolls=rolls).values("Ann", "minuses", "incapacitated", "out"))
    assert states[:4] == [(5, False, False), (10, False, False), (15, True, False), (20, True, True)]
    fight.do("end-round", rolls=roll_off("shock", 16, 1))
    assert (fight["Ann"]["minuses"], "difficulty 30" in fight.log(), fight.last_roll()["verdict"]) == (
        50,
        True,
        "Made by 0",
    )


@pytest.mark.parametrize(("mine", "its", "fate"), [([6], [1], "dead"), ([7, 16], [1, 1], "")])
def test_death_shock_kills_by_ten_or_lingers_and_is_rolled_again(mine, its, fate):
    fight = poisoned(start=False).do("time-passes", minutes=2, rolls=roll_off("shock", mine, its, pain=[6, 6]))
    assert fight["Ann"]["fate"] == fate
    assert fate or fight.do("time-passes", days=1)["Ann"]["minuses"] == 50 - 8 - 3 * 8


def test_an_antidote_halves_and_stops_it_or_else_slows_it():
    def treated(healing):
        fight = poisoned().play(Ann={"pain": [6]})
        return fight.do("antidote", target=["Ann"], healing=healing, rolls=roll_off("poison", 10, 10))

    assert treated(56).play()["Ann"]["minuses"] == 8
    fight = treated(57).play()
    assert (fight["Ann"]["minuses"], fight.do("end-fight").do("time-passes", hours=1)["Ann"]["minuses"]) == (2, 1)


def test_magic_turns_wounds_into_half_as_many_essential_minuses_which_take_four_days():
    fight = cut(6, start=False).do("magic-healing", target=["Ann"])
    assert fight.values("Ann", "minuses", "wound_levels", "bleeding") == (5, [], 0)
    assert [fight.do("time-passes", hours=hours)["Ann"]["minuses"] for hours in (47, 1, 47, 1)] == [5, 2, 2, 0]


def shocked(mine, its=10, minuses=11, *others, **lines):
    fight = patient(*others, start=True, pain_level=99, **lines).do("adjust", target="Ann", morale=minuses)
    return fight.do("end-fight", rolls=roll_off("shock", mine, its) if mine else None)


def test_shock_after_more_than_ten_minuses():
    assert [shocked(None, minuses=10)["Ann"]["shock"], shocked(6)["Ann"]["shock"]] == ["", ""]  # 6 + 15 against 10 + 11
    assert shocked(3, 12, 11, hero("Bo", skills="Chirurgeon 3"), attributes="Shock Resistant")["Ann"]["shock"] == ""
    fight = shocked(4)
    assert [fight.do("time-passes", hours=hours)["Ann"]["incapacitated"] for hours in (5, 1)] == [True, False]


@pytest.mark.parametrize(
    ("mine", "its", "after"),
    [
        ([6], [10], ("minor", "")),
        ([1], [15], ("death", "dead")),
        ([5, 5, 5], [10] * 3, ("death", "dead")),
        ([5, 5, 6], [10] * 3, ("minor", "")),
    ],
)
def test_death_shock_is_rolled_hourly(mine, its, after):
    fight = shocked(1, 15).do("time-passes", hours=3, rolls=roll_off("shock", mine, its))
    assert fight.values("Ann", "shock", "fate") == after


@pytest.mark.parametrize(("face", "bound"), [(2, True), (3, False)])
def test_ten_minuses_fumble_an_opposed_roll_off_on_2(face, bound):
    fight = Melee(ann(), cur(coordination=50)).do("adjust", target="Cur", fatigue=10)
    fight.do("maneuver", "Ann", target="Cur", maneuver="bind").play(Ann={"position": [5]}, Cur={"position": [face]})
    assert ("Cur is bound" in fight.log()) == bound


def test_minuses_can_fumble_a_later_swing():
    fight = Melee(ann(attack=40), cur(defense=50)).do("adjust", target="Ann", fatigue=10)
    assert "Fumble chart" in fight.strike(attack=[10, 2], fields={"swings": "2"}, fumble=[1]).log()


def test_an_effect_on_roll_offs_counts_against_shock():
    fight = Melee(start=False).do("adjust", target="Ann", fatigue=14)
    fight.do("effect", target=["Ann"], name="Blessed", ends="fight", roll_off=3)
    rolls = {"Ann": {"shock": [3]}, "GM": {"difficulty": [5]}}  # 3 + 6 + 7 + 3 against 5 + 14
    assert fight.do("shock", target=["Ann"], rolls=rolls)["Ann"]["shock"] == ""


def test_sleep_never_heals_less_than_rest():
    fight = Melee(start=False).do("adjust", target="Ann", fatigue=20)
    left = [fight.do("time-passes", hours=1, activity="sleep")["Ann"]["fatigue"] for _ in range(8)]
    assert left == [19, 18, 17, 16, 15, 14, 12, 10]


def resting():
    return Melee(ann(), hero("Bo", pain_level=10), start=False)


@pytest.mark.parametrize(
    ("entries", "fatigue"),
    [
        ([{"days": 2, "activity": "march", "miles": 24}], 0),
        ([{"hours": 1, "activity": "march", "miles": 3}] * 8, 4 * 12),
        ([{"hours": 3, "activity": "riding"}] * 4, 3),
        ([{"hours": 8, "activity": "march", "miles": 12}] * 2, 8),
        ([{"minutes": 59}, {"minutes": 1, "activity": "backbreaking-labor"}], 0),
        ([{"days": 1, "activity": "hard-labor"}], 8 * 3 - 5 * 2),
    ],
)
def test_fatigue_does_not_depend_on_how_time_is_split(entries, fatigue):
    fight = resting()
    for entry in entries:
        fight.do("time-passes", target=["Ann"], **entry)
    assert fight["Ann"]["fatigue"] == fatigue


def test_a_fight_breaks_sleep():
    fight = resting().do("adjust", target="Ann", fatigue=6).do("time-passes", hours=3, activity="sleep")
    fight.do("start").do("end-fight").do("time-passes", hours=2, activity="sleep")
    assert fight["Ann"]["fatigue"] == 3  # only the half that rest heals


LEADS = {"Bo": {"leadership": [19]}, "GM": {"difficulty": [1]}}


def test_leadership_is_once_a_round_and_offsets_only_the_morale_lost_so_far():
    fight = resting().do("start").do("adjust", target="Ann", morale=3).do("leadership", "Bo", rolls=LEADS)
    fight.refuses("this round", "leadership", "Bo", rolls=LEADS)
    assert fight.do("adjust", target="Ann", morale=8)["Ann"]["minuses"] == 5


def test_the_incapacitated_must_will_themselves_to_lead():
    fight = resting().do("adjust", target="Ann", morale=3).do("adjust", target="Bo", fatigue=15)
    assert fight.do("leadership", "Bo", rolls={"Bo": {"will": [19]}, "GM": {"difficulty": [1]}})["Ann"]["minuses"] == 3


def test_someone_unconscious_without_a_wound_can_be_tended():
    assert "tend" in resting().do("adjust", target="Bo", fatigue=20).offered("Ann")


def test_an_antidote_taken_before_slows_the_poison_too():
    rolls = {"Ann": {"poison": [1]}, "GM": {"difficulty": [10]}}
    fight = resting().do("poison", target=["Ann"], virulence=66, antidote=1, rolls=rolls).do("start")
    assert fight.play(Ann={"fumble": [NO_FUMBLE]})["Ann"]["minuses"] == 6 - 2


def test_the_incapacitated_roll_willpower_for_a_desperate_dodge_before_any_blow():
    fight = Melee(ann(pain_level=10, willpower=99, initiative=5), cur()).do("adjust", target="Ann", fatigue=15)
    fight.do("attack", "Cur", target="Ann").do("desperate-dodge", "Ann")
    fight.play(Cur={"attack": [20]}, Ann={"will": WIN, "position": WIN}, GM={"difficulty": [1, 1]})
    assert (fight["Ann"]["wound_levels"], "scrambles out" in fight.log()) == ([], True)


def test_shock_comes_to_those_who_fled_and_when_the_gm_calls_for_it():
    rolls = {"Ann": {"shock": LOSE}, "GM": {"difficulty": [5]}}  # 1 + 6 + 7 against 5 + 14
    fled = Melee().do("adjust", target="Ann", fatigue=14).do("move", "Ann", choice="flee").play()
    assert fled.do("end-fight", rolls=rolls)["Ann"]["shock"] == "minor"
    later = Melee(start=False).do("adjust", target="Ann", fatigue=14)
    assert later.do("shock", target=["Ann"], rolls=rolls)["Ann"]["shock"] == "minor"
