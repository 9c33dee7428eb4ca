"""The example project: the faulty twin's findings, and that the mended one is clean and learns."""

import os
import re
import subprocess
import sys
from pathlib import Path

import jaxlint

EXAMPLES = Path(__file__).parent.parent / "examples"
FAULTS = [
    ("data.py", "JAX104"),
    ("data.py", "JAX401"),
    ("layout.py", "JAX506"),
    ("losses.py", "JAX308"),
    ("model.py", "JAX207"),
    ("model.py", "JAX301"),
    ("train.py", "JAX202"),
]


def findings(twin):
    return sorted((item.filename.name, item.code) for item in jaxlint.check_paths(EXAMPLES / twin))


def test_the_faulty_twin_gives_exactly_its_planted_faults():
    assert findings("faulty") == FAULTS


def test_a_transform_that_was_seen_explains_a_fault_in_a_layer():
    (branch,) = jaxlint.check_paths(EXAMPLES / "faulty", select=["JAX301"])
    assert [place.filename.name for place in branch.related] == ["losses.py"]


def test_the_readme_lists_the_faults():
    text = (EXAMPLES / "README.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| `(\S+)` \| \[(JAX\d+)\]", text, re.M)) == FAULTS


def test_the_mended_twin_is_clean():
    assert findings("mended") == []


def test_the_mended_twin_learns_on_eight_devices():
    run = subprocess.run(
        [sys.executable, "-B", EXAMPLES / "mended" / "train.py"],
        env={**os.environ, "JAX_PLATFORMS": "cpu", "JAX_NUM_CPU_DEVICES": "8"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stderr
    first, *_, last = map(float, re.findall(r"loss (\S+)", run.stdout))
    assert last < first / 10
