"""`--baseline` and `--write-baseline`."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jaxlint.anchors import Reader
from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver import baseline, baseline_file
from jaxlint.driver.baseline import Reach
from jaxlint.driver.baseline_file import Entry
from jaxlint.foreign import is_failure
from jaxlint.frontends import report
from jaxlint.frontends.terminal import warn
from jaxlint.output.text import counted, printable, shown

MAX_LISTED = 20


class Remainder(NamedTuple):
    diagnostics: list[Diagnostic]
    notes: list[str]


def load(arguments: Namespace) -> Counter[Entry]:
    """Called before the run, so that a damaged file stops it and is never overwritten."""
    if file := arguments.write_baseline:
        if arguments.baseline and os.path.realpath(arguments.baseline) != os.path.realpath(file):
            raise UsageError("`--baseline` and `--write-baseline` name different files")
        report.require_writable(file)
        return baseline_file.load(file) if os.path.isfile(file) else Counter()
    return baseline_file.load(arguments.baseline) if arguments.baseline else Counter()


def subtract(
    known: Counter[Entry], diagnostics: list[Diagnostic], read: Reader, reach: Reach | None
) -> Remainder:
    """Without a `reach`, no entry is taken to be stale."""
    if not known:
        return Remainder(diagnostics, [])
    comparison = baseline.compare(known, diagnostics, read)
    if reach and (stale := baseline.stale(comparison, reach)):
        listed = [_described(entry, count) for entry, count in sorted(stale.items())[:MAX_LISTED]]
        warn(
            f"{counted(stale.total(), 'finding')} in the baseline no longer "
            f"{'matches' if stale.total() == 1 else 'match'}; update it with `--write-baseline`",
            [*listed, "..."] if len(stale) > MAX_LISTED else listed,
        )
    hidden = len(diagnostics) - len(comparison.new)
    notes = [f"The baseline hides {counted(hidden, 'known problem')}."] if hidden else []
    return Remainder(comparison.new, notes)


def _described(entry: Entry, count: int) -> str:
    scope = f" in {entry.anchor.scope}" if entry.anchor.scope else ""
    times = f" ({count} times)" if count > 1 else ""
    return f"{shown(entry.path)}: {entry.code}{scope}{times}: {entry.anchor.line}"


def write(
    known: Counter[Entry],
    diagnostics: list[Diagnostic],
    read: Reader,
    reach: Reach,
    files: Sequence[Path],
    arguments: Namespace,
) -> Remainder:
    """Entries that the run did not look for are kept. What remains is what no baseline holds."""
    comparison = baseline.compare(known, diagnostics, read)
    via = baseline.finders(files, reach.finder, use_cache=not arguments.no_cache)
    entries = comparison.unmatched - baseline.stale(comparison, reach)
    entries.update(baseline.entries([d for d in diagnostics if not is_failure(d)], read, via))
    file = arguments.write_baseline
    report.write_file(file, baseline_file.dump(entries, file))
    note = printable(f"Wrote {counted(entries.total(), 'known problem')} to {file}.")
    return Remainder(list(filter(is_failure, diagnostics)), [note])
