"""How a server is run. Each field is an option of `fray serve`."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    data: Path
    database: str | None = field(default=None, repr=False)
    redis: str | None = field(default=None, repr=False)
    host: str = "127.0.0.1"
    public_url: str | None = None
    allow_host: tuple[str, ...] = ()
    proxies: int = 0
    host_password: str | None = field(default=None, repr=False)
    no_limits: bool = False
