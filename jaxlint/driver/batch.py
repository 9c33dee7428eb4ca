"""Check many files, from the cache where it is current and in workers where that pays."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from jaxlint.diagnostic import Diagnostic, Position
from jaxlint.driver import memory
from jaxlint.driver.cache import Cache
from jaxlint.driver.results import Finding, Outcome, failure, most_specific
from jaxlint.project.files import find_files
from jaxlint.project.store import Basis
from jaxlint.settings import Settings, SettingsFinder

Task = tuple[Path, Settings]
# A worker must have this many files to earn its start.
CHUNK = 8
PER_THREAD = 16  # Files between two reports of progress, each of which takes a new thread.
MAX_JOBS = 60  # Windows cannot wait for many more at once.
DIED = "a worker process died twice on this file, perhaps for lack of memory; it was not analysed"


def check_files(
    files: Sequence[Path],
    finder: SettingsFinder,
    *,
    jobs: int = 1,
    use_cache: bool = False,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Diagnostic]:
    check = partial(_outcomes, finder=finder, jobs=jobs, use_cache=use_cache)
    outcomes = check(files, progress=progress)
    findings = [finding for outcome in outcomes for finding in outcome.findings]
    if any(outcome.idle for outcome in outcomes):
        findings += _unused_suppressions(outcomes, files, finder, check)
    return most_specific(findings)


def _unused_suppressions(
    outcomes: list[Outcome],
    files: Sequence[Path],
    finder: SettingsFinder,
    check: Callable[[list[Path]], list[Outcome]],
) -> list[Finding]:
    """A comment may serve any file of its project, whether or not that file was named."""
    from jaxlint.driver.silencing import never_used
    from jaxlint.project.importers import possible_importers

    idle = [item for outcome in outcomes for item in outcome.idle]
    used = {use for outcome in outcomes for use in outcome.used}
    targets = {finding.checked for finding in never_used(idle, used)}
    roots = {finder.for_folder(path.parent).root for path in targets}
    project = find_files(sorted(roots), finder, force_exclude=False)
    if not set(project) <= set(files):
        others = set(possible_importers(targets, project)) - set(files)
        used.update(use for outcome in check(sorted(others)) for use in outcome.used)
    return never_used(idle, used)


def _outcomes(
    files: Iterable[Path],
    finder: SettingsFinder,
    jobs: int,
    use_cache: bool,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    tasks: list[Task] = []
    cache = Cache()
    for path in files:
        settings = finder.for_folder(path.parent)
        if remembered := use_cache and cache.recall(path, settings):
            outcomes.append(remembered)
        else:
            tasks.append((path, settings))
    progress(len(outcomes))
    try:
        with closing(_analyse(tasks, jobs, use_cache)) as results:
            for (path, settings), outcome in results:
                if use_cache:
                    cache.record(path, settings, outcome)
                outcomes.append(outcome._replace(basis=Basis()))
                progress(1)
    finally:
        cache.save()  # What was done before an interrupt is kept.
    return outcomes


def _analyse(
    tasks: list[Task], jobs: int, use_cache: bool
) -> Generator[tuple[Task, Outcome], None, None]:
    if not tasks:
        return  # A run that the cache answers needs no engine.
    work, left = _Work(use_cache), dict.fromkeys(tasks)
    if (jobs := min(jobs, len(tasks) // CHUNK, MAX_JOBS)) > 1:
        from jaxlint.driver import pool

        answers = pool.run(work.here, tasks, jobs, prepare=memory.take_over)
        # Where the system gives no more processes, this one does the rest.
        with suppress(OSError), closing(answers):
            for task, outcome in answers:
                del left[task]
                died = [failure("JAX002", DIED, task[0], Position(1, 1))]
                yield task, outcome or Outcome(died, Basis())
    rest = work.along_imports(left)
    while results := work.several(islice(rest, PER_THREAD)):
        yield from results


class _Work:
    """Checks files with one `Checker`, and keeps of each outcome what a batch needs."""

    def __init__(self, keep_basis: bool) -> None:
        from jaxlint.driver.checker import Checker

        memory.before_batch()
        self._checker = Checker()
        self._keep_basis = keep_basis

    def here(self, task: Task) -> Outcome:
        path, settings = task
        outcome = self._checker.check(path, settings)
        if path.suffix != ".py" or settings.is_test(path):  # Nothing is likely to import it.
            self._checker.release(path)
        memory.after_file()
        return outcome._replace(
            findings=[finding._replace(route=()) for finding in outcome.findings],
            basis=outcome.basis.flattened() if self._keep_basis else Basis(),
        )

    def along_imports(self, tasks: Iterable[Task]) -> Iterator[Task]:
        """Each task, followed by those that its check has parsed, while their trees are fresh."""
        waiting = {task[0]: task for task in tasks}
        pending = list(reversed(waiting))
        while pending:
            if task := waiting.pop(pending.pop(), None):
                yield task
                pending += self._checker.newly_read()

    def several(self, tasks: Iterable[Task]) -> list[tuple[Task, Outcome]]:
        from jaxlint.driver.stack import on_deep_stack

        return on_deep_stack(lambda: [(task, self.here(task)) for task in tasks])


def collect_garbage_rarely() -> None:
    """For a process that does nothing but check files."""
    memory.take_over()


def available_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
