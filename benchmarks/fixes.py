"""Apply every fix to copies of other programs, and see what that does to them.

corpus       the packages in packages.tsv: each file must still parse, and gain no undefined name
conformance  the faulty programs in tests/conformance: the same, and each fixed one is run
"""

import argparse
import ast
import json
import multiprocessing
import os
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

from corpus import table, unpack
from pyflakes import checker, messages

HERE = Path(__file__).parent
CONFORMANCE = HERE.parent / "tests" / "conformance"
sys.path.insert(0, str(CONFORMANCE))

from prove import PRELOADED, SECONDS, find_cases  # noqa: E402

UNDEFINED = (messages.UndefinedName, messages.UndefinedLocal)
PROOF = "# --- proof ---"
OUTCOMES = {
    10: "the fault is gone",
    11: "the proof still passes",
    12: "raises",
    13: "lacks a library",
}


def lint(command: list[str], folder: Path, *extra: str) -> list[dict[str, Any]]:
    """With the cache, which lies in the copy."""
    argv = [*command, "check", ".", "--output-format", "json", *extra]
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1) or "was not fixed" in done.stderr:
        sys.exit(f"{done.stderr[-2000:]}\nexit {done.returncode} on {folder.name}")
    return json.loads(done.stdout)


def undefined_names(content: bytes) -> set[str] | None:
    """None if this Python cannot parse it."""
    try:
        found = checker.Checker(ast.parse(content)).messages
    except SyntaxError:
        return None
    return {item.message_args[0] for item in found if isinstance(item, UNDEFINED)}


def fix(command: list[str], folder: Path) -> tuple[list[Path], Counter[str]]:
    """Fix the folder twice. Returns the files that changed, and counts with the faults."""
    before = {path: path.read_bytes() for path in folder.rglob("*.py")}
    found = [item for item in lint(command, folder) if not item["code"].startswith("JAX0")]
    counts = Counter(item["fix"]["applicability"] for item in found if item["fix"])
    counts["findings"] = len(found)
    if counts["safe"] + counts["unsafe"]:
        lint(command, folder, "--fix", "--unsafe-fixes")
    after = {path: path.read_bytes() for path in before}
    changed = [path for path in before if after[path] != before[path]]
    if changed:
        lint(command, folder, "--fix", "--unsafe-fixes")
    for path in changed:
        old, new = undefined_names(before[path]), undefined_names(after[path])
        faults = {
            "no longer parse": old is not None and new is None,
            "gain an undefined name": bool(old is not None and new and new - old),
            "change again": path.read_bytes() != after[path],
        }
        counts.update(changed=1, unjudged=old is None, **faults)
        for fault in filter(faults.get, faults):
            print(f"{path.relative_to(folder)}: {fault}")
    return changed, counts


def summarise(counts: Counter[str]) -> bool:
    faults = ("no longer parse", "gain an undefined name", "change again")
    print("{findings} findings: {safe} have a safe fix, {unsafe} an unsafe one".format_map(counts))
    print(f"{counts['changed']} files changed:", ", ".join(f"{counts[f]} {f}" for f in faults))
    if counts["unjudged"]:
        print(f"{counts['unjudged']} of them need a newer Python to be judged")
    return bool(counts["changed"]) and not any(counts[fault] for fault in faults)


def corpus(command: list[str], scratch: Path, show: bool) -> bool:
    total: Counter[str] = Counter()
    for package in table(HERE / "packages.tsv"):
        original = unpack(package["requirement"])
        copy = shutil.copytree(original, scratch / original.name)
        changed, counts = fix(command, copy)
        total.update(counts)
        for path in changed if show else ():
            subprocess.run(["diff", "-u", original / path.relative_to(copy), path], check=False)
        shutil.rmtree(copy)
    return summarise(total)


def run(script: Path, proof: str) -> None:
    """Run a fixed program with the proof of its fault, which should now fail by an assertion."""
    import pytest

    rows = script.read_text(encoding="utf-8").count("\n")
    with script.open("a", encoding="utf-8") as file:
        file.write(proof)
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(script.parent))
    try:
        with open(os.devnull, "w") as sys.stdout:
            runpy.run_path(str(script), run_name="__main__")
    except (Exception, pytest.fail.Exception) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename.startswith(str(script.parent))]
        in_proof = own[-1].filename == str(script) and (own[-1].lineno or 0) > rows
        if in_proof and isinstance(error, AssertionError | pytest.fail.Exception):
            os._exit(10)
        if isinstance(error, ModuleNotFoundError):
            os._exit(13)
        print(f"{script.parent.name}: {error!r:.200}", file=sys.stderr, flush=True)
        os._exit(12)
    os._exit(11)


def conformance(command: list[str], scratch: Path, show: bool) -> bool:
    from score import lay_out

    cases = [case for case in find_cases([CONFORMANCE]) if case.stem.endswith("_bad")]
    folders = {scratch / f"{n}-{case.stem}": case for n, case in enumerate(cases)}
    for folder, case in folders.items():
        lay_out(case, folder)
    changed, counts = fix(command, scratch)
    os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_force_host_platform_device_count=8")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    outcomes: Counter[str] = Counter()
    for folder in sorted({scratch / path.relative_to(scratch).parts[0] for path in changed}):
        case = folders[folder]
        source = (case / "main.py" if case.is_dir() else case).read_text(encoding="utf-8")
        child = context.Process(target=run, args=[folder / "main.py", source.partition(PROOF)[2]])
        child.start()
        child.join(SECONDS)
        child.kill()
        outcome = OUTCOMES.get(child.exitcode or 0, "does not end")
        outcomes[outcome] += 1
        if show or outcome != OUTCOMES[10]:
            print(f"{case.relative_to(CONFORMANCE)}: {outcome}", flush=True)
    print(f"{outcomes.total()} of {len(cases)} programs changed:", json.dumps(outcomes))
    return summarise(counts)


def main() -> int:
    measures = {measure.__name__: measure for measure in (corpus, conformance)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--command", default="jaxlint", help="the linter's executable")
    parser.add_argument("--show", action="store_true", help="list each change")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        return int(
            not measures[options.measure](shlex.split(options.command), folder, options.show)
        )


if __name__ == "__main__":
    sys.exit(main())
