"""Seats without accounts. A browser is known by a random id in its cookie, and a program by a seat's token."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Engine, bindparam, select

from rules.core.fight import GM, PUBLIC, Fight, Seat
from webapp.schema import browsers, claims, seats, tables
from webapp.storage import transaction

_BY_TOKEN = select(seats.c.id).where(seats.c.code == bindparam("code"), seats.c.token_hash == bindparam("token_hash"))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Seating:
    """Who sits where at one table."""

    gm: str
    players: list[str]
    unused: set[str]  # issued by the API, and never presented
    claims: dict[str, str]
    browsers: dict[tuple[str, bool], str]

    def seat(self, seat_id: str | None, fight: Fight[Any]) -> Seat:
        if seat_id is None:
            return PUBLIC
        if seat_id == self.gm:
            return GM
        own = (
            other.id
            for other in fight.combatants
            if other.player and seat_id in map(self.claims.get, (other.id, other.played_with or ""))
        )
        return Seat(characters=frozenset(own))

    def taken(self, character: str) -> bool:
        return character in self.claims and self.claims[character] not in self.unused


class Seats:
    def __init__(self, engine: Engine, secret: bytes) -> None:
        self.engine, self._secret = engine, secret

    def _token(self, nonce: str) -> str:
        """Only its hash is stored. The secret key makes it again when the GM asks to see the link."""
        return hmac.new(self._secret, f"seat {nonce}".encode(), "sha256").hexdigest()[:40]

    def _credentials(self) -> dict[str, str]:
        nonce = secrets.token_hex(16)
        return {"nonce": nonce, "token_hash": digest(self._token(nonce))}

    def add(self, connection: Connection, code: str, *, gm: bool = False, used: bool = True) -> tuple[str, str]:
        """The new seat's id and token."""
        seat_id, credentials = secrets.token_hex(8), self._credentials()
        connection.execute(seats.insert(), {"id": seat_id, "code": code, "gm": gm, "used": used} | credentials)
        return seat_id, self._token(credentials["nonce"])

    def load(self, code: str) -> Seating:
        with transaction(self.engine) as connection:
            rows = connection.execute(select(seats).where(seats.c.code == code)).all()
            held = connection.execute(select(claims).where(claims.c.code == code)).all()
            known = connection.execute(select(browsers).where(browsers.c.code == code)).all()
        return Seating(
            gm=next(row.id for row in rows if row.gm),
            players=[row.id for row in rows if not row.gm],
            unused={row.id for row in rows if not row.used},
            claims={row.combatant: row.seat for row in held},
            browsers={(row.browser, row.gm): row.seat for row in known},
        )

    def by_token(self, code: str, token: str) -> str | None:
        """Always read from the database, since `fray tables` can replace a token while the server runs."""
        with transaction(self.engine) as connection:
            seat_id: str | None = connection.scalar(_BY_TOKEN, {"code": code, "token_hash": digest(token)})
        return seat_id

    def gm_token(self, code: str) -> str:
        with transaction(self.engine) as connection:
            row = connection.execute(select(seats).where(seats.c.code == code, seats.c.gm)).one()
        token = self._token(row.nonce)
        # After the secret key has been lost, the old link cannot be made again.
        return token if digest(token) == row.token_hash else self.replace_gm_token(code)

    def replace_gm_token(self, code: str) -> str:
        credentials = self._credentials()
        with transaction(self.engine) as connection:
            connection.execute(seats.update().where(seats.c.code == code, seats.c.gm), credentials)
        return self._token(credentials["nonce"])

    def tables_of(self, browser: str, limit: int) -> list[tuple[str, bool]]:
        query = select(browsers.c.code, browsers.c.gm).join(tables).where(browsers.c.browser == browser)
        with transaction(self.engine) as connection:
            rows = connection.execute(query.order_by(tables.c.created.desc()).limit(limit))
            return [(row.code, row.gm) for row in rows]


def mark_used(connection: Connection, seat_id: str) -> None:
    connection.execute(seats.update().where(seats.c.id == seat_id), {"used": True})


def bind(connection: Connection, code: str, browser: str, seat_id: str, *, gm: bool) -> None:
    same = (browsers.c.code == code, browsers.c.browser == browser, browsers.c.gm == gm)
    connection.execute(browsers.delete().where(*same))
    connection.execute(browsers.insert(), {"code": code, "browser": browser, "gm": gm, "seat": seat_id})


def assign(connection: Connection, code: str, character: str, seat_id: str | None) -> None:
    """A character has one seat at a time, or none."""
    connection.execute(claims.delete().where(claims.c.code == code, claims.c.combatant == character))
    if seat_id:
        connection.execute(claims.insert(), {"code": code, "combatant": character, "seat": seat_id})
