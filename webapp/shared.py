"""What several workers share through Redis. None of it is needed to keep a table right, so all of it may fail."""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from socketio import RedisManager

from webapp.noticeboard import Noticeboard

T = TypeVar("T")
_REST_SECONDS, _LONGEST_NOTE = 3, 7200
_IMPATIENT: dict[str, Any] = {"socket_connect_timeout": 0.5, "retry": Retry(NoBackoff(), 1)}
_CHANGED = "table changed"


class RedisBoard(Noticeboard):
    """While Redis is down, each worker keeps its own notes and counts."""

    shared = True

    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis: Any = Redis.from_url(url, socket_timeout=0.5, **_IMPATIENT)
        self._down_until = 0.0

    def _either(self, remote: Callable[[], T], local: Callable[[], T]) -> T:
        if time.monotonic() >= self._down_until:
            try:
                return remote()
            except RedisError as error:
                logging.getLogger(__name__).warning("Redis does not answer (%s). Play goes on without it.", error)
                self._down_until = time.monotonic() + _REST_SECONDS
        return local()

    def put(self, topic: str, name: str, note: bytes, seconds: float) -> None:
        key, dated = f"fray {topic}", b"%f " % (time.time() + seconds) + note
        self._either(
            lambda: self._redis.pipeline().hset(key, name, dated).expire(key, _LONGEST_NOTE).execute(),
            lambda: Noticeboard.put(self, topic, name, note, seconds),
        )

    def read(self, topic: str) -> dict[str, bytes]:
        def remote() -> dict[str, bytes]:
            notes = {name.decode(): it.split(b" ", 1) for name, it in self._redis.hgetall(f"fray {topic}").items()}
            return {name: note for name, (lapses, note) in notes.items() if float(lapses) > time.time()}

        return self._either(remote, lambda: Noticeboard.read(self, topic))

    def remove(self, topic: str, name: str) -> None:
        self._either(lambda: self._redis.hdel(f"fray {topic}", name), lambda: Noticeboard.remove(self, topic, name))

    def count(self, key: str, seconds: int, more: int) -> int:
        def remote() -> int:
            name = f"fray rate {key}"
            if not more:
                return int(self._redis.get(name) or 0)
            return int(self._redis.pipeline().set(name, 0, ex=seconds, nx=True).incrby(name, more).execute()[1])

        return self._either(remote, lambda: Noticeboard.count(self, key, seconds, more))


class Relay(RedisManager):  # type: ignore[misc]
    """Socket.IO's message queue carries only a table's code. Each worker draws the views of its own sockets."""

    def __init__(self, url: str, heard: Callable[[str], None]) -> None:
        super().__init__(url, channel="fray", redis_options=_IMPATIENT)
        self._heard = heard

    def announce(self, code: str) -> None:
        self.server.start_background_task(self.emit, _CHANGED, None, room=code)

    def _handle_emit(self, message: dict[str, Any]) -> None:
        if message.get("event") == _CHANGED and message.get("host_id") != self.host_id:
            self.server.start_background_task(self._heard, str(message["room"]))
