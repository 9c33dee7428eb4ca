"""Turn the paths that the user named into the files to check."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from jaxlint.diagnostic import UsageError
from jaxlint.settings import SettingsFinder, absolute
from jaxlint.source import probe_folder

SUFFIXES = (".py", ".ipynb")
SKIPPED_FOLDERS = frozenset(
    {"__pycache__", "__pypackages__", "_build", "dist", "node_modules", "site-packages", "venv"}
)


def find_files(
    paths: Iterable[str | os.PathLike[str]], finder: SettingsFinder, *, force_exclude: bool
) -> list[Path]:
    """The files to check, and the folders that cannot be listed, for their check to report."""
    files: set[Path] = set()
    for given in paths:
        path = absolute(given)
        try:
            os.lstat(given)
        except (FileNotFoundError, NotADirectoryError, ValueError) as error:
            raise UsageError(f"no such file or folder: {given}") from error
        except OSError:
            pass  # It may well be there; its check gives the cause.
        if force_exclude and finder.for_folder(path.parent).excludes(path):
            continue
        files.update(_walk(path, finder) if os.path.isdir(path) else [path])
    return sorted(files, key=lambda path: path.parts)


def _walk(top: Path, finder: SettingsFinder) -> list[Path]:
    import rignore

    found: list[Path] = []
    errors: list[BaseException] = []

    def visit(path: Path) -> bool:
        """Note a file, or say whether to enter a folder."""
        is_folder = os.path.isdir(path)
        if path is not top:
            if _is_skipped_folder(path) if is_folder else path.suffix not in SUFFIXES:
                return False
            if finder.for_folder(path.parent).excludes(path, named=top):
                return False
        try:
            names = probe_folder(path) if is_folder else []
        except OSError:
            is_folder, names = False, []
        if not is_folder:
            found.append(path)
        # The walker drops a name that is not valid Unicode, and so whatever lies below it.
        is_passed_by = not _is_unicode(os.fspath(path))
        for name in names:
            if is_passed_by or not _is_unicode(name):
                visit(path / name)
        return is_folder

    def is_excluded(path: Path) -> bool:
        try:
            return bool(errors) or not (path == top or visit(path))
        except BaseException as error:  # The walker would swallow it, even Ctrl-C.
            errors.append(error)
            return True

    if visit(top) and _is_unicode(os.fspath(top)):
        # Only with `require_git` do the ignore files above a repository stop at its root.
        in_repository = any(os.path.exists(folder / ".git") for folder in (top, *top.parents))
        walker = rignore.walk(
            top, ignore_hidden=False, require_git=in_repository, should_exclude_entry=is_excluded
        )
        _exhaust(iter(walker))
    if errors:
        raise errors[0]
    return found


def _exhaust(walker: Iterator[Path]) -> None:
    while True:
        # What is left to fail is a bad line in an ignore file, which git passes over too.
        with suppress(OSError):
            if next(walker, None) is None:
                return


def _is_skipped_folder(path: Path) -> bool:
    if path.name in SKIPPED_FOLDERS or path.name.startswith(".") or os.path.islink(path):
        return True
    return os.path.exists(f"{path}/pyvenv.cfg") or os.path.isdir(f"{path}/conda-meta")


def _is_unicode(text: str) -> bool:
    return text.isascii() or not any("\ud800" <= char <= "\udfff" for char in text)
