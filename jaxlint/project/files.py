"""Turn the paths that the user named into the files to check."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from jaxlint.diagnostic import UsageError
from jaxlint.settings import SettingsFinder, absolute

SKIPPED_FOLDERS = frozenset(
    {"__pycache__", "__pypackages__", "_build", "dist", "node_modules", "site-packages", "venv"}
)


def find_files(
    paths: Iterable[str | os.PathLike[str]], finder: SettingsFinder, *, force_exclude: bool
) -> list[Path]:
    files: set[Path] = set()
    for given in paths:
        path = absolute(given)
        if not os.path.lexists(path):
            raise UsageError(f"no such file or folder: {given}")
        if force_exclude and finder.for_folder(path.parent).excludes(path):
            continue
        files.update(_walk(path, finder) if os.path.isdir(path) else [path])
    return sorted(files)


def _walk(folder: Path, finder: SettingsFinder) -> Iterator[Path]:
    import rignore

    excluded_above = finder.for_folder(folder).excludes(folder)
    errors: list[UsageError] = []

    def is_skipped(path: Path) -> bool:
        if path == folder:
            return False
        if os.path.isdir(path):
            if path.name in SKIPPED_FOLDERS or path.name.startswith("."):
                return True
            if os.path.exists(path / "pyvenv.cfg") or os.path.isdir(path / "conda-meta"):
                return True
        elif path.suffix != ".py":
            return True
        try:
            # A folder that the user named is checked even if the settings exclude it.
            return not excluded_above and finder.for_folder(path.parent).excludes(path)
        except UsageError as error:  # The walker would swallow it.
            errors.append(error)
            return True

    walker = rignore.walk(
        folder, ignore_hidden=False, require_git=False, should_exclude_entry=is_skipped
    )
    try:
        yield from (path for path in walker if not os.path.isdir(path))
    except OSError as error:
        raise UsageError(f"cannot list the files in {folder}: {error}") from error
    if errors:
        raise errors[0]
