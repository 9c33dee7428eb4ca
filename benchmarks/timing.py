"""Time jaxlint beside other linters on the same files (`corpus.py speed` and `corpus.py peers`)."""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROUNDS = 3
SMALL_FILE = """\
import jax


@jax.jit
def sample(key):
    signal_key, noise_key = jax.random.split(key)
    return jax.random.normal(signal_key, (3,)) + jax.random.normal(noise_key, (3,))
"""
# flake8 has no switch to leave an installed plugin out: it runs even those that are not selected.
FLAKE8_WITHOUT_PLUGINS = """\
from flake8.main.cli import main
from flake8.plugins import finder

installed = finder.find_plugins
own = ("flake8", "pycodestyle", "pyflakes", "mccabe")
finder.find_plugins = lambda *args: [found for found in installed(*args) if found.package in own]
raise SystemExit(main())
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # the peak resident size of the largest process


def cost(argv: list[str], folder: Path) -> Cost:
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(argv, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        # wait4 gives this child's own peak, where getrusage gives the peak of all children so far.
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        stderr = errors.read()
    if process.returncode not in (0, 1) or "Traceback" in stderr or "No module named" in stderr:
        sys.exit(f"{stderr[-2000:]}\n{shlex.join(argv)} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * unit / 1e6)


def jaxlint(command: list[str], jobs: int, *extra: str) -> list[str]:
    return [*command, "check", ".", "--jobs", str(jobs), "--output-format", "json", *extra]


def against_pyflakes(command: list[str], root: Path) -> None:
    cost(jaxlint(command, 1), root)
    cold, warm = [], []
    for _ in range(ROUNDS):
        peer = cost([sys.executable, "-m", "pyflakes", "."], root).cpu
        cold.append(cost(jaxlint(command, 1, "--no-cache"), root).cpu / peer)
        warm.append(cost(jaxlint(command, 1), root).cpu / peer)
    medians = statistics.median(cold), statistics.median(warm)
    print("{:.2f} cold, {:.3f} warm, as a multiple of pyflakes's CPU time".format(*medians))


def medians(runs: dict[str, list[str]], folder: Path, rounds: int) -> dict[str, Cost]:
    """The commands take turns, so that a change in the machine's load falls on them all."""
    taken = [{name: cost(argv, folder) for name, argv in runs.items()} for _ in range(rounds)]
    return {
        name: Cost(*map(statistics.median, zip(*(costs[name] for costs in taken), strict=True)))
        for name in runs
    }


def show(title: str, costs: dict[str, Cost]) -> None:
    print(f"{title}\n{'':26}{'CPU s':>9}{'wall s':>9}{'peak MB':>9}{'CPU/pyflakes':>14}")
    for name, (cpu, wall, megabytes) in costs.items():
        print(f"{name:26}{cpu:9.2f}{wall:9.2f}{megabytes:9.0f}{cpu / costs['pyflakes'].cpu:14.3f}")
    print(flush=True)


def beside_peers(command: list[str], root: Path, largest: Path) -> None:
    # `python -m ruff` would add an interpreter's start to ruff's time.
    ruff = shutil.which("ruff", path=Path(sys.executable).parent) or shutil.which("ruff")
    if ruff is None:
        sys.exit("ruff is not installed")
    # jaxlint is also a flake8 plugin, which would run inside flake8 and be counted as its time.
    flake8 = [sys.executable, "-c", FLAKE8_WITHOUT_PLUGINS, "--isolated", "--jobs", "1", "."]
    cold = {
        "pyflakes": [sys.executable, "-m", "pyflakes", "."],
        "flake8, 1 worker": flake8,
        "ruff, no cache": [ruff, "check", "--isolated", "--no-cache", "."],
        "jaxlint, cold, 1 worker": jaxlint(command, 1, "--no-cache"),
    }
    further = {
        "jaxlint, cold, 2 workers": jaxlint(command, 2, "--no-cache"),
        "jaxlint, warm": jaxlint(command, 1),
    }
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "small.py").write_text(SMALL_FILE)
        show(f"One small file, median of {3 * ROUNDS}", medians(cold, Path(scratch), 3 * ROUNDS))
    show(f"The largest package, {largest.name}, once", medians(cold, largest, 1))
    cost(further["jaxlint, warm"], root)
    costs = medians(cold | further, root, ROUNDS)
    show(f"All packages, median of {ROUNDS}", costs)
    gain = costs["jaxlint, cold, 1 worker"].wall / costs["jaxlint, cold, 2 workers"].wall
    print(f"two workers are {gain:.2f} times as fast as one")
