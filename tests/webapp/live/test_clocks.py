"""The clock's tasks are run by hand, against a time that the test sets."""

import pytest

from tests.support.web import AMBUSH, Api, Browser, make_app
from tests.support.world_of_empire import DUEL
from webapp.live import clocks


class Table:
    """Ann, a player, is to declare."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.now = folder, monkeypatch, 0.0
        for module in ("webapp.live.clocks", "webapp.routes.api"):
            monkeypatch.setattr(f"{module}.monotonic", lambda: self.now)
        self.start()
        self.api = Api(self.app.test_client(), DUEL).do("guard", "Cur")

    def start(self):
        self.app, self.tasks = make_app(self.folder), []
        sockets = self.app.extensions["pusher"].sockets
        self.monkeypatch.setattr(sockets, "start_background_task", lambda *task: self.tasks.append(task))

    def restart(self):
        self.start()
        self.api.client = self.app.test_client()

    def watch(self):
        return Browser(self.app, self.api.code, "tv")

    def wait(self, seconds):
        self.now += seconds
        for task in [task for task in self.tasks if task[-1].ends <= self.now]:
            self.tasks.remove(task)
            task[0](*task[1:])
        return self

    @property
    def live(self):
        return self.app.extensions["pusher"].service.find(self.api.code)

    @property
    def declared(self):
        """Read without the API, since a request counts as watching."""
        declaration = self.live.table.fight.combatants[0].declared
        return declaration and declaration.main


@pytest.fixture
def table(tmp_path, monkeypatch):
    return Table(tmp_path, monkeypatch)


def test_after_thirty_seconds_the_player_guards(table):
    table.watch()
    assert table.wait(29).declared is None
    assert table.wait(1).declared == "guard"


def test_a_page_that_opens_late_is_told_the_time_left(table):
    table.watch()
    assert table.wait(12).watch().pushes()[0]["clock"] == 18_000


def test_a_declaration_in_time_stands_and_stops_the_clock(table):
    table.watch()
    table.wait(29).api.do("attack", "Ann", by="Ann", fields={"target": "Cur"})
    assert table.wait(60).declared == "attack"
    assert clocks.milliseconds_left(table.live) is None


def test_a_paused_clock_waits_and_starts_again_whole(table):
    table.watch()
    table.wait(20).api.do("pause-clock")
    assert table.wait(600).declared is None
    table.api.do("resume-clock")
    assert table.wait(29).declared is None
    assert table.wait(1).declared == "guard"


def test_a_clock_that_is_switched_off_never_runs_out(table):
    table.watch()
    table.api.do("options", fields={"clock": False})
    assert table.wait(600).declared is None


def test_a_clock_never_runs_out_unseen(table):
    table.watch().socket.disconnect()
    assert table.wait(600).declared is None
    assert table.watch().pushes()[0]["clock"] == 30_000


def test_a_restart_gives_the_whole_time_again(table):
    table.watch()
    table.wait(29).restart()
    assert table.wait(600).declared is None
    table.watch()
    assert table.wait(29).declared is None
    assert table.wait(1).declared == "guard"


def test_undoing_a_missed_deadline_gives_the_whole_time_again(table):
    table.watch()
    table.wait(30).api.do("undo")
    assert table.wait(29).declared is None
    assert table.wait(1).declared == "guard"


def test_a_player_cannot_call_time_or_stop_the_clock(table):
    assert [table.api.send(action, by="Ann").status_code for action in ("time-up", "pause-clock")] == [403, 403]


def test_a_paused_fight_has_no_clock_and_resumes_with_the_whole_time(table):
    table.watch()
    table.wait(20).api.do("pause-fight")
    table.wait(600).api.do("resume-fight")
    assert table.wait(29).declared is None
    assert table.wait(1).declared == "guard"


@pytest.mark.parametrize("game", ["sifrp", "termite", "gods-and-monsters"])
def test_other_games_have_an_optional_turn_timer(table, game):
    players = f'game = "{game}"\n[[combatants]]\nplayer = true\nsheet = "Name: Ann"\n[[steps]]\ndo = "start"'
    table.api = api = Api(table.app.test_client(), players)
    table.watch()
    table.wait(600)
    assert "out of time" not in str(api.do("options", fields={"turn_seconds": 45}).view()["log"])
    table.wait(44)
    assert "out of time" not in str(api.view()["log"])
    table.wait(1)
    assert "Ann is out of time." in str(api.view()["log"])
    assert api.view()["round"] == 2 or not api["Ann"]["ready"]


def test_the_gms_turns_have_no_timer(table):
    table.api = Api(table.app.test_client(), AMBUSH).do("options", fields={"turn_seconds": 5})
    table.api.do("end-turn").do("end-turn")
    assert "clock" not in table.watch().pushes()[0]


def test_the_timer_stops_for_someone_hidden_as_in_any_pause(table):
    table.api = api = Api(table.app.test_client(), AMBUSH).do("options", fields={"turn_seconds": 5})
    tv = table.watch()
    assert tv.pushes()[0]["clock"] == 5000
    api.do("end-turn")
    assert ["clock" in push for push in tv.pushes()] == [False]
    table.wait(6)
    assert (tv.pushes(), api.view()["turn"]) == ([], "Lurker")


def test_a_timer_raised_in_mid_turn_ends_at_the_new_time(table):
    table.api = api = Api(table.app.test_client(), AMBUSH).do("options", fields={"turn_seconds": 10})
    table.watch()
    table.wait(6).api.do("options", fields={"turn_seconds": 30})
    assert table.wait(23).live.table.fight.acting.name == "Ann"
    table.wait(1)
    assert "Ann is out of time." in str(api.view()["log"])


def test_the_timer_stops_when_the_last_known_foe_falls(table):
    table.api = api = Api(table.app.test_client(), AMBUSH).do("options", fields={"turn_seconds": 5})
    table.watch()
    api.do("adjust", fields={"target": "Brute", "out": True})
    table.wait(600)
    assert api.view()["turn"] == "Ann"


def test_the_tv_shows_the_timer_of_a_round_without_turns(table):
    file = 'game = "gods-and-monsters"\n[[combatants]]\nplayer = true\nsheet = "Name: Ann"\n[[steps]]\ndo = "start"'
    table.api = Api(table.app.test_client(), file).do("options", fields={"turn_seconds": 45})
    assert 'role="timer"' in table.watch().page()
