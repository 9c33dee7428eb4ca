"""What the formats for CI hosts share: paths in the repository, whole messages, fingerprints."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from jaxlint.anchors import Reader, anchors, tokens
from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.output.text import place, printable


def repository() -> Path:
    """Hosts take paths from the top of the checkout, whichever folder the job runs in."""
    folders = (Path.cwd(), *Path.cwd().parents)
    workspaces = [os.environ.get(name) for name in ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")]
    checkouts = [folder for folder in folders if os.path.exists(folder / ".git")]
    return next(iter(checkouts or [f for f in folders if str(f) in workspaces] or folders))


def relative(path: Path, root: Path) -> Path:
    """The path stays absolute if it lies outside."""
    for spelling in (path, Path(os.path.realpath(path))):
        if spelling.is_relative_to(root):
            return spelling.relative_to(root)
    return path


def span(item: Diagnostic | Related) -> tuple[Position, Position]:
    """A host knows no cells, so a notebook's finding goes to the top of the file."""
    return (Position(1, 1), Position(1, 1)) if item.cell else (item.location, item.end_location)


def message(item: Diagnostic | Related) -> str:
    """On one line, with what a host has no field for: the cell and the verdict."""
    cell = f"cell {item.cell}, line {item.location.row}: " if item.cell else ""
    judged = isinstance(item, Diagnostic) and item.verdict and f" [{item.verdict}: {item.evidence}]"
    return printable(f"{cell}{item.message}{judged or ''}")


def details(found: Diagnostic, root: Path) -> str:
    """The finding, its evidence and its remedy, each on a line."""
    lines = [f"{place(found, root)}: {found.code} {found.message}"]
    lines += [f"{place(part, root)}: {part.message}" for part in found.related]
    lines += [f"{found.verdict}: {found.evidence}"] if found.verdict else []
    lines += [f"help: {found.help}"] if found.help else []
    return "\n".join(map(printable, lines))


def fingerprints(diagnostics: Sequence[Diagnostic], read: Reader, root: Path) -> list[str]:
    """Unique in a report, and the same after lines move or the checkout does."""
    seen: Counter[str] = Counter()
    prints = []
    for found, anchor in zip(diagnostics, anchors(diagnostics, read), strict=True):
        path = relative(found.filename, root).as_posix()
        key = "\0".join([path, found.code, anchor.scope, *tokens(anchor.line)])
        seen[key] += 1
        data = f"{seen[key]}\0{key}".encode(errors="backslashreplace")
        prints.append(hashlib.sha256(data).hexdigest()[:32])
    return prints
