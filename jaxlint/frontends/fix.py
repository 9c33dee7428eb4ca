"""`--fix`, `--unsafe-fixes` and `--diff`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TextIO

from jaxlint.diagnostic import Diagnostic
from jaxlint.driver.fixing import Buffers, Check, Draft, may_be_fixable, with_fixes
from jaxlint.output.text import printable
from jaxlint.source import UnreadableError, read_bytes

MAX_FULL_CHECKS = 10
Report = Callable[[list[Diagnostic], Buffers, TextIO], int]
"""Writes findings to the stream, quoting from the buffers, and gives the exit status."""


def add_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("fixes")
    group.add_argument("--fix", action="store_true", help="apply the safe fixes")
    group.add_argument(
        "--unsafe-fixes",
        action="store_true",
        help="with --fix or --diff, include fixes that may change results",
    )
    group.add_argument(
        "--diff", action="store_true", help="print the fixes as a diff, and change no file"
    )


def is_wanted(arguments: Namespace) -> bool:
    return bool(getattr(arguments, "fix", False) or getattr(arguments, "diff", False))


def hint(diagnostics: Sequence[Diagnostic]) -> str:
    """A line for the end of a report that was made without `--fix`; empty if there is no need."""
    count = sum(map(may_be_fixable, diagnostics))
    return f"{count} may be fixable; see how with `--diff --unsafe-fixes`." if count else ""


def run(
    arguments: Namespace,
    files: Sequence[Path],
    stdin: Mapping[Path, bytes | str],
    check: Check,
    report: Report,
) -> int:
    """Do the whole of `jaxlint check` when `is_wanted`, and give its exit status.

    `files` are those to check, and the only ones that may change. For standard input, they are
    its one path and `stdin` holds its bytes; otherwise `stdin` is empty.

    `check(files, buffers)` is called several times, for all of `files` or for some. What it
    leaves out, as a baseline may, is not fixed. It may use the cache if `buffers` is empty.

    `report(findings, buffers, stream)` is called once with what remains, except under `--diff`.
    The stream is standard error if standard output carries the fixed source.
    """
    draft = Draft(dict(stdin), read=_unless_changed(files))
    findings = check(files, draft.buffers)
    for _ in range(MAX_FULL_CHECKS):
        if not draft.settle(findings, files, check, unsafe=arguments.unsafe_fixes):
            break
        if not (arguments.diff or stdin):
            _save(draft)
            draft.read = _unless_changed(files)
        # A fix can uncover or mend a finding that only another file leads to.
        findings = check(files, draft.buffers)
    for path, cause in draft.refused.items():
        _say(f"jaxlint: warning: {_shown(path)} was not fixed: {cause}")
    total, changed = sum(draft.fixed.values()), len(draft.fixed)
    summary = f"{_count(total, 'finding')} in {_count(changed, 'file')}."
    if arguments.diff:
        for path, old in sorted(draft.originals.items()):
            _write(_diff(path, old, draft.buffers[path]))
        _say(f"Would fix {summary}" if total else "", _held_back(arguments, findings, files, draft))
        unread = [found for found in findings if found.code == "JAX001"]
        _say(*(f"jaxlint: warning: {_shown(found.filename)}: {found.message}" for found in unread))
        return int(bool(total or unread))
    for path in stdin:
        _write(draft.buffers[path])
    status = report(findings, draft.buffers, sys.stderr if stdin else sys.stdout)
    _say(f"Fixed {summary}" if total else "", _held_back(arguments, findings, files, draft))
    return status


def _unless_changed(files: Sequence[Path]) -> Callable[[Path], bytes]:
    """A reader that refuses a file unless it is still as it is now, before the check."""
    before = {path: _stamp(path) for path in files}

    def read(path: Path) -> bytes:
        content = read_bytes(path)
        if _stamp(path) != before[path]:
            raise UnreadableError("it changed while it was being checked")
        return content

    return read


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def _save(draft: Draft) -> None:
    from jaxlint.fixes.saving import NotSavedError, save

    for path, old in draft.originals.items():
        try:
            save(path, _bytes(old), _bytes(draft.buffers[path]))
        except NotSavedError as error:
            draft.refused[path] = str(error)
            del draft.fixed[path]
    draft.buffers.clear()
    draft.originals.clear()


def _held_back(
    arguments: Namespace, findings: list[Diagnostic], files: Sequence[Path], draft: Draft
) -> str:
    if arguments.unsafe_fixes:
        return ""
    ours = set(files) - draft.refused.keys()
    offered = with_fixes([found for found in findings if found.filename in ours], draft.buffers)
    count = sum(found.fix is not None for found in offered)
    return f"`--unsafe-fixes` would fix {count} more." if count else ""


def _diff(path: Path, old: bytes | str, new: bytes | str) -> bytes:
    """A patch in the file's own encoding. For a notebook, the cells that change."""
    from difflib import diff_bytes, unified_diff
    from io import BytesIO

    from jaxlint.project.store import parse_file

    before, after = parse_file(path, old).notebook, parse_file(path, new).notebook
    parts = [(_shown(path), _bytes(old), _bytes(new))]
    if before and after:
        cells = enumerate(zip(before.sources, after.sources, strict=True), 1)
        parts = [
            (f"{_shown(path)}:cell {n}", _bytes(f"{a}\n"), _bytes(f"{b}\n")) for n, (a, b) in cells
        ]
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for name, a, b in parts
        for line in diff_bytes(
            unified_diff, list(BytesIO(a)), list(BytesIO(b)), _header(name), _header(name)
        )
    )


def _header(name: str) -> bytes:
    """`patch` ends a name at its first space, unless a tab follows the name."""
    return os.fsencode(name + "\t" if " " in name and name.endswith(".py") else name)


def _bytes(content: bytes | str) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="backslashreplace")


def _write(content: bytes | str) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(_bytes(content))
    sys.stdout.buffer.flush()


def _say(*lines: str) -> None:
    sys.stdout.flush()
    for line in filter(None, lines):
        print(printable(line), file=sys.stderr)


def _shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
