"""Nothing interrupts a greenlet, so long work in one would hold up every table. A real thread takes turns with them."""

from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPoolExecutor
from gevent.util import wrap_errors

P = ParamSpec("P")
T = TypeVar("T")
_THREADS = 2  # more work than this waits, which also bounds the memory that it takes


@cache
def _pool() -> Any:
    return ThreadPoolExecutor(_THREADS)


def in_background(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Waits for the result. The work must not touch the database, a socket or a live table."""
    if not monkey.is_module_patched("threading"):
        return work(*args, **kwargs)
    # An error comes back as a value, or gevent would print each refusal as a fault.
    result: T | Exception = _pool().submit(wrap_errors(Exception, work), *args, **kwargs).result()
    if isinstance(result, Exception):
        raise result
    return result
