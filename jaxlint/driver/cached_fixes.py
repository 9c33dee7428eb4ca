"""Fixes remembered between runs, since loading LibCST alone costs more than a warm run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from jaxlint.diagnostic import Diagnostic, Edit, Fix, Position
from jaxlint.driver.fixing import fixable_by_file, with_fixes
from jaxlint.driver.records import MALFORMED, read_record, write_record
from jaxlint.project.store import digest
from jaxlint.settings import Settings, SettingsFinder
from jaxlint.source import UnreadableError, read_bytes


def with_cached_fixes(
    diagnostics: Sequence[Diagnostic], finder: SettingsFinder
) -> list[Diagnostic]:
    """As `with_fixes` for files on disk. The results ask for no further fix."""
    result = list(diagnostics)
    for path, indices in fixable_by_file(result).items():
        with suppress(UnreadableError):
            fixes = _fixes(path, [result[i] for i in indices], finder.for_folder(path.parent))
            for index, fix in zip(indices, fixes, strict=True):
                result[index] = replace(result[index], fix=fix, _remedy=())
    return result


def _fixes(path: Path, findings: list[Diagnostic], settings: Settings) -> list[Fix | None]:
    """A fix depends on its finding and on the text of its own file alone."""
    content = read_bytes(path)
    key = digest(content + ascii([(found, found._remedy) for found in findings]).encode())
    with suppress(*MALFORMED):
        return [item and _decoded(item) for item in read_record(path, settings)[key]]
    fixes = [found.fix for found in with_fixes(findings, {path: content})]
    write_record(path, settings, {key: [fix and asdict(fix) for fix in fixes]})
    return fixes


def _decoded(item: dict[str, Any]) -> Fix:
    edits = tuple(
        Edit(
            content=edit["content"],
            location=Position(**edit["location"]),
            end_location=Position(**edit["end_location"]),
        )
        for edit in item["edits"]
    )
    return Fix(message=item["message"], applicability=item["applicability"], edits=edits)
