"""Check many files, from the cache where it is current and in workers where that pays."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from jaxlint.diagnostic import Diagnostic, Position
from jaxlint.driver import cache as disk
from jaxlint.driver.results import Finding, failure, most_specific
from jaxlint.settings import Settings, SettingsFinder

if TYPE_CHECKING:
    from jaxlint.driver.checker import Checker

Task = tuple[Path, Settings]
# Neighbouring files import the same modules, so a worker gets them together.
CHUNK = 24


def check_files(
    files: Sequence[Path],
    finder: SettingsFinder,
    *,
    jobs: int = 1,
    use_cache: bool = False,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Diagnostic]:
    findings: list[Finding] = []
    tasks: list[Task] = []
    known = disk.Cache()
    for path in files:
        settings = finder.for_folder(path.parent)
        remembered = known.load(path, settings) if use_cache else None
        if remembered is None:
            tasks.append((path, settings))
        else:
            findings += remembered
    progress(len(files) - len(tasks))
    chunks = [tasks[start : start + CHUNK] for start in range(0, len(tasks), CHUNK)]
    in_workers = jobs > 1 and len(chunks) > 1
    results = _in_workers(chunks, jobs, use_cache) if in_workers else _here(chunks, use_cache)
    for chunk, found in zip(chunks, results, strict=True):
        findings += found
        progress(len(chunk))
    return most_specific(findings)


def _new_checker() -> "Checker":
    from jaxlint.driver.checker import Checker  # A run that the cache answers needs no engine.

    return Checker()


def _check(checker: "Checker", chunk: list[Task], use_cache: bool) -> list[Finding]:
    findings = []
    for path, settings in chunk:
        outcome = checker.check(path, settings)
        findings += outcome.findings
        if use_cache:
            disk.save(path, settings, *outcome)
    return findings


def _here(chunks: list[list[Task]], use_cache: bool) -> Iterator[list[Finding]]:
    if chunks:
        checker = _new_checker()
        for chunk in chunks:
            yield _check(checker, chunk, use_cache)


def _in_workers(chunks: list[list[Task]], jobs: int, use_cache: bool) -> Iterator[list[Finding]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(min(jobs, len(chunks)), initializer=_start_worker)
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        yield from _here(chunks, use_cache)
        return
    try:
        futures = [pool.submit(_work, chunk, use_cache) for chunk in chunks]
        for chunk, future in zip(chunks, futures, strict=True):
            try:
                yield future.result()
            except BrokenExecutor:
                message = "a worker process died, so this file was not analysed; try `--jobs 1`"
                yield [failure("JAX002", message, path, Position(1, 1)) for path, _ in chunk]
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    collect_garbage_rarely()


def collect_garbage_rarely() -> None:
    """Scanning the syntax trees again and again would double the cost of parsing them."""
    gc.set_threshold(200_000, 10, 20)


_worker_checker = cache(_new_checker)


def _work(chunk: list[Task], use_cache: bool) -> list[Finding]:
    return _check(_worker_checker(), chunk, use_cache)


def available_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
