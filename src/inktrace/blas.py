"""Keeping NumPy's matrix products on the thread that asks for them.

The library's own threads spin while they wait for each other. Beside ours, or on a busy machine,
that makes a small product a hundred times slower.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock, _limit, _holders = threading.Lock(), ExitStack(), 0


@contextmanager
def serial_blas() -> Iterator[None]:
    """The setting is the whole process's, so the last thread to leave restores it."""
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()


@cache
def _libraries() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  only a loaded library is found, and Numba loads this anyway

    return ThreadpoolController()
