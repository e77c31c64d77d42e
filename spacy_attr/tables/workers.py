"""Annotate batches in several processes, in order, with only a few in flight."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

import pyarrow as pa

from .annotator import Annotator, NewColumns

_T = TypeVar("_T")


def annotate_in_order(
    annotator: Annotator, jobs: Iterable[tuple[_T, pa.RecordBatch]], workers: int
) -> Generator[tuple[_T, NewColumns], None, None]:
    """Each job's annotations, beside its first part, which stays in this process."""
    if workers == 1:
        for kept, texts in jobs:
            yield kept, annotator.annotate(texts)
        return
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    pending: deque[tuple[_T, Any]] = deque()
    try:
        for kept, texts in jobs:
            pending.append((kept, pool.submit(annotator.annotate, texts)))
            if len(pending) > 2 * workers:
                first, future = pending.popleft()
                yield first, future.result()
        for kept, future in pending:
            yield kept, future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """The parent handles an interrupt, and a worker does not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
