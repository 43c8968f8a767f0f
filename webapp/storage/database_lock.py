"""One server at a time on a database, unless they share through Redis. The others would not hear of its changes."""

import hashlib
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from webapp.storage.database import database_url, opening, sqlite_file

_PATIENCE_SECONDS = 2  # for a server that is just starting or stopping


class InUse(Exception):
    def __init__(self, address: str) -> None:
        self.address = address
        where = f" at {address}" if address else ", or is being started or restored"
        super().__init__(f"Fray is already running on this data{where}")


class DatabaseLock:
    """It is held until it is closed or the process ends, however it ends."""

    def __init__(self, data: Path, database: str | None, *, shared: bool = False) -> None:
        with opening():
            url = database_url(data, database)
            name = hashlib.sha256(f"{url.host} {url.port} {url.database}".encode()).hexdigest()[:12]
            stem = sqlite_file(url) or data / f"database-{name}"
            data.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._lock, self._note = ReadWriteLock(f"{stem}.lock", is_singleton=False), Path(f"{stem}.address")
            try:
                (self._lock.acquire_read if shared else self._lock.acquire_write)(_PATIENCE_SECONDS)
            except Timeout:
                self.close()
                raise InUse(self._note.read_text("utf-8") if self._note.exists() else "") from None
            if not shared:
                self._note.unlink(missing_ok=True)

    def say_where(self, address: str) -> None:
        with opening():
            self._note.write_text(address, "utf-8")

    def close(self) -> None:
        self._lock.close()
