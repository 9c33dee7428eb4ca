"""Give findings their fixes, and apply fixes until none is left."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import field, replace
from pathlib import Path

from jaxlint.diagnostic import Diagnostic
from jaxlint.domain.record import slotted
from jaxlint.driver.results import most_specific
from jaxlint.settings import Settings
from jaxlint.source import UnreadableError, read_bytes

Buffers = dict[Path, bytes | str]
Check = Callable[[Sequence[Path], Buffers], list[Diagnostic]]
"""The findings for these files, with the buffers standing in for the disk."""
# Each round mends one more use of a key, or one more level of a nested expression.
MAX_ROUNDS = 100


def may_be_fixable(found: Diagnostic) -> bool:
    """Costs nothing. A closer look at the code, by `with_fixes`, may still find no fix."""
    return bool(found._remedy)


def fixable_by_file(diagnostics: Iterable[Diagnostic]) -> dict[Path, list[int]]:
    """The positions of the findings that may have a fix."""
    wanted: dict[Path, list[int]] = {}
    for index, found in enumerate(diagnostics):
        if may_be_fixable(found):
            wanted.setdefault(found.filename, []).append(index)
    return wanted


def with_fixes(
    diagnostics: Iterable[Diagnostic], buffers: Mapping[Path, bytes | str] | None = None
) -> list[Diagnostic]:
    """The same findings, each with its fix if it has one."""
    result = list(diagnostics)
    for path, indices in fixable_by_file(result).items():
        from jaxlint.fixes.offers import Offers  # LibCST takes long to import.

        try:
            offers = Offers(
                path, buffers[path] if buffers and path in buffers else read_bytes(path)
            )
        except (UnreadableError, RecursionError):
            continue
        for index in indices:
            with suppress(Exception):  # A fault in a rewrite must not cost the finding itself.
                result[index] = replace(result[index], fix=offers.fix_for(result[index]))
    return result


def fix_text(
    path: Path,
    text: str,
    settings: Settings,
    buffers: Mapping[Path, bytes | str] | None = None,
    unsafe: bool = False,
) -> str:
    """The text of one file after all its fixes."""
    from jaxlint.driver.checker import Checker

    def check(files: Sequence[Path], current: Buffers) -> list[Diagnostic]:
        return most_specific(Checker(current).check(path, settings).findings)

    draft = Draft({**(buffers or {}), path: text})
    draft.settle(check([path], draft.buffers), [path], check, unsafe=unsafe)
    return str(draft.buffers[path])


@slotted
class Draft:
    """Fixes that have been applied in memory."""

    buffers: Buffers
    originals: Buffers = field(default_factory=dict)  # Of each file that has changed.
    fixed: dict[Path, int] = field(default_factory=dict)
    refused: dict[Path, str] = field(default_factory=dict)  # Why a file is left alone.
    read: Callable[[Path], bytes] = read_bytes
    _names: dict[str, Path] = field(default_factory=dict)  # Of changed files, by their real paths.

    def settle(
        self, findings: list[Diagnostic], files: Collection[Path], check: Check, *, unsafe: bool
    ) -> bool:
        """Fix `files`, checking again only those involved. Returns whether any changed."""
        named, involved = set(files), set[Path]()
        for _ in range(MAX_ROUNDS):
            mended = self._round([f for f in findings if f.filename in named], unsafe)
            if not mended:
                break
            involved |= {found.filename for found in mended}
            involved |= {part.filename for found in mended for part in found.related} & named
            findings = check(sorted(involved), self.buffers)
        return bool(involved)

    def _round(self, findings: list[Diagnostic], unsafe: bool) -> list[Diagnostic]:
        by_file: dict[Path, list[Diagnostic]] = {}
        for found in filter(may_be_fixable, findings):
            by_file.setdefault(found.filename, []).append(found)
        mended = []
        for path, own in by_file.items():
            try:
                if path not in self.refused and not self._has_other_name(path):
                    mended += self._mend(path, own, unsafe)
            except UnreadableError as error:
                self.refused[path] = str(error)
        return mended

    def _has_other_name(self, path: Path) -> bool:
        """Whether the file is being fixed already, through a link."""
        first = self._names.get(os.path.realpath(path), path)
        return first != path and first in self.originals

    def _mend(self, path: Path, findings: list[Diagnostic], unsafe: bool) -> list[Diagnostic]:
        from jaxlint.fixes import edits

        old = self.buffers[path] if path in self.buffers else self.read(path)
        chosen = edits.compatible(
            found
            for found in with_fixes(findings, {path: old})
            if found.fix and (unsafe or found.fix.applicability == "safe")
        )
        if not chosen:
            return []
        # Fixes that each parse may yet not parse together; then one goes first.
        for attempt in (chosen, chosen[:1]):
            new = edits.apply(path, old, attempt)
            if _broken_parts(path, new) <= _broken_parts(path, old):
                self.originals.setdefault(path, old)
                self._names[os.path.realpath(path)] = path
                self.buffers[path] = new
                self.fixed[path] = self.fixed.get(path, 0) + len(attempt)
                return attempt
        raise UnreadableError("the result would not parse; this is a bug in jaxlint")


def _broken_parts(path: Path, content: bytes | str) -> float:
    """A notebook is read even if some of its cells are not."""
    from jaxlint.project.store import parse_file

    try:
        notebook = parse_file(path, content).notebook
    except UnreadableError:
        return float("inf")
    return len(notebook.errors) if notebook else 0
