"""How often one address may do each kind of thing."""

from flask import current_app, request

from rules.core.basics.messages import msg
from webapp.errors import Busy
from webapp.storage.shared_store import SharedStore

# Each is a count and its seconds. The first three are counted for each table, so that a club's tables do not add up.
COMMANDS = ("commands", 300, 5)
READS = ("reads", 1000, 5)
HEAVY = ("heavy", 60, 60)
NEW_TABLES = ("tables", 120, 60)
WRONG_GUESSES = ("guesses", 60, 60)
Rate = tuple[str, int, int]

_TOO_FAST = msg("Too many requests in a short time. Wait a moment, and try again.")
_GUESSING = msg("Too many wrong codes, links or passwords have come from this address. Wait a minute, and try again.")


def _count(rate: Rate, scope: str, more: int) -> int:
    counter: SharedStore | None = current_app.extensions["rates"]
    address = request.remote_addr or ""
    if ":" in address and "." not in address:
        address = ":".join(address.split(":")[:4])  # one subscriber has a whole block of IPv6
    return counter.count(f"{rate[0]} {address} {scope}", rate[2], more) if counter else 0


def spend(rate: Rate, scope: str = "") -> None:
    if _count(rate, scope, 1) > rate[1]:
        raise Busy(_TOO_FAST)


def wrong_guess() -> None:
    if _count(WRONG_GUESSES, "", 1) > WRONG_GUESSES[1]:
        raise Busy(_GUESSING)


def check_not_guessing() -> None:
    """A right guess must fail too, or the limit would not slow the guessing."""
    if _count(WRONG_GUESSES, "", 0) >= WRONG_GUESSES[1]:
        raise Busy(_GUESSING)
