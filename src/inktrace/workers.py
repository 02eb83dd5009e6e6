"""Where batches of work run."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar

from inktrace.blas import serial_blas
from inktrace.errors import needs_extra

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

_POOL = "inktrace batches"


class Workers(Protocol):
    def map(self, work: Callable[[S, T], R], shared: S, batches: Iterable[T]) -> Iterator[R]:
        """`work(shared, batch)` for each batch, in order. Only a few batches are held at once."""


class Threads:
    """This machine's cores."""

    def map(self, work: Callable[[S, T], R], shared: S, batches: Iterable[T]) -> Iterator[R]:
        if threading.current_thread().name.startswith(_POOL):  # the cores are taken already
            yield from InTurn().map(work, shared, batches)
            return
        cores = os.cpu_count() or 1
        running: deque[Future[R]] = deque()
        with serial_blas(), ThreadPoolExecutor(cores, _POOL) as pool:
            for batch in batches:
                running.append(pool.submit(work, shared, batch))
                if len(running) > 2 * cores:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()


class InTurn:
    """This thread alone, for work that already spreads itself over the cores."""

    def map(self, work: Callable[[S, T], R], shared: S, batches: Iterable[T]) -> Iterator[R]:
        return (work(shared, batch) for batch in batches)


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Map on threads. Unlike `numba.prange`, this is safe under a caller's own threads."""
    batches = list(items)
    workers = Threads() if len(batches) > 1 else InTurn()
    return list(workers.map(lambda _, item: work(item), None, batches))


@contextmanager
def workers_at(scheduler: str | None, otherwise: Workers) -> Iterator[Workers]:
    """The Dask cluster that the user named. No setting or default ever chooses one."""
    if scheduler is None:
        yield otherwise
        return
    with needs_extra("dask", "--scheduler"):
        from inktrace.dask_workers import connected
    with connected(scheduler) as workers:
        yield workers
