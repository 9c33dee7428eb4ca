"""`jaxlint check`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver import batch
from jaxlint.driver.baseline import Reach
from jaxlint.driver.cached_fixes import with_cached_fixes
from jaxlint.driver.results import most_specific
from jaxlint.frontends import baseline, fix, report, ruff
from jaxlint.frontends.report import Buffers
from jaxlint.frontends.terminal import progress_bar, warn
from jaxlint.project.files import find_files
from jaxlint.settings import Options, Selection, SettingsFinder, absolute


def settings_finder(arguments: Namespace) -> SettingsFinder:
    selection = Selection(
        None if arguments.select is None else tuple(arguments.select),
        tuple(arguments.extend_select or ()),
        tuple(arguments.ignore or ()),
    )
    return SettingsFinder(Options(selection, arguments.config, arguments.isolated))


def run(arguments: Namespace) -> int:
    batch.collect_garbage_rarely()
    return Command(arguments).run()


class Command:
    """One run. Whatever can be wrong with its options comes to light before the analysis."""

    def __init__(self, arguments: Namespace) -> None:
        if arguments.diff and (arguments.output_file or arguments.write_baseline):
            raise UsageError("`--diff` writes no file, so it has no report or baseline to write")
        report.prepare(arguments)
        self._arguments = arguments
        self._finder = finder = settings_finder(arguments)
        self._known = baseline.load(arguments)
        self._stdin = _standard_input(arguments)
        if self._stdin:
            self._paths = list(self._stdin)
            self._files = [
                path
                for path in self._stdin
                if not (arguments.force_exclude and finder.for_folder(path.parent).excludes(path))
            ]
        else:
            named = arguments.paths or ["."]
            self._paths = list(map(absolute, named))
            self._files = find_files(named, finder, force_exclude=arguments.force_exclude)
            if not self._files:
                warn("no Python files found")
        self._ruff = ruff.prepare(arguments, self._files, self._stdin, finder)

    def run(self) -> int:
        arguments, stdin = self._arguments, self._stdin
        if not fix.is_wanted(arguments):
            return self._report(self._check(self._files, stdin), stdin, sys.stdout)
        if self._ruff and stdin and not arguments.diff:
            # Our fixes come last here, because they write the result.
            fixed = self._ruff.fix(stdin, unsafe=arguments.unsafe_fixes)
            stdin = {path: fixed or content for path, content in stdin.items()}
        status = fix.run(arguments, self._files, stdin, self._new_findings, self._report_unfixed)
        if self._ruff and arguments.diff:
            diff = self._ruff.diff(stdin, unsafe=arguments.unsafe_fixes)
            sys.stdout.buffer.write(diff)
            return status or int(bool(diff))
        return status

    def _new_findings(self, files: Sequence[Path], buffers: Buffers) -> list[Diagnostic]:
        """What a baseline hides is not fixed either."""
        found = self._check(files, buffers)
        if self._arguments.write_baseline:
            return found
        return baseline.subtract(self._known, found, report.reader(buffers), None).diagnostics

    def _report_unfixed(self, found: list[Diagnostic], buffers: Buffers, stream: TextIO) -> int:
        # Ruff comes second, to tidy the imports that our fixes add or leave unused.
        if self._ruff and not self._stdin:
            said = self._ruff.fix({}, unsafe=self._arguments.unsafe_fixes)
            for line in said.decode(errors="replace").splitlines():
                print(f"ruff: {line}", file=sys.stderr)
        if self._ruff or self._known:
            found = self._check(self._files, buffers)
        return self._report(found, buffers, stream)

    def _check(self, files: Sequence[Path], buffers: Buffers) -> list[Diagnostic]:
        if buffers:
            from jaxlint.driver.checker import Checker

            checker = Checker(dict(buffers))
            outcomes = (checker.check(path, self._finder.for_folder(path.parent)) for path in files)
            return most_specific(found for outcome in outcomes for found in outcome.findings)
        jobs = self._arguments.jobs or batch.available_cores()
        use_cache = not self._arguments.no_cache
        with progress_bar(len(files)) as progress:
            return batch.check_files(
                files, self._finder, jobs=jobs, use_cache=use_cache, progress=progress
            )

    def _report(self, found: list[Diagnostic], buffers: Buffers, stream: TextIO) -> int:
        arguments, read = self._arguments, report.reader(buffers)
        if self._ruff:
            found = [*found, *self._ruff.check(buffers)]
            found.sort(key=lambda item: (item.filename, item.cell or 0, item.location, item.code))
        reach = Reach(self._paths, self._finder, arguments.ruff)
        if arguments.write_baseline:
            found, notes = baseline.write(self._known, found, read, reach, self._files, arguments)
        else:
            found, notes = baseline.subtract(self._known, found, read, reach)
        if arguments.output_format == "full" and not (arguments.fix or arguments.statistics):
            notes += filter(None, [fix.hint(found), ruff.hint(found)])
        if arguments.output_format in ("json", "sarif") and not (
            buffers or arguments.no_cache or arguments.statistics
        ):
            found = with_cached_fixes(found, self._finder)
        return report.deliver(found, buffers, arguments, notes, stream)


def _standard_input(arguments: Namespace) -> dict[Path, bytes]:
    """Its content, by the file that it stands for; nothing if paths are checked."""
    if "-" not in arguments.paths and not arguments.stdin_filename:
        return {}
    if arguments.paths not in ([], ["-"]):
        raise UsageError("standard input cannot be checked together with other paths")
    if arguments.write_baseline:
        raise UsageError("`--write-baseline` takes files, not standard input")
    if sys.stdin is None:
        raise UsageError("standard input is closed")
    return {absolute(arguments.stdin_filename or "-"): sys.stdin.buffer.read()}
