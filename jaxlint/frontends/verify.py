"""`jaxlint verify`."""

import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from jaxlint.diagnostic import UsageError
from jaxlint.driver import batch
from jaxlint.driver.baseline import Reach
from jaxlint.driver.results import UNUSED
from jaxlint.driver.routes import routed_findings
from jaxlint.frontends import baseline, check, report
from jaxlint.frontends.terminal import progress_bar, warn
from jaxlint.project.files import find_files
from jaxlint.project.imports import search_roots
from jaxlint.runtime import findings, launch, workers
from jaxlint.runtime.records import Suspect, Trial
from jaxlint.runtime.rewriting.approach import called_name
from jaxlint.settings import absolute

SIMULATED_DEVICES = 8
LIBRARIES = {
    "equinox": r"\bequinox\b",
    "flax.linen": r"\blinen\b",
    "flax.nnx": r"\bnnx\b",
    "optax": r"\boptax\b",
}


def run(arguments: Namespace) -> int:
    report.prepare(arguments)
    known = baseline.load(arguments)
    for unused in [entry for entry in known if entry.code == UNUSED]:
        del known[unused]  # They are not looked for here, so they must not pass for mended.
    python = launch.interpreter(arguments.python)
    launch.require_platform(python, arguments.platform)
    finder = check.settings_finder(arguments)
    paths = arguments.paths or ["."]
    files = find_files(paths, finder, force_exclude=arguments.force_exclude)
    if not files:
        warn("no Python files found")
    read = findings.reader()
    calls = tuple(arguments.call or ())
    for call in calls:
        _check_call(call, [read(path).text for path in files])
    origins = routed_findings(files, finder)
    diagnostics = [origin.diagnostic for origin in origins]
    suspects = findings.suspects(diagnostics, read, {o.diagnostic: o.route for o in origins})
    reach = Reach(list(map(absolute, paths)), finder, with_ruff=False)
    new, notes = baseline.subtract(known, diagnostics, report.reader(), reach)
    wanted = set(new)

    # Another fault of the same project may stand in the way, so its suspects are probed too.
    projects: dict[Path, list[Suspect]] = {}
    for suspect in suspects:
        entry = origins[suspect.number].checked
        projects.setdefault(finder.for_folder(entry.parent).root, []).append(suspect)
    programs: dict[Path, list[Trial]] = {}
    for neighbours in projects.values():
        for suspect in neighbours:
            if diagnostics[suspect.number] not in wanted:
                continue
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
    count = sum(map(len, programs.values()))
    with progress_bar(count, f"Verifying {count} findings", least=1) as progress:
        outcomes = workers.run_trials(list(programs.values()), setup, jobs, progress)
    for number, outcome in outcomes.items():
        outcomes[number] = findings.in_cells(outcome, read(origins[number].checked))
    judged = zip(diagnostics, findings.judged(diagnostics, outcomes), strict=True)
    reported = [with_verdict for found, with_verdict in judged if found in wanted]
    return report.deliver(reported, {}, arguments, notes)


def _check_call(call: str, texts: Sequence[str]) -> None:
    try:
        name = called_name(call)
    except (SyntaxError, ValueError) as error:
        raise UsageError(
            f"`--call` takes a call, as in `step(jnp.ones(3))`, not `{call}`"
        ) from error
    if not any(re.search(rf"\b{name}\b", text) for text in texts):
        raise UsageError(f"`--call` names `{name}`, which is in none of the files")
