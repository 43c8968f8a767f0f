"""Errors of the web layer, and the HTTP status of every error."""

from rules.core.errors import Forbidden, FrayError, Refused, TooLarge


class NoSuchTable(FrayError):
    pass


class Busy(FrayError):
    pass


class StorageFailed(FrayError):
    pass


class Overtaken(StorageFailed):
    """Another worker wrote first."""


class Locked(Forbidden):
    pass


class WrongKey(Forbidden):
    """A token, a link or a password that could be a guess."""


_STATUSES = {Forbidden: 403, NoSuchTable: 404, Refused: 409, TooLarge: 413, Busy: 429, StorageFailed: 503}


def status_of(error: FrayError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
