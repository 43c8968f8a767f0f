from pathlib import Path

import pytest

from rules.core.model.fightfile import read_fight_file
from rules.core.session.journal import play_steps, set_up
from rules.games import GAMES

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.toml"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_meets_its_expectations(path):
    file = read_fight_file(path.read_bytes())
    assert any("expect" in step for step in file.steps)
    play_steps(set_up(file, GAMES[file.game], "salt"), file, die=None)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_sample_is_a_running_fight_with_players(game, language):
    file = read_fight_file(game.stock.sample(language))
    journal = set_up(file, game, "salt")
    play_steps(journal, file, die=lambda sides: 2)
    assert journal.table.fight.phase == "running"
    assert sum(combatant.player for combatant in journal.table.fight.combatants) >= 3


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_action_of_a_game_has_the_name_of_another(game):
    assert len(game.actions) == len(game.own_actions) + len(game.common_actions)
