"""The findings of the open files, and which of them a change has outdated.

One thread alone may use a session, as the checker keeps state.
"""

from pathlib import Path
from typing import NamedTuple

from jaxlint.diagnostic import Position, UsageError
from jaxlint.driver.checker import Checker
from jaxlint.driver.results import Finding, failure
from jaxlint.frontends.server.documents import Snapshot
from jaxlint.frontends.server.marks import Mark, marks_in
from jaxlint.settings import Options, SettingsFinder


class Result(NamedTuple):
    findings: list[Finding]


class Session:
    def __init__(self) -> None:
        self._buffers: dict[Path, bytes | str] = {}
        self._results: dict[Path, Result] = {}

    def follow(self, snapshot: Snapshot) -> None:
        self._buffers = snapshot.buffers()
        checker, finder = (
            Checker(self._buffers),
            SettingsFinder(Options(snapshot.options.selection)),
        )
        self._results = {}
        for path in self._buffers:
            try:
                settings = finder.for_folder(path.parent)
                found = [] if settings.excludes(path) else checker.check(path, settings).findings
            except UsageError as error:
                found = [failure("JAX002", str(error), path, Position(1, 1))]
            self._results[path] = Result(found)

    def check_next(self) -> bool:
        return False

    def settled(self) -> list[Path]:
        return list(self._results)

    def marks(self, path: Path) -> list[Mark]:
        return marks_in(path, (f for result in self._results.values() for f in result.findings))
