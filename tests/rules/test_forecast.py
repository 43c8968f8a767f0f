import random
from fractions import Fraction
from itertools import product

import pytest

from rules.core.basics.errors import Forbidden, FrayError
from rules.core.basics.messages import english
from rules.core.forecast import questions
from rules.core.forecast.rehearsal import Rehearsal
from rules.core.forecast.report import Share, report
from rules.core.forecast.runs import Counts, run_bout, run_fight
from rules.core.game.scene import Source
from rules.core.model.commands import Command
from rules.core.model.fight import GM, Habits
from rules.core.model.fightfile import Entrant, FightFile, read_fight_file
from rules.core.session.journal import play_steps, set_up
from rules.games import GAMES
from tests.support.fights import Fight, foe, hero
from tests.support.jousts import knight, riders, seeded

SIFRP = GAMES["sifrp"]


def count(game, case, runs):
    counts, die = Counts(), seeded(runs)
    for _ in range(runs):
        if case.bout:
            run_bout(game, case.fight, case.bout, die, counts)
        else:
            run_fight(game, case.fight, die, counts)
    return counts


def forecast(fight, runs):
    question, (case,) = questions.as_it_stands(fight.table.game, fight.table.fight)
    return report(question, count(fight.table.game, case, runs))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_mirror_image_sides_win_equally_often(game):
    sheet = game.stock.opponents[2].sheet
    fight = Fight(Entrant(sheet, "heroes", count=2), Entrant(sheet, "foes", count=2), game=game.id)
    shown = forecast(fight, 100 if game.id == "world-of-empire" else 600)
    ours, theirs = shown.wins["heroes"].count, shown.wins["foes"].count
    decided = Share(ours, ours + theirs)
    assert decided.runs > 0.6 * shown.draws.runs
    assert abs(decided.value - 0.5) <= decided.margin


def test_a_duel_agrees_with_its_exact_solution():
    """Any hit ends it. Ann needs 9 on two dice and Cur 7, and whoever wins the initiative strikes first."""
    throws = [one + other for one, other in product(range(1, 7), repeat=2)]
    ann, cur = (Fraction(sum(throw >= needed for throw in throws), 36) for needed in (9, 7))
    going_first = ann / (1 - (1 - ann) * (1 - cur))
    exact = (going_first + (1 - cur) * going_first) / 2
    arms = {"health": 1, "weapons": "Mace", "tier": "tertiary"}

    shown = forecast(Fight(hero("Ann", defense=7, **arms), foe("Cur", defense=9, **arms)), 3000)

    assert abs(shown.wins["heroes"].value - exact) <= shown.wins["heroes"].margin < 0.02
    first_round = shown.lengths[1]
    assert abs(first_round.value - (1 - (1 - ann) * (1 - cur))) <= first_round.margin
    assert shown.risks[0].defeat == shown.wins["foes"]


def test_the_margin_is_wilsons():
    assert (round(Share(500, 1000).margin, 4), round(Share(0, 1000).margin, 4)) == (0.0309, 0.0038)


def test_death_and_lasting_harm_are_told_apart():
    """The Ogre always hits, for at least 40. Ann takes her one wound and then falls; Vicious makes that death."""
    for weapon, death, harm in (("Maul 40", 0, 1), ("Maul 40 (Vicious)", 1, 0)):
        shown = forecast(Fight(hero("Ann", defense=1), foe("Ogre", weapons=weapon, defense=99)), 20)
        assert [risk.value for risk in (shown.risks[0].defeat, shown.risks[0].death, shown.risks[0].harm)] == [
            1,
            death,
            harm,
        ]
        assert english(shown.verdict).startswith("A rout")


def test_a_stalemate_is_reported_as_one():
    shown = forecast(Fight(hero("Ann", defense=99), foe("Cur", defense=99)), 3)
    assert (shown.stalemates.value, shown.median, english(shown.verdict)[:11]) == (1, None, "A stalemate")


def test_a_running_fight_is_forecast_from_the_present_moment():
    sure = {"defense": 1, "health": 1, "weapons": "Mace", "tier": "tertiary"}
    fight = Fight(hero("Ann", **sure), foe("Cur", **sure)).begin()
    assert forecast(fight, 10).wins["heroes"].value == 1
    assert forecast(fight.do("end-turn"), 10).wins["foes"].value == 1


@pytest.mark.parametrize(
    ("entrants", "words"), [((), "nobody who can fight"), ((hero("Ann"),), "side “heroes”. Add someone")]
)
def test_an_empty_or_one_sided_encounter_says_what_is_missing(entrants, words):
    with pytest.raises(FrayError, match=words):
        forecast(Fight(*entrants), 1)


@pytest.mark.parametrize("running", [False, True])
def test_what_if_changes_the_number_of_one_foe(running):
    fight = Fight(hero("Ann", "Fighting 4", weapons="Maul 4"), foe("Rat", weapons="Bite 3", count=2))
    question, cases = questions.what_if(SIFRP, (fight.begin() if running else fight).table.fight, "Rat")
    assert question.labels == [len(case.fight.present()) - 1 for case in cases] == [1, 2, 3, 4, 5, 6]
    assert count(SIFRP, cases[0], 60).wins["heroes"] > 50 > 20 > count(SIFRP, cases[-1], 60).wins.get("heroes", 0)


def test_a_joust_has_a_chance_for_each_maneuver():
    """Cur cannot reach a passive 38. Ann's best roll of 12 reaches his 14 only with +2."""
    fight = riders(
        ann={"abilities": "Animal Handling 10, Fighting 3 (Spears 1B)"},
        cur={"abilities": "Animal Handling 3 (Ride 2B)"},
    )
    question, cases = questions.each_choice(SIFRP, fight.table.fight, "Ann", "Cur")
    wins = {english(case.label): count(SIFRP, case, 40).wins.get(question.ours, 0) for case in cases[::3]}
    assert (len(cases), list(wins)) == (10, ["No maneuver", "Aggressive 2", "Braced 1", "High in Saddle 2"])
    assert min(wins["Aggressive 2"], wins["High in Saddle 2"]) > 25 > wins["No maneuver"] > 12
    with pytest.raises(FrayError, match="has no mount"):
        questions.each_choice(SIFRP, Fight(knight("Ann"), foe("Cur")).table.fight, "Ann", "Cur")


SAMPLES = [(game, which) for game in GAMES.values() for which in ("", *game.more_samples) if which != "tourney"]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("game", "which"), SAMPLES, ids=lambda it: getattr(it, "id", it))
def test_a_forecasts_run_is_the_fight_that_ordinary_commands_would_play(game, which, seed):
    file = read_fight_file(game.stock.sample("en", which))
    journal = set_up(file, game, "salt")
    play_steps(journal, file, seeded(seed))
    for combatant in journal.table.fight.combatants:
        combatant.hidden = False
    journal.table.fight.habits |= {it.id: Habits(answers="safest") for it in journal.table.fight.combatants}
    rehearsal = Rehearsal(game, journal.table.fight.copy(), seeded(seed), {})
    rehearsal.fight_on()

    source = Source(seeded(seed), scripted=True)
    while len({it.side for it in journal.table.fight.combatants if game.can_fight(journal.table.fight, it)}) > 1:
        fight = journal.table.fight
        actor = fight.acting or next((it for it in fight.combatants if game.may_act(fight, it)), None)
        journal.play(Command(do="autoplay", actor=actor.id) if actor else Command(do="end-round"), source)
        assert fight.round < 52

    def outcome(fight):
        return [(it.name, it.out, it.suffered, it.dealt) for it in fight.combatants]

    assert outcome(journal.table.fight) == outcome(rehearsal.fight)
    assert any(it.suffered or it.out for it in rehearsal.fight.combatants)


def sixes(*entrants, **how):
    return Fight(*entrants, die=lambda sides: sides, **how).begin()


def test_autoplay_takes_one_turn_or_a_groups_and_can_be_undone():
    fight = sixes(foe("Rat", weapons="Bite 1", count=3), hero("Ann", health=50, tier="tertiary"))
    assert (fight.do("autoplay").turn, fight["Ann"]["health"]) == ("Rat 2", 48)
    assert (fight.do("autoplay", "Rat 2", group=True).turn, fight["Ann"]["health"]) == ("Ann", 44)
    assert (fight.do("undo").do("undo").turn, fight["Ann"]["health"]) == ("Rat 3", 46)
    fight.refuses("Only the GM", "autoplay", "Ann", by=fight.seat("Ann"), error=Forbidden)
    fight.refuses("not Rat 1's turn", "autoplay", "Rat 1", by=GM)


def test_autoplay_stops_for_a_players_answer():
    fight = sixes(foe("Rat", weapons="Bite 2", count=2), hero("Ann"), live=True).do("autoplay", group=True)
    assert (fight.turn, [it["who"] for it in fight.json()["questions"]]) == ("Rat 1", ["Ann"])


def test_a_crossbowman_reloads_and_a_swordsman_closes():
    fight = sixes(foe("Bow", weapons="Light Crossbow"), foe("Sword", weapons="Mace"), hero("Ann", health=99))
    assert "reloads" in fight.do("autoplay").log()
    fight.do("end-turn").do("attack", "Ann", target="Sword", distance=8, extra={"overrule": True}).do("end-turn")
    assert "Sword charges" in fight.do("autoplay").do("autoplay").log()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_ready_made_opponents_can_be_forecast(game):
    chance = random.Random(0)
    for opponent in game.stock.opponents:
        sides = [
            Entrant(opponent.sheet, "heroes", player=True),
            Entrant(chance.choice(game.stock.opponents).sheet, count=2),
        ]
        fight = set_up(FightFile(game.id, combatants=sides), game, "salt").table.fight
        if len({it.side for it in fight.combatants if game.can_fight(fight, it)}) > 1:
            assert count(game, questions.as_it_stands(game, fight)[1][0], 2).runs == 2


@pytest.mark.parametrize(
    ("wins", "following"),
    [
        ({1: 10, 7: 10}, [11]),
        ({1: 10, 7: 10, 11: 9, 17: 1}, [14]),
        ({1: 10, 11: 9, 17: 1, 14: 4}, [12]),
        ({1: 10, 12: 6, 13: 4}, []),
        ({1: 2, 7: 0}, []),
        ({1: 10, 199: 10}, []),
    ],
)
def test_the_curve_goes_on_until_it_finds_the_fair_number(wins, following):
    fight = Fight(hero("Ann"), foe("Wolf", count=3)).table.fight
    question = questions.Question("what-if", "Wolf", "heroes", list(wins), [])
    counts = [Counts(runs=10, wins={"heroes": won}) for won in wins.values()]
    cases = questions.further_cases(GAMES["sifrp"], fight, question, counts)
    assert [(case.label, len(case.fight.present()) - 1) for case in cases] == [(n, n) for n in following]
