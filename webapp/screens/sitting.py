"""What the three screens are drawn from."""

from collections import Counter
from functools import cached_property

from rules.core.basics.messages import Value, Who, msg
from rules.core.model.fight import PUBLIC, Seat
from rules.core.views.boards import Board
from rules.core.views.fight_view import Row, View, view
from rules.core.views.offers import Form, Offer, form, offers
from webapp.hall import LiveTable
from webapp.painter import Painter
from webapp.translations import say_plain
from webapp.viewers import Viewer


class Sitting:
    """One viewer's screen at one revision."""

    def __init__(self, painter: Painter, live: LiveTable, viewer: Viewer) -> None:
        self.painter, self.live, self.viewer, self.table = painter, live, viewer, live.table
        self.seat: Seat = live.seat(viewer.sits_in(live))
        self.view: View = view(self.table, self.seat)
        self.base = f"/t/{live.code}/{viewer.role}"

    def draw(self, macro: str, *arguments: object) -> str:
        return self.painter.draw((self.viewer.role, self.seat), macro, *arguments)

    def latest(self) -> str:
        return self.painter.latest(self.readership(), self.view.latest)

    def readership(self) -> Seat:
        return PUBLIC if self.view.log is view(self.table, PUBLIC).log else self.seat

    @cached_property
    def yet_to_act(self) -> list[str] | None:
        """None in a game with turns. Like foes are named once."""
        ready = [row for row in self.view.rows if row.ready]
        names = Counter(row.name if row.player else row.kind for row in ready)
        alone = {row.kind: row.name for row in ready}
        listed = [f"{name} × {count}" if count > 1 else alone.get(name, name) for name, count in names.items()]
        return listed if self.table.game.all_at_once and self.view.phase == "running" else None

    @property
    def board(self) -> Board | None:
        return self.view.board if self.view.stage == "board" else None

    def log(self) -> dict[str, str]:
        return self.painter.log(self.readership(), self.view.log)

    def state(self, alert: Value = "", key: str = "") -> dict[str, str]:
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

    def here(self) -> set[str]:
        """The characters whose players have a page open."""
        seated = self.live.present()
        return {character for character, seat in self.live.seating.claims.items() if seat in seated}

    def waiting(self) -> list[Who]:
        return list(dict.fromkeys(asked.who for asked in self.view.questions if asked.who))

    def turn(self, actor: Row, *, opened: bool = True) -> tuple[Form | None, list[Offer]]:
        """The main action, opened for use if it is allowed, and the usual ones beside it."""
        usual = offers(self.table, self.seat, actor.id, "main", "usual", "reaction")
        main = next((offer for offer in usual if offer.place == "main" and not offer.refusal), None)
        return (form(self.table, self.seat, main.name, actor.id, {}) if main and opened else None), usual

    def draftable(self, actor: Row) -> list[Offer]:
        usual = offers(self.table, self.seat, actor.id, "main", "usual") if self.table.game.declaring.drafts else []
        return [offer for offer in usual if not offer.refusal]
