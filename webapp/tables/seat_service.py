"""Who comes to a table, which characters they take, and whom the GM keeps out."""

import hmac
from collections.abc import Collection

from sqlalchemy import Connection

from rules.core import limits, msg
from rules.core.basics.errors import Forbidden, Malformed, Refused, TooLarge
from rules.core.model.commands import Command
from rules.core.model.fight import GM, PUBLIC, Combatant, Seat
from webapp.errors import WrongKey
from webapp.storage import seats
from webapp.storage.schema import tables
from webapp.tables.service import LiveTable, TableService

MOST_SEATS, MOST_KNOCKING = 250, 30
_INVALID = msg("That link or token is not valid for this table.")


class SeatService:
    def __init__(self, service: TableService, live: LiveTable) -> None:
        self.service, self.live = service, live

    def seat_of_token(self, token: str) -> str:
        live = self.live
        seat_id = live.seating.tokens.get(seats.digest(token))
        if seat_id is None:
            raise WrongKey(_INVALID)
        if seat_id in live.seating.unused:
            self.service.reseat(live, lambda connection: seats.mark(connection, seat_id, used=True))
        return seat_id

    def open_link(self, browser: str, token: str, *, gm: bool) -> None:
        seat_id = self.seat_of_token(token)
        if gm != (seat_id == self.live.seating.gm):
            raise WrongKey(_INVALID)
        self.service.reseat(
            self.live, lambda connection: seats.bind(connection, self.live.code, browser, seat_id, gm=gm)
        )

    @property
    def tv_key(self) -> str:
        return self.service.seats.sign(f"tv {self.live.code} {self.live.table.salt}")[:12]

    def open_tv_link(self, browser: str, key: str) -> None:
        if not hmac.compare_digest(seats.digest(key), seats.digest(self.tv_key)):
            raise WrongKey(_INVALID)
        if not (self.live.seating.of_browser(browser) or browser in self.live.seating.watching):
            self.service.reseat(self.live, lambda connection: self._seat(connection, browser, watch_only=True))

    def _seat(self, connection: Connection, browser: str, **more: bool | str) -> str:
        seating, code = self.live.seating, self.live.code
        if seat_id := seating.browsers.get((browser, False)):
            return seat_id
        if len(seating.players) + len(seating.watching) >= MOST_SEATS:
            raise TooLarge(msg("A table has at most {limit} seats.", limit=MOST_SEATS))
        if earlier := seating.watching.get(browser) or seating.turned_away.get(browser):
            seats.remove(connection, earlier)
        seat_id = self.service.seats.add(connection, code, gm=False, **more)[0]
        seats.bind(connection, code, browser, seat_id, gm=False)
        return seat_id

    def command(self, browser: str, seat_id: str | None, command: Command) -> None:
        """A browser with no seat gets one by making a character, and only if that succeeds."""
        live = self.live
        if seat_id is None:
            if command.do != "add":
                raise Forbidden(msg("Choose a character first."))
            self.service.try_out(live, PUBLIC, command)
            seat_id = self.service.reseat(live, lambda connection: self._seat(connection, browser))
        self.service.command(live, seat_id, command)

    def claim(self, browser: str, name: str) -> None:
        live = self.live

        def change(connection: Connection) -> Command | None:
            seat = live.seat(live.seating.browsers.get((browser, False)))
            character = live.table.fight.find(name, seat)
            if not character.player:
                raise Forbidden(msg("{who} is played by the GM.", who=character.who))
            if character.id in seat.characters:
                return None
            if live.seating.taken(character.id):
                raise Refused(msg("{who} is already taken. The GM can hand them to you.", who=character.who))
            if len(seat.characters) >= limits.CHARACTERS_A_SEAT:
                raise TooLarge(msg("A player can have at most {limit} characters.", limit=limits.CHARACTERS_A_SEAT))
            return self._pass_on(connection, character, self._seat(connection, browser))

        self.service.reseat(live, change)

    def hand_over(self, by: Seat, name: str, seat_id: str | None) -> None:
        """The GM gives a character to any seat or to none. A player can only give up their own."""
        live = self.live

        def change(connection: Connection) -> Command | None:
            character = live.table.fight.find(name, by)
            if not by.plays(character) or (seat_id and by != GM):
                raise Forbidden(msg("Only the GM can do that."))
            if not character.player or (seat_id and seat_id not in live.seating.players):
                raise Malformed(msg("Choose a player character and a seat at this table."))
            if live.seating.claims.get(character.id) == seat_id:
                return None
            return self._pass_on(connection, character, seat_id)

        self.service.reseat(live, change)

    def _pass_on(self, connection: Connection, character: Combatant, seat_id: str | None) -> Command:
        """Whoever played the character keeps what they were told, and the next player gets none of it."""
        live, fight = self.live, self.live.table.fight
        if before := live.seating.claims.get(character.id):
            seats.confide(connection, live.code, list(map(fight.reader, fight.passing_with(character))), before)
        seats.assign(connection, live.code, character.id, seat_id)
        others = [it.name for it in fight.seen_by(PUBLIC) if seat_id and live.seating.claims.get(it.id) == seat_id]
        by = live.seating.players.get(seat_id or "") or ", ".join(others)
        return Command(do="change-player", fields={"target": character.id, "taken": bool(seat_id), "by": by})

    def withheld(self, character: str) -> list[str]:
        """The character's earlier players, as readers, whose secrets its present player has not been given."""
        seating, fight = self.live.seating, self.live.table.fight
        earlier = fight.readers(character)[:-1] if seating.taken(character) else []
        return [reader for reader in earlier if seating.confidences.get(reader) != seating.claims[character]]

    def hand_over_whispers(self, name: str) -> None:
        live = self.live

        def change(connection: Connection) -> None:
            character = live.table.fight.find(name, GM).id
            if readers := self.withheld(character):
                seats.confide(connection, live.code, readers, live.seating.claims[character])

        self.service.reseat(live, change)

    def knock(self, browser: str, name: str) -> None:
        def change(connection: Connection) -> None:
            seating = self.live.seating
            if browser in seating.waiting or not seating.locked:
                return
            if len(seating.knocking) >= MOST_KNOCKING:
                raise TooLarge(msg("Too many people are waiting. Ask the GM to answer them."))
            self._seat(connection, browser, name=name, admitted=False)

        self.service.reseat(self.live, change)

    def _one_of(self, seat_id: str, known: Collection[str]) -> str:
        if seat_id not in known:
            raise Refused(msg("That is no longer there. It may have been deleted on another device."))
        return seat_id

    def let_in(self, seat_id: str) -> None:
        live = self.live
        self.service.reseat(
            live, lambda it: seats.mark(it, self._one_of(seat_id, live.seating.knocking), admitted=True)
        )

    def remove(self, seat_id: str) -> None:
        """Someone who is turned away is remembered, so that their page can say so."""

        def change(connection: Connection) -> None:
            seating = self.live.seating
            if seat_id in seating.knocking:
                seats.mark(connection, seat_id, turned_away=True)
            else:
                seats.remove(connection, self._one_of(seat_id, [*seating.players, *seating.watching.values()]))

        self.service.reseat(self.live, change)

    def set(self, **values: bool | str) -> None:
        """The table's `name`, or whether it is `locked`. Nobody need wait at an open door."""

        def change(connection: Connection) -> None:
            connection.execute(tables.update().where(tables.c.code == self.live.code), values)
            outside = [*self.live.seating.knocking, *self.live.seating.turned_away.values()]
            for seat_id in outside if values.get("locked") is False else ():
                seats.remove(connection, seat_id)

        self.service.reseat(self.live, change)

    def replace_gm_link(self, only_browser: str | None = None) -> str:
        def change(connection: Connection) -> str:
            if only_browser:
                seats.unbind_other_gms(connection, self.live.code, only_browser)
            return self.service.seats.replace_gm_token(connection, self.live.code)

        return self.service.reseat(self.live, change)
