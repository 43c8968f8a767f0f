"""Each screen as parts: pieces of HTML with stable ids. A page embeds them, and a push sends those that changed."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from jinja2 import Environment
from markupsafe import Markup

from rules.core.boards import Board
from rules.core.fight import PUBLIC, Seat
from rules.core.messages import Value, Who, msg
from rules.core.offers import Form, Offer, card, form, offers
from rules.core.views import Row, View, view
from webapp.hall import LiveTable
from webapp.painter import Painter
from webapp.translations import say_plain, speaking

_UNFOLDED_ROWS = 10
_EVENTS_ON_TV = 4  # a longer entry is summed up by the timeline, where the game has one


@dataclass
class Screen:
    parts: dict[str, str] = field(default_factory=dict)
    lists: dict[str, dict[str, str]] = field(default_factory=dict)
    state: dict[str, str] = field(default_factory=dict)

    def part(self, name: str) -> Markup:
        return Markup(self.parts[name] if name in self.parts else "".join(self.lists[name].values()))


@dataclass
class Viewer:
    """One open page. `chosen` is the GM's selected combatant, or the character that a player is looking at."""

    role: str
    language: str
    origin: str
    browser: str = ""
    token_hash: str = ""
    held: str | None = None  # the seat that it has had, whose loss closes it
    chosen: str = ""
    chosen_in: str = ""
    sent: Screen = field(default_factory=Screen)

    def sits_in(self, live: LiveTable) -> str | None:
        """The TV is public, whatever cookie its browser holds."""
        if self.role == "tv":
            return None
        return live.seating.tokens.get(self.token_hash) or live.seating.browsers.get((self.browser, self.role == "gm"))

    def holds(self, live: LiveTable) -> str | None:
        """Any seat that lets it past a locked door."""
        return self.sits_in(live) or live.seating.tokens.get(self.token_hash) or live.seating.of_browser(self.browser)

    def must_leave_for(self, live: LiveTable) -> str | None:
        seat_id = self.holds(live)
        deposed = self.role == "gm" and self.sits_in(live) != live.seating.gm
        if deposed or (self.held and not seat_id):
            return "/"
        self.held = seat_id
        return None if seat_id or not live.seating.locked else f"/t/{live.code}/{self.role}".removesuffix("/player")


def screen(templates: Environment, live: LiveTable, viewer: Viewer) -> Screen:
    with speaking(viewer.language, live.table.game.id):
        sitting = _Sitting(Painter(templates, live.table, viewer.language), live, viewer)
        return {"tv": sitting.tv, "gm": sitting.gm, "player": sitting.player}[viewer.role]()


class _Sitting:
    """One viewer's screen at one revision."""

    def __init__(self, painter: Painter, live: LiveTable, viewer: Viewer) -> None:
        self.painter, self.live, self.viewer, self.table = painter, live, viewer, live.table
        self.seat: Seat = live.seat(viewer.sits_in(live))
        self.view: View = view(self.table, self.seat)
        self.base = f"/t/{live.code}/{viewer.role}"

    def draw(self, macro: str, *arguments: object) -> str:
        return self.painter.draw((self.viewer.role, self.seat), macro, *arguments)

    def _latest(self) -> str:
        return self.painter.latest(self._readership(), self.view.latest)

    def _readership(self) -> Seat:
        return PUBLIC if self.view.log is view(self.table, PUBLIC).log else self.seat

    @cached_property
    def _yet_to_act(self) -> list[str] | None:
        """None in a game with turns. Like foes are named once."""
        ready = [row for row in self.view.rows if row.ready]
        names = Counter(row.name if row.player else row.kind for row in ready)
        alone = {row.kind: row.name for row in ready}
        listed = [f"{name} × {count}" if count > 1 else alone.get(name, name) for name, count in names.items()]
        return listed if self.table.game.all_at_once and self.view.phase == "running" else None

    @property
    def _board(self) -> Board | None:
        return self.view.board if self.view.stage == "board" else None

    def _log(self) -> dict[str, str]:
        return self.painter.log(self._readership(), self.view.log)

    def _state(self, alert: Value = "", key: str = "") -> dict[str, str]:
        shown = self.view
        turn = msg("{who}'s turn", who=shown.acting.name) if shown.acting else ""
        return {
            "phase": shown.stage,
            "title": shown.title or "Fray",
            "alert": say_plain(alert),
            "alertKey": key,
            "urgent": "" if key.startswith("next") else key,
            "announce": say_plain(alert or turn),
        }

    def _here(self) -> set[str]:
        """The characters whose players have a page open."""
        seated = self.live.present()
        return {character for character, seat in self.live.seating.claims.items() if seat in seated}

    def _waiting(self) -> list[Who]:
        return list(dict.fromkeys(asked.who for asked in self.view.questions if asked.who))

    def _turn(self, actor: Row, *, opened: bool = True) -> tuple[Form | None, list[Offer]]:
        """The main action, opened for use if it is allowed, and the usual ones beside it."""
        usual = offers(self.table, self.seat, actor.id, "main", "usual", "reaction")
        main = next((offer for offer in usual if offer.place == "main" and not offer.refusal), None)
        return (form(self.table, self.seat, main.name, actor.id, {}) if main and opened else None), usual

    def _draftable(self, actor: Row) -> list[Offer]:
        usual = offers(self.table, self.seat, actor.id, "main", "usual") if self.table.game.drafts else []
        return [offer for offer in usual if not offer.refusal]

    def tv(self) -> Screen:
        shown, draw, here = self.view, self.draw, self._here()
        link = f"{self.live.invitation or self.viewer.origin}/t/{self.live.code}"
        order, timeline = {}, next(iter(shown.timelines), None)
        long = any(len(entry.events) > _EVENTS_ON_TV for entry in shown.latest)
        for rows in _folded([] if self._board else shown.rows):
            folded = len(rows) > 1
            joined = shown.phase == "setup" and rows[0].id in here
            order[f"row-{rows[0].id}"] = (
                self.painter.draw(rows[0].id, "order.folded", rows)
                if folded
                else self.painter.row(rows[0], joined=joined)
            )
        parts = {
            "head": draw("tv.head", shown.title, shown.heading),
            "count": draw(
                "tv.count", timeline, {row.id: (row.badge, row.ally) for row in shown.rows if timeline}, shown.strengths
            ),
            "now": draw(
                "tv.now",
                shown.stage,
                shown.acting,
                shown.budget,
                self._waiting(),
                self._yet_to_act,
                shown.interlude,
                shown.deadline,
            ),
            "latest": draw("tv.summary", timeline)
            if timeline and long
            else draw("tv.latest", self._latest(), shown.description),
            "board": draw("tv.board", self._board),
            "field": draw("tv.field", shown.features),
            "invitation": draw("tv.invitation", link, self.live.code),
        }
        return Screen(parts, {"order": order}, self._state())

    def gm(self) -> Screen:
        shown, draw, here = self.view, self.draw, self._here()
        players = [row.id for row in shown.rows if row.player]
        selected = next((row for row in shown.rows if row.id == self.viewer.chosen), None)
        # With no turns, the GM acts for whoever is selected, or else for the next who is not on a phone.
        ready = [row for row in shown.rows if row.ready and (row is selected or row.id not in here)]
        acting = shown.acting or min(ready, key=lambda row: (row is not selected, row.player), default=None)
        selected = selected or acting
        main, start, usual = None, None, list[Offer]()
        if acting:
            main, usual = self._turn(acting, opened=acting.id not in here)
        elif shown.stage == "setup" and shown.rows and not shown.questions:
            start = form(self.table, self.seat, "start", None, {})
        chosen = card(self.table, self.seat, selected.id) if selected else None
        actor = card(self.table, self.seat, acting.id) if acting else None
        steps = [offer for offer in offers(self.table, self.seat, None, "main") if not offer.refusal]
        tools = offers(self.table, self.seat, None, "tool")
        own = offers(self.table, self.seat, selected.id, "tool", "reaction", "resort") if selected else []
        own += self._draftable(selected) if selected and selected is not acting else []
        request = next(
            (event.text for entry in shown.log[-1:] for event in entry.events if event.kind == "request"), None
        )
        parts = {
            "head": draw(
                "gm.head",
                self.base,
                shown.title,
                shown.phase,
                shown.heading,
                shown.turn_id,
                shown.acting and shown.acting.id,
                shown.decided,
                shown.undo,
                shown.redo,
                len(here.intersection(players)),
                len(players),
                self._yet_to_act,
                bool(shown.interlude),
            ),
            "questions": draw(
                "gm.questions", self.base, shown.questions, sorted(here), request, self.live.seating.knocking
            ),
            "acting": draw(
                "gm.acting",
                self.base,
                shown.phase,
                shown.turn_id,
                acting,
                actor.budget if actor else "",
                actor.intent if actor else [],
                bool(acting and acting.id in here),
                main,
                usual,
                start,
                bool(shown.rows),
                shown.decided,
                self._yet_to_act,
                self.table.game.all_at_once,
                offers(self.table, self.seat, None, "usual"),
                shown.interlude,
                shown.deadline,
                any(
                    acting and it is not acting and it.group == acting.group and not (it.out or it.player)
                    for it in shown.rows
                ),
            ),
            "selected": draw(
                "gm.selected",
                self.base,
                chosen,
                tools,
                own,
                _engaged_with(shown, selected),
                _neighbours(shown.rows, selected),
            ),
            "board": draw("gm.board", self.base, self._board, shown.turn_id, steps, shown.phase == "setup"),
            "latest": draw("gm.latest", self._latest()),
            "count": draw("gm.count", shown.timelines[:1], shown.strengths),
            "field": draw("gm.field", self.base, shown.features),
            "talk": draw("talk.form", self.base, "", [(row.id, row.name) for row in shown.rows if row.player]),
            "foot": draw("gm.foot", self.base, shown.phase),
        }
        order = {
            f"row-{row.id}": self.painter.draw(row.id, "order.gm_row", row, row is selected, row.id in here)
            for row in shown.rows
        }
        asked = next((asked for asked in shown.questions if not (asked.who and asked.who.id in here)), None)
        state = self._state(asked.title, asked.id) if asked else self._state()
        return Screen(parts, {"order": order, "log": self._log()}, state)

    def player(self) -> Screen:
        shown, draw = self.view, self.draw
        mine = [row for row in shown.rows if row.id in self.seat.characters]
        lists = {"order": self.painter.rows(shown.rows), "log": self._log()}
        scene = self.painter.draw(
            self._readership(),
            "player.scene",
            shown.title,
            shown.description,
            shown.features,
            self.table.cached(id(shown.engaged), lambda: _by_first(shown.engaged)),
            shown.timelines,
            shown.board,
        )
        if not mine:
            public = view(self.table, PUBLIC).rows
            party = [(row, self.live.seating.taken(row.id)) for row in public if row.player]
            parts = {
                "me": draw("player.newcomer", shown.title, self.live.code),
                "act": draw("player.join", self.base, party),
                "sheet": draw("player.sheet", self.base, None),
                "talk": draw("talk.form", self.base, None, []),
            }
            return Screen(parts | {"scene": scene}, lists, self._state())
        me = self._focus(mine)
        chosen = card(self.table, self.seat, me.id)
        questions = [asked for asked in shown.questions if asked.mine]
        alert: tuple[Value, str] = ("", "")
        if questions:
            resorts = offers(self.table, self.seat, questions[0].who.id, "resort") if questions[0].who else []
            act = draw("player.asked", self.base, questions, len(mine) > 1, resorts)
            alert = (questions[0].title, questions[0].id)
        elif chosen.may_act:
            main, usual = self._turn(me)
            act = draw(
                "player.turn",
                self.base,
                me.id,
                shown.turn_id,
                chosen.budget,
                chosen.intent,
                shown.deadline,
                main,
                usual,
                shown.real_dice,
                self._waiting(),
                "" if main else self._latest(),
            )
            alert = (msg("Your turn"), shown.turn_id)
        else:
            wait = shown.upcoming.index(me.id) if me.id in shown.upcoming else None
            reactions = offers(self.table, self.seat, me.id, "reaction", *(["resort"] if me.out else []))
            act = draw(
                "player.off_turn",
                self.base,
                me,
                shown.stage,
                shown.acting,
                wait,
                self._waiting(),
                self._latest(),
                reactions,
                self._yet_to_act,
                shown.description,
                shown.features,
                chosen.intent,
                self._draftable(me),
                chosen.diagram,
                shown.board and (shown.board.next or shown.heading),
            )
            if any(row.next for row in mine):
                alert = (msg("You're next"), f"next {shown.turn_id}")
        vitals = [figure for figure in chosen.figures if figure.vital]
        parts = {
            "me": draw("player.me", me, vitals, chosen.diagram, mine, shown.heading),
            "act": act,
            "sheet": draw("player.sheet", self.base, chosen),
            "scene": scene,
            "talk": draw("talk.form", self.base, me.id, []),
        }
        return Screen(parts, lists, self._state(*alert))

    def _focus(self, mine: list[Row]) -> Row:
        """The character that the player picked, until the turn comes to another of theirs."""
        picked = next((row for row in mine if row.id == self.viewer.chosen), None)
        acting = next((row for row in mine if row.acting or row.ready), None)
        if picked and self.viewer.chosen_in == self.view.turn_id:
            return picked
        return acting or picked or mine[0]


def _by_first(pairs: list[tuple[Who, Who]]) -> list[tuple[Who, list[Who]]]:
    return [(one, [other for _, other in theirs]) for one, theirs in groupby(pairs, lambda pair: pair[0])]


def _engaged_with(shown: View, row: Row | None) -> list[Who]:
    return [other if one.id == row.id else one for one, other in shown.engaged if row and row.id in (one.id, other.id)]


def _neighbours(rows: list[Row], row: Row | None) -> tuple[str | None, str | None]:
    """Whom a row goes before to move up, and to move down. None is no move, and "" the end of the order."""
    if row is None:
        return None, None
    ids = [other.id for other in rows]
    place = ids.index(row.id)
    return ids[place - 1] if place else None, [*ids, "", None][place + 2]


def _folded(rows: list[Row]) -> list[list[Row]]:
    """In a long order, neighbours of one kind share a row."""
    if len(rows) <= _UNFOLDED_ROWS:
        return [[row] for row in rows]
    return [list(alike) for _, alike in groupby(rows, lambda row: row.id if row.player else (row.kind, row.side))]
