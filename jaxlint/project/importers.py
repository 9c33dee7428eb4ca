"""The files whose check may reach into some others."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from jaxlint.source import UnreadableError, read_bytes


def possible_importers(targets: Iterable[Path], candidates: Iterable[Path]) -> list[Path]:
    """Those that may import a target, even through others. Judged by their text, so generous."""
    texts = {}
    for path in candidates:
        with suppress(UnreadableError):
            texts[path] = read_bytes(path)
    found: list[Path] = []
    pending = list(targets)
    while pending:
        names = {os.fsencode(_module_name(path)) for path in pending}
        # Inside a package, dots alone name it.
        packages = {path.parent for path in pending if path.stem == "__init__"}
        pending = [
            path
            for path, text in texts.items()
            if any(name in text for name in names) or not packages.isdisjoint(path.parents)
        ]
        for path in pending:
            del texts[path]
        found += pending
    return sorted(found)


def _module_name(path: Path) -> str:
    return path.parent.name if path.stem == "__init__" else path.stem
