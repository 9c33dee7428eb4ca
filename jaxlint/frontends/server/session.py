"""The findings of the open files, and which of them a change has outdated.

One thread alone may use a session, as the checker keeps state.
"""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from jaxlint.diagnostic import Diagnostic, Position, UsageError
from jaxlint.driver.checker import Checker
from jaxlint.driver.results import Finding, failure
from jaxlint.frontends.server.disk import Disk
from jaxlint.frontends.server.documents import Document, Snapshot
from jaxlint.frontends.server.marks import Mark, marks_in
from jaxlint.project.store import Basis
from jaxlint.settings import Options, Selection, Settings, SettingsFinder

# Going to a definition opens these, and their faults are not the user's to mend.
INSTALLED = frozenset({"site-packages", "dist-packages"})


@dataclass
class OpenFile:
    document: Document
    settings: Settings | str  # Or what is wrong with them.
    findings: list[Finding] = field(default_factory=list)
    basis: Basis = field(default_factory=Basis)
    is_current: bool = False

    @property
    def active_settings(self) -> Settings | None:
        """None for a file that is not to be checked."""
        path, settings = self.document.path, self.settings
        if isinstance(settings, str) or settings.excludes(path) or INSTALLED & {*path.parts}:
            return None
        return settings

    @property
    def marked(self) -> set[Path]:
        """The files whose marks this one has a say in."""
        return {self.document.path, *(finding.diagnostic.filename for finding in self.findings)}

    def reads(self, path: Path) -> bool:
        return path == self.document.path or os.fspath(path) in self.basis.digests


class Session:
    def __init__(self) -> None:
        self._checker = Checker()
        self._disk = Disk()
        self._selection = Selection()
        self._touched: set[Path] = set()  # Their marks may have changed.
        self.files: dict[Path, OpenFile] = {}  # The one that was edited last comes last.

    def follow(self, snapshot: Snapshot) -> None:
        """Take over the editor's documents and options."""
        for path in self.files.keys() - snapshot.documents.keys():
            self._touched |= self.files.pop(path).marked
            self._update(path, None)
        if snapshot.documents.keys() - self.files.keys():
            self._checker.refresh()  # Nobody has watched the imports of files that were closed.
        finder = SettingsFinder(Options(snapshot.options.selection))
        for path, document in snapshot.documents.items():
            if path not in self.files:
                self.files[path] = OpenFile(document, _settings(finder, path))
            elif self.files[path].document != document:
                self.files[path] = replace(self.files.pop(path), document=document)
            else:
                continue
            self._update(path, document.content())
        if self._selection != snapshot.options.selection:
            self._selection = snapshot.options.selection
            self.look_at_disk()

    def _update(self, path: Path, content: str | None) -> None:
        self._checker.update(path, content)
        for file in self.files.values():
            file.is_current &= not file.reads(path)

    def look_at_disk(self) -> bool:
        """Notice changed settings and imports, and say whether there were any."""
        finder, outdated = SettingsFinder(Options(self._selection)), False
        for path, file in self.files.items():
            settings = _settings(finder, path)
            if settings != file.settings or self._disk.differs_from(file.basis, self.files):
                file.settings, file.is_current, outdated = settings, False, True
        if outdated:
            self._checker.refresh()
        return outdated

    def check_next(self) -> bool:
        """Check the file that is most awaited, and say whether others are outdated."""
        latest = list(reversed(self.files.values()))
        awaited = self._awaited(latest[0].document.path) if latest else []
        for file in [*awaited, *(file for file in latest if not file.is_current)][:1]:
            self._check(file)
        return not all(file.is_current for file in latest)

    def _check(self, file: OpenFile) -> None:
        self._touched |= file.marked
        path, file.findings, file.basis = file.document.path, [], Basis()
        if isinstance(file.settings, str):
            found = failure("JAX002", file.settings, path, Position(1, 1))
            file.findings = [found._replace(diagnostic=replace(found.diagnostic, help=""))]
        elif settings := file.active_settings:
            outcome = self._checker.check(path, settings)
            file.findings, file.basis = outcome.findings, outcome.basis.flattened()
        file.is_current = True
        self._touched |= file.marked

    def _awaited(self, path: Path) -> list[OpenFile]:
        """The outdated files that had a say in this one. Without them its marks would flicker."""
        outdated = [file for file in self.files.values() if not file.is_current]
        return [file for file in reversed(outdated) if path in file.marked]

    def take_news(self) -> set[Path]:
        """The open files whose marks may have changed since the last call, and are settled."""
        self._touched &= self.files.keys()
        news = {path for path in self._touched if not self._awaited(path)}
        self._touched -= news
        return news

    def put_back(self, news: set[Path]) -> None:
        self._touched |= news

    def marks(self, path: Path) -> list[Mark]:
        while awaited := self._awaited(path):
            self._check(awaited[0])
        current = (file for file in self.files.values() if file.is_current)
        return marks_in(path, (finding for file in current for finding in file.findings))

    def analyse_readers(self, path: Path) -> None:
        """Run the engine again over this file and the open files that import it."""
        for file in self.files.values():
            if file.reads(path) and (settings := file.active_settings):
                self._checker.check(file.document.path, settings)

    def record_verdict(self, judged: Diagnostic) -> None:
        """It stays with the finding until that is outdated."""
        for file in self.files.values():
            for number, finding in enumerate(file.findings):
                with_verdict = replace(
                    finding.diagnostic, verdict=judged.verdict, evidence=judged.evidence
                )
                if with_verdict == judged:
                    file.findings[number] = finding._replace(diagnostic=judged)
                    self._touched |= file.marked


def _settings(finder: SettingsFinder, path: Path) -> Settings | str:
    try:
        return finder.for_folder(path.parent)
    except UsageError as error:
        return str(error)
