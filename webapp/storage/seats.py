"""Seats without accounts. A browser is known by a random id in its cookie, and a program by a seat's token."""

import hashlib
import hmac
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Engine, select

from rules.core.model.fight import GM, PUBLIC, Fight, Seat
from webapp.storage.revisions import fetch, fetch_value, no_such_table, transaction
from webapp.storage.schema import browsers, claims, confidences, former_codes, seats, tables


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Seating:
    """Who sits where at one table, and who waits at its door. `version` changes whenever any of it does."""

    version: int
    name: str
    locked: bool
    gm: str
    players: dict[str, str]  # each with the name that it knocked under, if it did
    unused: set[str]  # issued by the API, and never presented
    claims: dict[str, str]
    browsers: dict[tuple[str, bool], str]
    tokens: dict[str, str]  # by hash
    knocking: dict[str, str]
    waiting: set[str]  # the browsers of those who knock
    turned_away: dict[str, str]  # by browser
    watching: dict[str, str]  # by browser, the seats that came by the TV's link and only watch
    confidences: dict[str, str]  # by reader, the seat that keeps what was told to a character's earlier player

    def seat(self, seat_id: str | None, fight: Fight[Any]) -> Seat:
        if seat_id == self.gm:
            return GM
        if seat_id not in self.players:
            return PUBLIC
        own = [
            other
            for other in fight.combatants
            if other.player and seat_id in map(self.claims.get, (other.id, other.played_with or ""))
        ]
        earlier = (reader for reader, keeper in self.confidences.items() if keeper == seat_id)
        readers = frozenset([*earlier, *map(fight.reader, own)])
        return Seat(characters=frozenset(it.id for it in own), confidences=readers)

    def taken(self, character: str) -> bool:
        return character in self.claims and self.claims[character] not in self.unused

    def of_browser(self, browser: str) -> str | None:
        """Either of its two seats."""
        return self.browsers.get((browser, True)) or self.browsers.get((browser, False))


class SeatStore:
    def __init__(self, engine: Engine, secret: bytes) -> None:
        self.engine, self._secret = engine, secret

    def sign(self, text: str) -> str:
        """Only a token's hash is stored. The secret key makes it again when the GM asks to see the link."""
        return hmac.new(self._secret, text.encode(errors="replace"), "sha256").hexdigest()[:40]

    def _credentials(self) -> tuple[dict[str, str], str]:
        nonce = secrets.token_hex(16)
        token = self.sign(f"seat {nonce}")
        return {"nonce": nonce, "token_hash": digest(token)}, token

    def add(self, connection: Connection, code: str, *, gm: bool = False, **more: bool | str) -> tuple[str, str]:
        """The new seat's id and token."""
        seat_id, (credentials, token) = secrets.token_hex(8), self._credentials()
        connection.execute(seats.insert(), {"id": seat_id, "code": code, "gm": gm, "used": True, **credentials, **more})
        return seat_id, token

    def load(self, code: str) -> Seating:
        with transaction(self.engine) as connection:
            # The version is read first, so that a change made meanwhile is noticed the next time.
            table = connection.execute(select(tables).where(tables.c.code == code)).first()
            rows = connection.execute(select(seats).where(seats.c.code == code).order_by(seats.c.id)).all()
            held = connection.execute(select(claims).where(claims.c.code == code)).all()
            known = connection.execute(select(browsers).where(browsers.c.code == code)).all()
            kept = connection.execute(select(confidences).where(confidences.c.code == code)).all()
        if table is None or not rows:
            raise no_such_table(code)
        knocking = {row.id: row.name for row in rows if not (row.admitted or row.turned_away)}
        seated = {row.id for row in rows if row.admitted and not row.watch_only}
        refused, watchers = {row.id for row in rows if row.turned_away}, {row.id for row in rows if row.watch_only}
        return Seating(
            version=table.version,
            name=table.name,
            locked=table.locked,
            gm=next(row.id for row in rows if row.gm),
            players={row.id: row.name for row in rows if row.id in seated and not row.gm},
            unused={row.id for row in rows if not row.used},
            claims={row.combatant: row.seat for row in held},
            browsers={(row.browser, row.gm): row.seat for row in known if row.seat in seated},
            tokens={row.token_hash: row.id for row in rows if row.id in seated},
            knocking=knocking,
            waiting={row.browser for row in known if row.seat in knocking},
            turned_away={row.browser: row.seat for row in known if row.seat in refused},
            watching={row.browser: row.seat for row in known if row.seat in watchers},
            confidences={row.reader: row.seat for row in kept},
        )

    def gm_token(self, code: str) -> str | None:
        """None if it was made with another secret key."""
        rows = fetch(self.engine, select(seats).where(seats.c.code == code, seats.c.gm))
        return token if rows and digest(token := self.sign(f"seat {rows[0].nonce}")) == rows[0].token_hash else None

    def replace_gm_token(self, connection: Connection, code: str) -> str:
        credentials, token = self._credentials()
        connection.execute(seats.update().where(seats.c.code == code, seats.c.gm), credentials)
        return token

    def code_of(self, seat_id: str) -> str | None:
        code: str | None = fetch_value(self.engine, select(seats.c.code).where(seats.c.id == seat_id))
        return code

    def present_code(self, former: str) -> str | None:
        if not former.isalnum():
            return None
        code: str | None = fetch_value(self.engine, select(former_codes.c.code).where(former_codes.c.former == former))
        return code

    def tables_of(self, browser: str, limit: int) -> list[tuple[str, bool]]:
        query = select(browsers.c.code, browsers.c.gm).join_from(browsers, seats, seats.c.id == browsers.c.seat)
        query = query.join(tables, tables.c.code == browsers.c.code)
        query = query.where(browsers.c.browser == browser, seats.c.admitted, ~seats.c.watch_only)
        query = query.order_by(tables.c.created.desc())
        return [(row.code, row.gm) for row in fetch(self.engine, query.limit(limit))]


def mark(connection: Connection, seat_id: str, **values: bool) -> None:
    connection.execute(seats.update().where(seats.c.id == seat_id), values)


def remove(connection: Connection, seat_id: str) -> None:
    for table in (browsers, claims):
        connection.execute(table.delete().where(table.c.seat == seat_id))
    connection.execute(seats.delete().where(seats.c.id == seat_id))


def bind(connection: Connection, code: str, browser: str, seat_id: str, *, gm: bool) -> None:
    same = (browsers.c.code == code, browsers.c.browser == browser, browsers.c.gm == gm)
    connection.execute(browsers.delete().where(*same))
    connection.execute(browsers.insert(), {"code": code, "browser": browser, "gm": gm, "seat": seat_id})


def unbind_other_gms(connection: Connection, code: str, browser: str) -> None:
    connection.execute(browsers.delete().where(browsers.c.code == code, browsers.c.gm, browsers.c.browser != browser))


def assign(connection: Connection, code: str, character: str, seat_id: str | None) -> None:
    """A character has one seat at a time, or none."""
    connection.execute(claims.delete().where(claims.c.code == code, claims.c.combatant == character))
    if seat_id:
        connection.execute(claims.insert(), {"code": code, "combatant": character, "seat": seat_id})


def confide(connection: Connection, code: str, readers: Collection[str], seat_id: str) -> None:
    """What was told in secret to these readers is this seat's to read, and no other's."""
    connection.execute(confidences.delete().where(confidences.c.code == code, confidences.c.reader.in_(readers)))
    connection.execute(confidences.insert(), [{"code": code, "reader": it, "seat": seat_id} for it in readers])
