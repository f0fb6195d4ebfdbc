"""One BLAS thread while our networks run. Their products are too small to gain from more, and
threads that wait for a busy core make them several times slower.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController


class _Users:
    """The setting belongs to the whole process, so only the last user to leave restores it."""

    lock = threading.Lock()
    count = 0
    earlier: tuple[int, ...] = ()


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_blas_thread() -> Iterator[None]:
    with _Users.lock:
        if not _Users.count:
            _Users.earlier = tuple([library.num_threads for library in _libraries()])
            for library in _libraries():
                library.set_num_threads(1)
        _Users.count += 1
    try:
        yield
    finally:
        with _Users.lock:
            _Users.count -= 1
            for library, n_threads in zip(_libraries(), () if _Users.count else _Users.earlier):
                library.set_num_threads(n_threads)
