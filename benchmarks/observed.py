"""Measure `jaxlint run`: the share of reported faults that it confirms, and what it costs."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

CONFORMANCE = Path(__file__).parents[1] / "tests" / "conformance"
sys.path.insert(0, str(CONFORMANCE))

from score import Case, find_cases, lay_out  # noqa: E402

JAXLINT = [sys.executable, "-m", "jaxlint"]
STEPS = 2000
LOOP = f"""
import time
import jax
import jax.numpy as jnp

@jax.jit
def step(w, key):
    key, subkey = jax.random.split(key)
    return jnp.tanh(w @ w) + jax.random.normal(subkey, w.shape), key

w, key = step(jnp.eye(64), jax.random.key(0))
start = time.perf_counter()
for _ in range({STEPS}):
    w, key = step(w, key)
w.block_until_ready()
print(time.perf_counter() - start)
"""


def observe(platform: str, path: Path) -> Case:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        case = lay_out(path, folder)
        with open(folder / "main.py", "a", encoding="utf-8") as program:
            program.write("\nmain()\n")
        options = ["--platform", platform, "--devices", "8"]
        options += ["--output-format", "json", "--output-file", "report.json"]
        subprocess.run([*JAXLINT, "run", *options, "main.py"], cwd=folder, capture_output=True)
        for found in json.loads((folder / "report.json").read_text(encoding="utf-8")):
            file = Path(found["filename"]).relative_to(folder).as_posix()
            case.findings.append({**found, "file": file})
    return case


def is_static(finding: dict) -> bool:
    return "the run had already spent" not in finding["message"]


def score(paths: list[Path], platform: str) -> None:
    reported = confirmed = cleared = alarms = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case in pool.map(partial(observe, platform), find_cases(paths)):
            for found in case.false_alarms():
                alarms += found["verdict"] == "confirmed"
                print(f"{case.path.name}: unmarked {found['code']}: {found['evidence']}")
            for mark in (mark for mark in case.marks if mark.expected):
                hits = list(filter(is_static, case.hits(mark)))
                verdicts = {hit["verdict"] for hit in hits}
                reported += bool(hits)
                confirmed += "confirmed" in verdicts
                cleared += verdicts == {"not-reproduced"}
                if hits and "confirmed" not in verdicts:
                    print(f"{case.path.name}: {hits[0]['verdict']}: {hits[0]['evidence']}")
    print(
        f"confirmed {confirmed}/{reported} reported faults, wrongly cleared {cleared}, "
        f"confirmed on unmarked statements {alarms}"
    )


def overhead() -> None:
    commands = {
        "python": [sys.executable],
        "jaxlint run": [*JAXLINT, "run"],
        "jaxlint run --ignore JAX2": [*JAXLINT, "run", "--ignore", "JAX2"],
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "loop.py").write_text(LOOP, encoding="utf-8")
        for name, command in commands.items():
            loops, others = [], []
            for _ in range(3):
                start = time.perf_counter()
                output = subprocess.check_output(
                    [*command, "loop.py"], cwd=folder, stderr=subprocess.DEVNULL
                )
                loops.append(float(output))
                others.append(time.perf_counter() - start - loops[-1])
            step, rest = statistics.median(loops) / STEPS * 1e3, statistics.median(others)
            print(f"{name}: {step:.2f} ms a step, {rest:.1f} s outside the loop")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    default = [CONFORMANCE / "cases"]
    parser.add_argument("paths", nargs="*", type=Path, default=default, help="cases to run")
    parser.add_argument("--overhead", action="store_true", help="time a loop instead")
    parser.add_argument("--platform", default="cpu", help="the backend that runs the cases")
    arguments = parser.parse_args()
    overhead() if arguments.overhead else score(arguments.paths, arguments.platform)
