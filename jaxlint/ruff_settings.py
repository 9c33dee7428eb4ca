"""The little that jaxlint takes from ruff's settings. What is wrong in them is ruff's to report."""

import glob
import os
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from jaxlint.patterns import regex

FILE_NAMES = (".ruff.toml", "ruff.toml", "pyproject.toml")
# The rules whose fixes delete unknown codes from comments, and whether each is on by default.
DELETING_RULES = {"RUF100": True, "RUF102": False}
ALTERNATIVES = regex(r"\{([^{}]*)\}")


class Exclusion(NamedTuple):
    """One of ruff's patterns, spelt out as globs for whole paths and for bare names."""

    root: Path
    paths: tuple[str, ...]
    names: tuple[str, ...]

    def covers(self, path: Path) -> bool:
        for part in (path, *path.parents):
            if self.root.is_relative_to(part):
                break
            if any(fnmatchcase(part.name, name) for name in self.names):
                return True
            if any(fnmatchcase(part.as_posix(), whole) for whole in self.paths):
                return True
        return False


class RuffSettings(NamedTuple):
    file: Path | None = None
    exclude: tuple[Exclusion, ...] = ()
    src: tuple[Path, ...] = ()
    external: tuple[str, ...] = ()
    deletes_unknown_codes: bool = True


class Layer(NamedTuple):
    """One settings file. Its paths start at its own folder, even if another file extends it."""

    folder: Path
    table: dict[str, Any]

    def top(self, key: str) -> list[str] | None:
        return _strings(self.table.get(key))

    def lint(self, key: str) -> list[str] | None:
        section = self.table.get("lint")
        if isinstance(section, dict) and key in section:
            return _strings(section[key])
        # Ruff still takes these at the top level, where `exclude` is another setting.
        return None if key == "exclude" else self.top(key)


class RuffFinder:
    """Finds the nearest of ruff's settings files, as ruff does."""

    def __init__(self) -> None:
        self._found: dict[Path, RuffSettings] = {}

    def for_folder(self, folder: Path) -> RuffSettings:
        if known := self._found.get(folder):
            return known
        passed, found = [], RuffSettings()
        for parent in (folder, *folder.parents):
            passed.append(parent)
            if known := self._found.get(parent) or _settings_in(parent):
                found = known
                break
        self._found.update(dict.fromkeys(passed, found))
        return found


def _settings_in(folder: Path) -> RuffSettings | None:
    for name in FILE_NAMES:
        if layers := _layers(folder / name):
            return _settings(folder / name, layers)
    return None


def _layers(file: Path) -> list[Layer]:
    """The file, and then those that it extends."""
    layers: dict[Path, Layer] = {}
    while file not in layers and (table := _table(file)) is not None:
        layers[file] = Layer(file.parent, table)
        if isinstance(table.get("extend"), str):
            file = Path(os.path.abspath(file.parent / _expanded(table["extend"])))
    return list(layers.values())


def _table(file: Path) -> dict[str, Any] | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        if os.path.isfile(file):
            import tomllib

            document = tomllib.loads(file.read_text(encoding="utf-8-sig"))
            table = document["tool"]["ruff"] if file.name == "pyproject.toml" else document
            return table if isinstance(table, dict) else None
    return None


def _strings(value: object) -> list[str] | None:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else None


def _expanded(path: str) -> str:
    return os.path.expanduser(os.path.expandvars(path))


def _nearest(layers: list[Layer], key: str, *, lint: bool = False) -> list[tuple[Path, str]]:
    """The items of the first layer that has the key, each with the folder that it starts at."""
    for layer in layers:
        if (items := layer.lint(key) if lint else layer.top(key)) is not None:
            return [(layer.folder, item) for item in items]
    return []


def _settings(file: Path, layers: list[Layer]) -> RuffSettings:
    patterns = _nearest(layers, "exclude") + _nearest(layers, "exclude", lint=True)
    for layer in layers:
        patterns += _nearest([layer], "extend-exclude")
    src = [
        Path(os.path.abspath(folder / match))
        for folder, pattern in _nearest(layers, "src")
        if "\0" not in pattern
        for match in sorted(glob.glob(_expanded(pattern), root_dir=folder, recursive=True))
    ]
    return RuffSettings(
        file=file,
        exclude=tuple(_exclusion(file.parent, folder, pattern) for folder, pattern in patterns),
        src=tuple(filter(os.path.isdir, src)),
        external=tuple(prefix for _, prefix in _nearest(layers, "external", lint=True)),
        deletes_unknown_codes=any(
            _is_on(code, layers, ("select", "extend-select"), ("ignore", "extend-ignore"), default)
            and _is_on(code, layers, ("fixable", "extend-fixable"), ("unfixable",), default=True)
            for code, default in DELETING_RULES.items()
        ),
    )


def _exclusion(root: Path, folder: Path, pattern: str) -> Exclusion:
    forms = _forms(pattern)
    base = glob.escape(str(folder))
    paths = [Path(os.path.normpath(os.path.join(base, form))).as_posix() for form in forms]
    return Exclusion(root, tuple(paths), () if "/" in pattern else tuple(forms))


def _forms(pattern: str) -> list[str]:
    """The pattern without `{a,b}` and `**/`, which fnmatch lacks. Its `*` matches `/` too."""
    if group := ALTERNATIVES.search(pattern):
        before, choices, after = pattern[: group.start()], group[1], pattern[group.end() :]
    elif "**/" in pattern:
        (before, _, after), choices = pattern.partition("**/"), ",*/"
    else:
        return [pattern]
    return [form for choice in choices.split(",") for form in _forms(before + choice + after)]


def _is_on(
    code: str, layers: list[Layer], on: tuple[str, ...], off: tuple[str, ...], default: bool
) -> bool:
    """In each layer the longest selector decides. The first key of `on` starts afresh."""
    is_on = default
    for layer in reversed(layers):
        votes = [
            (0 if selector == "ALL" else len(selector), key in off)
            for key in (*on, *off)
            for selector in layer.lint(key) or ()
            if selector == "ALL" or (selector.startswith("RUF") and code.startswith(selector))
        ]
        is_on = not max(votes)[1] if votes else is_on and layer.lint(on[0]) is None
    return is_on
