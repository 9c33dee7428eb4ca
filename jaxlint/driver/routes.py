"""Findings together with the way to them, which the runtime checker follows."""

from collections.abc import Iterable
from pathlib import Path

from jaxlint.driver.checker import Checker
from jaxlint.driver.results import UNUSED, Finding, fault, most_specific
from jaxlint.settings import SettingsFinder


def routed_findings(files: Iterable[Path], finder: SettingsFinder) -> list[Finding]:
    """What `check` reports, each with the most promising of its origins."""
    checker = Checker()
    findings = [
        finding
        for path in files
        for finding in checker.check(path, finder.for_folder(path.parent)).findings
        if finding.diagnostic.code != UNUSED  # No run can show it.
    ]
    # A longer route starts nearer to the top of the program, where the real arguments are.
    findings.sort(key=lambda finding: len(finding.route))
    best = {(fault(found.diagnostic), found.diagnostic.code): found for found in findings}
    return [
        best[fault(found), found.code]._replace(diagnostic=found)
        for found in most_specific(findings)
    ]


def with_imports(entry: Path, finder: SettingsFinder) -> list[Path]:
    """A file, and the first-party files that its analysis reads."""
    checker = Checker()
    checker.check(entry, finder.for_folder(entry.parent))
    read = checker.files_read() - {entry}
    kept = [path for path in read if not finder.for_folder(path.parent).excludes(path)]
    return [entry, *sorted(kept)]
