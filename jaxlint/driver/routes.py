"""Findings together with the way to them, which the runtime checker follows."""

from collections.abc import Iterable
from pathlib import Path

from jaxlint.driver.checker import Checker
from jaxlint.driver.results import Finding, most_specific
from jaxlint.settings import SettingsFinder


def routed_findings(files: Iterable[Path], finder: SettingsFinder) -> list[list[Finding]]:
    """For each fault its origins, the most promising first. All carry the same diagnostic."""
    checker = Checker()
    findings = [
        finding
        for path in files
        for finding in checker.check(path, finder.for_folder(path.parent)).findings
    ]
    # A longer route starts nearer to the top of the program, where the real arguments are.
    findings.sort(key=lambda finding: -len(finding.route))
    origins: dict[tuple[object, ...], dict[Path, Finding]] = {}
    for finding in findings:
        found = finding.diagnostic
        by_file = origins.setdefault((found.filename, found.location, found.code), {})
        by_file.setdefault(finding.checked, finding)
    return [
        [
            origin._replace(diagnostic=found)
            for origin in origins[found.filename, found.location, found.code].values()
        ]
        for found in most_specific(findings)
    ]


def with_imports(entry: Path, finder: SettingsFinder) -> list[Path]:
    """A file, and the first-party files that its analysis reads."""
    basis = Checker().check(entry, finder.for_folder(entry.parent)).basis.flattened()
    read = {Path(name) for name in basis.digests if name.endswith(".py")} - {entry}
    kept = [path for path in read if not finder.for_folder(path.parent).excludes(path)]
    return [entry, *sorted(kept)]
