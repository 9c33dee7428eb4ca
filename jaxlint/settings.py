"""Settings: where they are found, what they may say, and which rules they turn on."""

import os
import re
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from jaxlint import catalog
from jaxlint.diagnostic import UsageError
from jaxlint.patterns import regex
from jaxlint.ruff_settings import FILE_NAMES, Exclusion, RuffFinder, RuffSettings

LIST_KEYS = (
    "select",
    "extend-select",
    "ignore",
    "exclude",
    "src",
    "tracing-decorators",
    "traced-functions",
)
KEYS = (*LIST_KEYS, "per-file-ignores", "check-keys-in-tests", "jax-version")
DEFAULT_RULES = frozenset(code for code, rule in catalog.RULES.items() if rule.default)
TEST_FILE = regex(r"(?s)(test_.*|.*_tests?|tests|conftest)\.py")
TEST_FOLDERS = frozenset({"test", "tests"})
ROOT_MARKERS = ("pyproject.toml", "jaxlint.toml", ".git")
TELLING = frozenset((*ROOT_MARKERS, *FILE_NAMES))  # A folder without these is like its parent.
OWN_TABLE = regex(rb"""tool["']?\s*\.\s*["']?jaxlint|^\s*jaxlint\s*[.=]""", re.MULTILINE)
MISSPELT_TABLE = regex("(flake8[-_])?jax[-_]?lint", re.IGNORECASE)


class Selection(NamedTuple):
    """One layer of rule choices: a settings file's, or the command line's on top of it."""

    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()

    def apply(self, enabled: frozenset[str]) -> frozenset[str]:
        """As in ruff, the more specific selector wins, and `ignore` wins a tie."""
        # A file that was not analysed must not pass for clean because a selection left these out.
        rules = set(enabled if self.select is None else enabled & catalog.FAILURES)
        choices = [(selector, False) for selector in (*(self.select or ()), *self.extend_select)]
        choices += [(selector, True) for selector in self.ignore]
        for selector, ignored in sorted(choices, key=lambda c: (_specificity(c[0]), c[1])):
            codes = catalog.expand(selector)
            if not ignored:
                rules |= codes
            else:
                is_explicit = all(code.startswith("JAX0") for code in codes)
                rules -= codes if is_explicit else codes - catalog.FAILURES
        return frozenset(rules)


def _specificity(selector: str) -> int:
    return 0 if selector.upper() == "ALL" else len(catalog.CODES_BY_NAME.get(selector, selector))


class Options(NamedTuple):
    """What a front end lays over the settings files."""

    selection: Selection = Selection()
    config: Path | None = None
    isolated: bool = False


@dataclass(frozen=True)
class Settings:
    """What applies to one file. Patterns are relative to `root`."""

    root: Path
    rules: frozenset[str] = DEFAULT_RULES
    per_file_ignores: tuple[tuple[str, frozenset[str]], ...] = ()
    exclude: tuple[str, ...] = ()
    src: tuple[Path, ...] = ()
    tracing_decorators: tuple[str, ...] = ()
    traced_functions: tuple[str, ...] = ()
    check_keys_in_tests: bool = False
    jax_version: tuple[int, ...] | None = None
    ruff_exclude: tuple[Exclusion, ...] = ()

    def excludes(self, path: Path, named: Path | None = None) -> bool:
        """A pattern is waived if it also covers `named`, a path that the user asked for."""
        return any(
            self._matches(pattern, path) and not (named and self._matches(pattern, named))
            for pattern in self.exclude
        ) or any(
            pattern.covers(path) and not (named and pattern.covers(named))
            for pattern in self.ruff_exclude
        )

    def reports(self, code: str, path: Path) -> bool:
        if code.startswith("JAX2") and not self.check_keys_in_tests and self.is_test(path):
            return False
        return code in self.rules and not any(
            code in codes and self._matches(pattern, path)
            for pattern, codes in self.per_file_ignores
        )

    def names_tracing_decorator(self, written: str) -> bool:
        return _names(self.tracing_decorators, written)

    def names_traced_function(self, path: Path, qualified_name: str) -> bool:
        return _names(self.traced_functions, self.qualify(path, qualified_name))

    def qualify(self, path: Path, name: str) -> str:
        module = ".".join(self._parts(path)).removesuffix(".py").removesuffix(".__init__")
        return f"{module}.{name}"

    def _parts(self, path: Path) -> tuple[str, ...]:
        parts, root = path.parts, self.root.parts
        is_inside = parts[: len(root)] == root or path.is_relative_to(self.root)  # Any case.
        return parts[len(root) :] if is_inside else (path.name,)

    def is_test(self, path: Path) -> bool:
        in_folder = not TEST_FOLDERS.isdisjoint(self._parts(path)[:-1])
        return in_folder or bool(TEST_FILE.fullmatch(path.name))

    def _matches(self, pattern: str, path: Path) -> bool:
        """A bare name matches at any depth, a pattern with a slash from the root down."""
        parts, pattern = self._parts(path), pattern.replace("\\", "/").rstrip("/")
        if "/" not in pattern:
            return any(fnmatchcase(part, pattern) for part in parts)
        pattern = pattern.removeprefix("./").lstrip("/")
        prefixes = ["/".join(parts[: n + 1]) for n in range(len(parts))]
        forms = {pattern, pattern.replace("**/", "")}
        return any(fnmatchcase(prefix, form) for prefix in prefixes for form in forms)


def _names(patterns: tuple[str, ...], dotted: str) -> bool:
    """Whether a pattern matches the dotted name, or its last parts."""
    return any(fnmatchcase(dotted, p) or fnmatchcase(dotted, f"*.{p}") for p in patterns)


class SettingsFinder:
    """Finds the settings for each folder, reading each settings file once."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._found: dict[Path, Settings] = {}
        self._tables: dict[Path, dict[str, Any] | None] = {}
        self._ruff = RuffFinder()
        options.selection.apply(DEFAULT_RULES)  # A bad selector is an error even with no file.
        if options.config is not None:
            self.for_folder(Path.cwd())

    def for_folder(self, folder: Path) -> Settings:
        if folder not in self._found:
            self._found[folder] = self._load(folder)
        return self._found[folder]

    def ruff_for_folder(self, folder: Path) -> RuffSettings:
        return RuffSettings() if self._options.isolated else self._ruff.for_folder(folder)

    def _load(self, folder: Path) -> Settings:
        above = self._found.get(folder.parent)
        # Outside a project and the working folder, each folder is its own root.
        is_inside = folder.parent.is_relative_to(Path.cwd())
        if above and is_inside and not any(os.path.exists(f"{folder}/{name}") for name in TELLING):
            return above
        settings, table = self._own(folder)
        ruff = self.ruff_for_folder(folder)
        return replace(
            settings,
            ruff_exclude=() if "exclude" in table else ruff.exclude,
            src=settings.src if "src" in table else ruff.src,
        )

    def _own(self, folder: Path) -> tuple[Settings, dict[str, Any]]:
        root, file = project_root(folder), None
        if self._options.config is not None:
            file = absolute(self._options.config)
        elif not self._options.isolated:
            file = self._nearest_file(folder)
        if file is None:
            return Settings(root, self._options.selection.apply(DEFAULT_RULES)), {}
        table = self._table(file) or {}
        try:
            # As in ruff, the paths in a file named by `--config` start at the working folder.
            base = Path.cwd() if self._options.config else file.parent
            return _from_table(table, base, self._options.selection), table
        except UsageError as error:
            raise UsageError(f"{file}: {error}") from error

    def _nearest_file(self, folder: Path) -> Path | None:
        for parent in (folder, *folder.parents):
            for file in (parent / "jaxlint.toml", parent / "pyproject.toml"):
                if os.path.isfile(file) and self._table(file) is not None:
                    return file
        return None

    def _table(self, file: Path) -> dict[str, Any] | None:
        if file not in self._tables:
            self._tables[file] = _read_table(file)
        return self._tables[file]


def absolute(path: str | os.PathLike[str]) -> Path:
    """Links are kept, so that findings name the file as the user did."""
    return Path(os.path.abspath(path))


def is_project(root: Path) -> bool:
    """Outside a project, each folder is its own root."""
    return any(os.path.exists(os.path.join(root, name)) for name in ROOT_MARKERS)


def project_root(folder: Path, probes: dict[str, bool] | None = None) -> Path:
    """The nearest folder with a settings file or `.git`; else the working folder, if above."""
    for parent in (folder, *folder.parents):
        for name in ROOT_MARKERS:
            found = os.path.exists(marker := os.path.join(parent, name))
            if probes is not None:
                probes[marker] = found
            if found:
                return parent
    return Path.cwd() if folder.is_relative_to(Path.cwd()) else folder


def _read_document(file: Path) -> dict[str, Any]:
    import tomllib

    try:
        data = file.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from error
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        # Project templates and test data hold broken files that are none of our business.
        # Dropping null bytes finds the table in UTF-16 too.
        if file.name == "pyproject.toml" and not OWN_TABLE.search(data.replace(b"\0", b"")):
            return {}
        if isinstance(error, UnicodeDecodeError):
            raise UsageError(f"{file} is not UTF-8, as TOML must be") from error
        raise UsageError(f"{file} is not valid TOML: {error}") from error


def _read_table(file: Path) -> dict[str, Any] | None:
    document = _read_document(file)
    tools = document["tool"] if isinstance(document.get("tool"), dict) else {}
    if "jaxlint" not in tools:
        if name := next(filter(MISSPELT_TABLE.fullmatch, tools), None):
            raise UsageError(f"{file}: unknown table `tool.{name}`; did you mean `tool.jaxlint`?")
        return None if file.name == "pyproject.toml" else document
    table = tools["jaxlint"]
    if not isinstance(table, dict):
        raise UsageError(f"{file}: `tool.jaxlint` must be a table")
    if stray := next((key for key in document if key in KEYS), None):
        raise UsageError(f"{file}: `{stray}` must come below `[tool.jaxlint]`")
    return table


def _strings(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise UsageError(f"`{key}` must be a list of strings")
    return tuple(value)


def _version(value: object) -> tuple[int, ...]:
    # Not a number: TOML reads 0.10 as 0.1.
    if not isinstance(value, str) or not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4}){1,2}", value):
        raise UsageError('`jax-version` must be a version in quotes, such as "0.10" or "0.4.35"')
    return tuple(map(int, value.split(".")))


def _from_table(table: dict[str, Any], root: Path, overrides: Selection) -> Settings:
    for key in table:
        if key not in KEYS:
            raise UsageError(f"unknown setting `{key}`{catalog.suggest(key, KEYS)}")
    lists = {key: _strings(key, table.get(key, [])) for key in LIST_KEYS}
    per_file = table.get("per-file-ignores", {})
    if not isinstance(per_file, dict):
        raise UsageError("`per-file-ignores` must be a table of patterns and lists of rules")
    keys_in_tests = table.get("check-keys-in-tests", False)
    if not isinstance(keys_in_tests, bool):
        raise UsageError("`check-keys-in-tests` must be true or false")
    for folder in lists["src"]:
        if not os.path.isdir(root / folder):
            raise UsageError(f"`src` names `{folder}`, which is not a folder in {root}")
    selection = Selection(
        lists["select"] if "select" in table else None, lists["extend-select"], lists["ignore"]
    )
    return Settings(
        root=root,
        rules=overrides.apply(selection.apply(DEFAULT_RULES)),
        per_file_ignores=tuple(
            (pattern, frozenset().union(*map(catalog.expand, _strings(pattern, selectors))))
            for pattern, selectors in per_file.items()
        ),
        exclude=lists["exclude"],
        src=tuple(absolute(root / folder) for folder in lists["src"]),
        tracing_decorators=lists["tracing-decorators"],
        traced_functions=lists["traced-functions"],
        check_keys_in_tests=keys_in_tests,
        jax_version=_version(table["jax-version"]) if "jax-version" in table else None,
    )
