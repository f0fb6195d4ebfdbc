"""Sharing work among processes of this machine."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from threadpoolctl import threadpool_limits

from ..core.errors import VmweError
from .annotator import Task, as_text
from .loading import PipelineChoice
from .resident import annotate
from .settings import Settings
from .sources import Batch

#: Gives a task's result for each batch, in order.
Runner = Callable[[Iterable[Batch], Settings], Iterator[Any]]

_choice_of_worker = PipelineChoice()


def run_here(
    choice: PipelineChoice, batches: Iterable[Batch], settings: Settings, task: Task = as_text
) -> Iterator[Any]:
    return (annotate(choice, batch, settings, task) for batch in batches)


@contextmanager
def runner(choice: PipelineChoice, n_process: int = 1, task: Task = as_text) -> Iterator[Runner]:
    """Yield a runner whose pipeline is known to load."""
    if n_process == 1:
        annotate(choice, [], Settings())
        yield partial(run_here, choice, task=task)
        return
    pool = ProcessPoolExecutor(n_process, initializer=_start_worker, initargs=(choice,))
    try:
        for loading in [pool.submit(_load) for _ in range(n_process)]:
            loading.result()
        yield partial(_run_in_pool, pool, 2 * n_process, task)
    except BrokenProcessPool:
        raise VmweError("A worker process was killed, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _run_in_pool(
    pool: ProcessPoolExecutor, ahead: int, task: Task, batches: Iterable[Batch], settings: Settings
) -> Iterator[Any]:
    # Executor.map would read the whole input first.
    pending: deque[Future[Any]] = deque()
    for batch in batches:
        pending.append(pool.submit(_work, batch, settings, task))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _start_worker(choice: PipelineChoice) -> None:
    global _choice_of_worker
    _choice_of_worker = choice
    # Ctrl-C reaches the whole group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _load() -> None:
    annotate(_choice_of_worker, [], Settings())
    # Each worker gets one core. The limit binds only the libraries that are loaded by now.
    threadpool_limits(1)


def _work(batch: Batch, settings: Settings, task: Task) -> Any:
    _load()
    return annotate(_choice_of_worker, batch, settings, task)
