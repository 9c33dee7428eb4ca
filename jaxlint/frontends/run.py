"""`jaxlint run`."""

import json
import signal
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path

from jaxlint.diagnostic import UsageError
from jaxlint.driver.batch import check_files
from jaxlint.driver.routes import with_imports
from jaxlint.frontends import baseline, check, report
from jaxlint.project.imports import find_in, find_top_level, package_folder, search_roots
from jaxlint.runtime import findings, launch
from jaxlint.runtime.records import Observations, Suspect, inconclusive, load_observations
from jaxlint.settings import SettingsFinder, absolute


def run(arguments: Namespace) -> int:
    words = arguments.module or arguments.program
    words = words[1:] if words[:1] == ["--"] else words
    if not words:
        raise UsageError("name a script, or a module with `-m`")
    python = launch.interpreter(arguments.python)
    launch.require_platform(python, arguments.platform)
    finder = check.settings_finder(arguments)
    entry = _module_file(words[0], finder) if arguments.module else absolute(words[0])
    if not entry.is_file():
        raise UsageError(f"`{words[0]}` is not a file")
    if entry.suffix.lower() == ".ipynb":
        raise UsageError(f"`{words[0]}` is a notebook, which needs a kernel; use `jaxlint verify`")
    report.prepare(arguments)
    known = baseline.load(arguments)
    diagnostics = check_files(with_imports(entry, finder), finder)
    read = findings.reader()
    suspects = findings.suspects(diagnostics, read)
    rules = finder.for_folder(entry.parent).rules
    record_keys = "JAX201" in rules or any(s.code.startswith(("JAX2", "JAX512")) for s in suspects)
    with tempfile.TemporaryDirectory(prefix="jaxlint-") as scratch:
        Path(scratch, "request.json").write_text(json.dumps([suspects, record_keys]))
        kind = "module" if arguments.module else "script"
        status = _wait_for(
            launch.command(python, "program", scratch, kind, *words),
            launch.environment(arguments.platform, arguments.devices),
        )
        seen = _report(Path(scratch, "report.json"), suspects, status)
    judged = findings.observed(diagnostics, seen, finder, read)
    new, notes = baseline.subtract(known, judged, report.reader(), reach=None)
    gate = report.deliver(new, {}, arguments, notes, sys.stderr)
    return (128 - status if status < 0 else status) or gate


def _module_file(name: str, finder: SettingsFinder) -> Path:
    top, *rest = name.split(".")
    here = Path.cwd()
    roots = (here, *search_roots(here / "__main__.py", finder.for_folder(here), {}))
    found = find_top_level(top, roots, {}) if top else None
    for part in rest:
        folder = package_folder(found) if found else None
        found = find_in(folder, part, {}) if folder else None
    if found is None:
        raise UsageError(f"the project has no module `{name}`")
    folder = package_folder(found)
    return folder / "__main__.py" if folder else found


def _wait_for(command: list[str], environment: dict[str, str]) -> int:
    with subprocess.Popen(command, env=environment) as process:
        # The terminal interrupts the program too, and its report is still wanted.
        interrupt = signal.signal(signal.SIGINT, lambda *_: None)
        terminate = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        try:
            return process.wait()
        finally:
            signal.signal(signal.SIGINT, interrupt)
            signal.signal(signal.SIGTERM, terminate)


def _report(file: Path, suspects: list[Suspect], status: int) -> Observations:
    try:
        return load_observations(json.loads(file.read_bytes()))
    except (OSError, ValueError):
        lost = inconclusive(f"the program {launch.ending(status)} before it could report")
        return Observations({suspect.number: lost for suspect in suspects})
