"""The command's side of `verify`: hand trials to workers, and survive whatever they do."""

import json
import queue
import subprocess
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from jaxlint.runtime import launch
from jaxlint.runtime.records import Outcome, Trial, inconclusive, load_observations, merged

# Importing JAX is not the program's time, and is slow from a cold disk.
START_SECONDS = 120.0


class Setup(NamedTuple):
    python: str
    environment: dict[str, str]
    timeout: float
    libraries: tuple[str, ...] = ()  # Imported once, ahead of the programs that use them.


class WorkerError(Exception):
    pass


class Worker:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._process: subprocess.Popen[str] | None = None
        self._broken = ""  # Why it cannot start, which trying again would not change.

    def _start(self) -> subprocess.Popen[str]:
        setup = self._setup
        try:
            process = self._process = subprocess.Popen(
                launch.command(setup.python, "server", str(setup.timeout), *setup.libraries),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=setup.environment,
                encoding="utf-8",
                errors="replace",
            )
            problem = self._answer(process, START_SECONDS)
        except (OSError, WorkerError) as error:
            problem = str(error)
        if problem:
            self._broken = (
                f"{setup.python} cannot run the checker ({problem}); it needs Python 3.11 and "
                "jax 0.10 or newer: install the extra `runtime`, or name another with `--python`"
            )
            raise WorkerError(self._broken)
        return process

    def _answer(self, process: subprocess.Popen[str], limit: float) -> Any:
        assert process.stdout
        timer = threading.Timer(limit, process.kill)
        timer.start()
        try:
            for line in process.stdout:
                with suppress(ValueError):  # The interpreter's start-up files may print.
                    return json.loads(line)
        finally:
            timer.cancel()
        raise WorkerError(f"the worker {launch.ending(process.wait())}")

    def run(self, trial: Trial) -> dict[int, Outcome]:
        try:
            result = self._exchange(trial)
        except (WorkerError, OSError) as error:
            return {trial.target: inconclusive(str(error))}
        outcomes = load_observations(result["observations"]).outcomes
        if result["retry"]:
            return merged([outcomes, self.run(trial._replace(**result["retry"]))])
        return outcomes

    def _exchange(self, trial: Trial) -> Any:
        if self._broken:
            raise WorkerError(self._broken)
        process = self._process if self._process and self._process.poll() is None else self._start()
        assert process.stdin
        with tempfile.TemporaryDirectory(prefix="jaxlint-", ignore_cleanup_errors=True) as scratch:
            Path(scratch, "trial.json").write_text(json.dumps(trial), encoding="utf-8")
            print(json.dumps(scratch), file=process.stdin, flush=True)
            status = self._answer(process, self._setup.timeout + START_SECONDS)
            with suppress(OSError, ValueError):
                return json.loads(Path(scratch, "result.json").read_bytes())
        if status is None:
            raise WorkerError(
                f"the program was stopped after {self._setup.timeout:g} s; "
                "raise `--timeout`, or give arguments with `--call`"
            )
        raise WorkerError(f"the program's process {launch.ending(status)}; try `jaxlint run`")

    def close(self) -> None:
        self._broken = "interrupted"
        if process := self._process:
            process.terminate()
            assert process.stdin and process.stdout
            # A signal that comes just before the worker blocks on a read does not wake it.
            with suppress(OSError):
                process.stdin.close()
            process.wait()
            process.stdout.close()


def run_trials(
    programs: Sequence[Sequence[Trial]], setup: Setup, jobs: int, progress: Callable[[int], None]
) -> dict[int, Outcome]:
    """One program's trials run in order, so that the result does not depend on `jobs`."""
    workers = [Worker(setup) for _ in range(max(min(jobs, len(programs)), 1))]
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run_program(trials: Sequence[Trial]) -> dict[int, Outcome]:
        worker, outcomes = idle.get(), dict[int, Outcome]()
        try:
            for trial in trials:
                if trial.target not in outcomes:  # Else it was confirmed on the way to another.
                    outcomes = merged([outcomes, worker.run(trial)])
                progress(1)
        finally:
            idle.put(worker)
        return outcomes

    pool = ThreadPoolExecutor(len(workers))
    try:
        return merged(pool.map(run_program, programs))
    finally:
        for worker in workers:
            worker.close()
        pool.shutdown(cancel_futures=True)
