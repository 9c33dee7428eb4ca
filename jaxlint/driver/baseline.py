"""Tell new findings from those that a baseline knows."""

import os
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jaxlint.anchors import Reader, anchors, outline, tokens
from jaxlint.diagnostic import Diagnostic
from jaxlint.driver.baseline_file import Entry, real
from jaxlint.driver.cache import Cache
from jaxlint.driver.results import fault
from jaxlint.foreign import is_failure, is_ours
from jaxlint.settings import SettingsFinder


class Comparison(NamedTuple):
    new: list[Diagnostic]
    unmatched: Counter[Entry]


class Reach(NamedTuple):
    """What a run looked at. It says nothing of the entries beyond that."""

    paths: Sequence[Path]
    finder: SettingsFinder
    with_ruff: bool


def compare(known: Counter[Entry], diagnostics: Sequence[Diagnostic], read: Reader) -> Comparison:
    """Each entry excuses as many findings as it counts, and the closest ones first."""
    unmatched, found = known.copy(), entries(diagnostics, read)
    waiting = {
        n: found[n] for n, diagnostic in enumerate(diagnostics) if not is_failure(diagnostic)
    }
    excused = set()
    for likeness in (_same, _in_any_scope, _renamed, _in_any_file):
        groups: dict[Hashable, list[Entry]] = {}
        for entry in sorted(unmatched):
            if likeness is not _in_any_file or not os.path.lexists(entry.path):
                groups.setdefault(likeness(entry), []).append(entry)
        for number, current in list(waiting.items()):
            if match := next((e for e in groups.get(likeness(current), ()) if unmatched[e]), None):
                unmatched[match] -= 1
                excused.add(number)
                del waiting[number]
        unmatched = +unmatched
    return Comparison([d for n, d in enumerate(diagnostics) if n not in excused], unmatched)


def _same(entry: Entry) -> Hashable:
    return entry.path, _in_any_file(entry)


def _in_any_scope(entry: Entry) -> Hashable:
    return entry.path, entry.code, tokens(entry.anchor.line)


def _renamed(entry: Entry) -> Hashable:
    # Ruff's findings are often about a name, so there another name is another finding.
    line = outline(entry.anchor.line) if is_ours(entry.code) else entry.anchor.line
    return entry.path, entry.code, entry.anchor.scope, line


def _in_any_file(entry: Entry) -> Hashable:
    return entry.code, entry.anchor.scope, tokens(entry.anchor.line)


def entries(
    diagnostics: Sequence[Diagnostic],
    read: Reader,
    via: Callable[[Diagnostic], Path] = lambda found: found.filename,
) -> list[Entry]:
    resolved = cache(real)
    return [
        Entry(resolved(found.filename), found.code, anchor, resolved(via(found)))
        for found, anchor in zip(diagnostics, anchors(diagnostics, read), strict=True)
    ]


def stale(comparison: Comparison, reach: Reach) -> Counter[Entry]:
    """The unmatched entries that the run would have found if they were still there."""
    named = {spelling for path in reach.paths for spelling in (real(path), path.resolve())}
    unread = {real(found.filename) for found in comparison.new if is_failure(found)}

    def was_looked_for(entry: Entry) -> bool:
        if not unread.isdisjoint((entry.path, entry.via, *entry.via.parents)):
            return False
        if named.isdisjoint((entry.via, *entry.via.parents)):
            return False
        if not is_ours(entry.code):
            return reach.with_ruff
        return entry.code in reach.finder.for_folder(entry.via.parent).rules

    return Counter({e: count for e, count in comparison.unmatched.items() if was_looked_for(e)})


def finders(
    files: Sequence[Path], finder: SettingsFinder, *, use_cache: bool
) -> Callable[[Diagnostic], Path]:
    """For a finding, a file whose check gives it. Its own file is preferred."""
    from jaxlint.driver.checker import Checker

    remembered, checker = Cache(), Checker()
    checked: dict[Hashable, Path] = {}
    for path in files:
        settings = finder.for_folder(path.parent)
        findings = remembered.load(path, settings) if use_cache else None
        for finding in checker.check(path, settings).findings if findings is None else findings:
            key = fault(finding.diagnostic), finding.diagnostic.code
            if key not in checked or path == finding.diagnostic.filename:
                checked[key] = path
    return lambda found: checked.get((fault(found), found.code), found.filename)
