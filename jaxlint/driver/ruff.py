"""Run the project's ruff, and read its findings as ours."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jaxlint.diagnostic import Edit, Fix, Position, UsageError
from jaxlint.foreign import RuffDiagnostic
from jaxlint.patterns import regex
from jaxlint.settings import absolute

Done = subprocess.CompletedProcess[bytes]
COLOUR = regex(r"\x1b\[[0-9;]*m")


def executable() -> str:
    """Our own environment comes first: it is the project's even when it is not activated."""
    found = shutil.which("ruff", path=sysconfig.get_path("scripts")) or shutil.which("ruff")
    if found is None:
        raise UsageError("`--ruff` found no ruff beside jaxlint or on PATH; install it there")
    return found


class Ruff(NamedTuple):
    """Ruff walks the paths itself, by its own settings. A buffer is checked in their place."""

    program: str
    options: Sequence[str]
    paths: Sequence[str]

    def check(self, stdin: Mapping[Path, bytes | str]) -> list[RuffDiagnostic]:
        """Nothing is fixed, whatever ruff's settings say."""
        done = self._run(["--no-fix", "--no-fix-only", "--output-format=json"], stdin)
        for line in _said(done).splitlines():
            if line.startswith(("warning:", "error:")):
                print(f"ruff: {line}", file=sys.stderr)
        try:
            # Older versions print nothing when they find no file.
            items = json.loads(done.stdout) if done.stdout.strip() or done.returncode else []
            return [_diagnostic(item) for item in items]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise UsageError(f"cannot read ruff's report: {error!r}") from error

    def fix(self, stdin: Mapping[Path, bytes], *, unsafe: bool) -> bytes:
        """Returns the fixed source for a buffer, and else a line that counts the fixes."""
        options = ["--fix-only", "--no-show-fixes", "--output-format=full"]
        return self._run([*options, *["--unsafe-fixes"] * unsafe], stdin).stdout

    def diff(self, stdin: Mapping[Path, bytes], *, unsafe: bool) -> bytes:
        return self._run(["--diff", *["--unsafe-fixes"] * unsafe], stdin).stdout

    def _run(self, options: Sequence[str], stdin: Mapping[Path, bytes | str]) -> Done:
        targets = [*(f"--stdin-filename={path}" for path in stdin), "-"] if stdin else self.paths
        content = next(iter(stdin.values()), b"")
        done = subprocess.run(
            [self.program, "check", *self.options, *options, *targets],
            input=content.encode() if isinstance(content, str) else content,
            capture_output=True,
            env={k: v for k, v in os.environ.items() if not k.startswith("RUFF_OUTPUT_")},
        )
        if done.returncode not in (0, 1):
            cause = " ".join(_said(done).split()).removeprefix("ruff failed ")
            raise UsageError(f"ruff failed with status {done.returncode}: {cause}")
        return done


def _said(done: Done) -> str:
    return COLOUR.sub("", done.stderr.decode(errors="replace"))


def _span(item: dict[str, Any]) -> dict[str, Any]:
    start = item.get("location") or {"row": 1, "column": 1}
    ends = {"location": start, "end_location": item.get("end_location") or start}
    return {key: Position(max(at["row"], 1), max(at["column"], 1)) for key, at in ends.items()}


def _diagnostic(item: dict[str, Any]) -> RuffDiagnostic:
    url, fix = item.get("url"), item.get("fix")
    code = item["code"] or item.get("name") or "invalid-syntax"
    return RuffDiagnostic(
        code=code,
        name=item.get("name") or (url or code).rpartition("/")[2],
        severity="error" if item.get("severity", "error") in ("error", "fatal") else "warning",
        message=item["message"],
        filename=absolute(item["filename"] or "-"),
        cell=item.get("cell"),
        help=(fix and fix["message"]) or "",
        fix=_fix(fix) if fix and fix["applicability"] in ("safe", "unsafe") else None,
        url=url,
        noqa_row=item.get("noqa_row"),
        **_span(item),
    )


def _fix(item: dict[str, Any]) -> Fix:
    edits = tuple(Edit(content=edit["content"], **_span(edit)) for edit in item["edits"])
    return Fix(message=item["message"] or "", applicability=item["applicability"], edits=edits)
