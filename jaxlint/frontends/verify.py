"""`jaxlint verify`."""

import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver import batch
from jaxlint.driver.routes import routed_findings
from jaxlint.frontends import check
from jaxlint.frontends.terminal import progress_bar
from jaxlint.project.files import find_files
from jaxlint.project.imports import search_roots
from jaxlint.runtime import findings, launch, workers
from jaxlint.runtime.records import Suspect, Trial
from jaxlint.runtime.rewriting.approach import called_name

SIMULATED_DEVICES = 8
LIBRARIES = {
    "equinox": r"\bequinox\b",
    "flax.linen": r"\blinen\b",
    "flax.nnx": r"\bnnx\b",
    "optax": r"\boptax\b",
}


def run(arguments: Namespace) -> int:
    python = launch.interpreter(arguments.python)
    launch.require_platform(python, arguments.platform)
    finder = check.settings_finder(arguments)
    files = find_files(arguments.paths or ["."], finder, force_exclude=arguments.force_exclude)
    if not files:
        print("jaxlint: warning: no Python files found", file=sys.stderr)
    read = findings.reader()
    calls = tuple(arguments.call or ())
    for call in calls:
        _check_call(call, [read(path).text for path in files])
    origins = routed_findings(files, finder)
    diagnostics = [origin.diagnostic for origin in origins]
    suspects = findings.suspects(diagnostics, read, {o.diagnostic: o.route for o in origins})

    # Another fault of the same project may stand in the way, so its suspects are probed too.
    projects: dict[Path, list[Suspect]] = {}
    for suspect in suspects:
        entry = origins[suspect.number].checked
        projects.setdefault(finder.for_folder(entry.parent).root, []).append(suspect)
    programs: dict[Path, list[Trial]] = {}
    for neighbours in projects.values():
        for suspect in neighbours:
            entry = origins[suspect.number].checked
            roots = tuple(map(str, search_roots(entry, finder.for_folder(entry.parent), {})))
            trial = Trial(suspect.number, tuple(neighbours), str(entry), roots, calls)
            programs.setdefault(entry, []).append(trial)

    text = "\n".join(read(path).text for path in {*programs, *(d.filename for d in diagnostics)})
    setup = workers.Setup(
        python,
        launch.environment(arguments.platform, arguments.devices, SIMULATED_DEVICES),
        arguments.timeout,
        tuple(name for name, pattern in LIBRARIES.items() if re.search(pattern, text)),
    )
    jobs = arguments.jobs or min(batch.available_cores(), 4)
    with progress_bar(len(suspects), f"Verifying {len(suspects)} findings", least=1) as progress:
        outcomes = workers.run_trials(list(programs.values()), setup, jobs, progress)
    judged = findings.judged(diagnostics, outcomes)
    sys.stdout.write(check.render(judged, {}, arguments))
    return int(fails(judged, arguments.fail_on))


def _check_call(call: str, texts: Sequence[str]) -> None:
    try:
        name = called_name(call)
    except (SyntaxError, ValueError) as error:
        raise UsageError(
            f"`--call` takes a call, as in `step(jnp.ones(3))`, not `{call}`"
        ) from error
    if not any(re.search(rf"\b{name}\b", text) for text in texts):
        raise UsageError(f"`--call` names `{name}`, which is in none of the files")


def fails(diagnostics: Sequence[Diagnostic], fail_on: str) -> bool:
    """Code that could not be analysed fails either gate."""
    return any(
        fail_on == "any" or found.verdict == "confirmed" or found.code.startswith("JAX0")
        for found in diagnostics
    )
