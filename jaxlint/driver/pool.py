"""Worker processes, of which any may die without ending the run."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")
AT_A_TIME = 4


class Worker(Generic[T, R]):
    def __init__(
        self, work: Callable[[T], R], prepare: Callable[[], None], siblings: list[Connection]
    ) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        inherited = [self.pipe, *siblings] if multiprocessing.get_start_method() == "fork" else []
        self.process = multiprocessing.Process(
            target=_serve, args=(work, prepare, theirs, inherited), daemon=True
        )
        with theirs:
            self.process.start()

    def stop(self) -> None:
        self.process.kill()  # It writes no files, and tidying its memory would only take time.
        self.process.join()
        self.pipe.close()


def _serve(
    work: Callable[[T], R],
    prepare: Callable[[], None],
    pipe: Connection,
    inherited: list[Connection],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers for all.
    for other in inherited:
        other.close()  # Or this process would not notice that its parent has gone.
    prepare()
    with suppress(EOFError, OSError):
        while True:
            pipe.send([work(task) for task in pipe.recv()])


def run(
    work: Callable[[T], R], tasks: Sequence[T], jobs: int, prepare: Callable[[], None]
) -> Generator[tuple[T, R | None], None, None]:
    """Each task with its result, in any order. None if a worker died of it, twice.

    Neighbouring tasks go to one worker, which first calls `prepare`. Raises `OSError` if a process
    cannot be started.
    """
    # Each seat has a stretch of the tasks, and a worker for as long as that lives.
    stretches = [
        deque(tasks[len(tasks) * n // jobs : len(tasks) * (n + 1) // jobs]) for n in range(jobs)
    ]
    workers: dict[int, Worker[T, R]] = {}
    busy: dict[int, tuple[list[T], bool]] = {}
    suspects: list[T] = []  # A worker died with these in hand. Each gets one more try, alone.
    try:
        while busy or suspects or any(stretches):
            for seat in sorted(set(range(jobs)) - busy.keys()):
                is_retry = bool(suspects)
                if batch := [suspects.pop()] if is_retry else _take(stretches, seat):
                    if seat not in workers:
                        siblings = [other.pipe for other in workers.values()]
                        workers[seat] = Worker(work, prepare, siblings)
                    busy[seat] = batch, is_retry
                    with suppress(OSError):  # Reading its answer shows that it has died.
                        workers[seat].pipe.send(batch)
            ready = wait([workers[seat].pipe for seat in busy])
            for seat in [seat for seat in busy if workers[seat].pipe in ready]:
                batch, is_retry = busy.pop(seat)
                try:
                    results = workers[seat].pipe.recv()
                except (EOFError, OSError):
                    workers.pop(seat).stop()
                    if not is_retry:
                        suspects += batch
                        continue
                    results = [None]
                yield from zip(batch, results, strict=True)
    finally:
        for worker in workers.values():
            worker.stop()


def _take(stretches: list[deque[T]], seat: int) -> list[T]:
    """The next tasks of a seat. One that has run out takes over half of the longest stretch."""
    own = stretches[seat]
    if not own:
        longest = max(stretches, key=len)
        own.extendleft([longest.pop() for _ in range((len(longest) + 1) // 2)])
    return [own.popleft() for _ in range(min(AT_A_TIME, (len(own) + 1) // 2))]
