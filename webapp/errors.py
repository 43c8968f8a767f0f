"""Errors of the web layer, and the HTTP status of every error."""

from rules.core.basics.errors import Forbidden, FrayError, Refused, TooLarge
from rules.core.basics.messages import Msg


class NoSuchTable(FrayError):
    pass


class Moved(NoSuchTable):
    """The code has been replaced, and whoever asks has a seat, and so may know the new one."""

    def __init__(self, message: Msg, code: str) -> None:
        super().__init__(message)
        self.code = code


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
