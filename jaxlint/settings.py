"""Settings: where they are found, what they may say, and which rules they turn on."""

import os
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from jaxlint import catalog
from jaxlint.diagnostic import UsageError

LIST_KEYS = (
    "select",
    "extend-select",
    "ignore",
    "exclude",
    "src",
    "tracing-decorators",
    "traced-functions",
)
KEYS = (*LIST_KEYS, "per-file-ignores", "check-keys-in-tests")
DEFAULT_RULES = frozenset(code for code, rule in catalog.RULES.items() if rule.default)
TEST_FILES = ("test_*.py", "*_test.py", "*_tests.py", "tests.py", "conftest.py")
TEST_FOLDERS = ("test", "tests")


@dataclass(frozen=True)
class Selection:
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
            rules = rules - codes if ignored else rules | codes
        return frozenset(rules)


def _specificity(selector: str) -> int:
    return 0 if selector.upper() == "ALL" else len(catalog.CODES_BY_NAME.get(selector, selector))


@dataclass(frozen=True)
class Options:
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

    def excludes(self, path: Path) -> bool:
        return any(self._matches(pattern, path) for pattern in self.exclude)

    def reports(self, code: str, path: Path) -> bool:
        if code.startswith("JAX2") and not self.check_keys_in_tests and self._is_test(path):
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
        inside = path.is_relative_to(self.root)
        return path.relative_to(self.root).parts if inside else (path.name,)

    def _is_test(self, path: Path) -> bool:
        in_folder = any(part in TEST_FOLDERS for part in self._parts(path)[:-1])
        return in_folder or any(fnmatchcase(path.name, pattern) for pattern in TEST_FILES)

    def _matches(self, pattern: str, path: Path) -> bool:
        """A bare name matches at any depth, a pattern with a slash from the root down."""
        parts, pattern = self._parts(path), pattern.rstrip("/")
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
        options.selection.apply(DEFAULT_RULES)  # A bad selector is an error even with no file.
        if options.config is not None:
            self.for_folder(Path.cwd())

    def for_folder(self, folder: Path) -> Settings:
        if folder not in self._found:
            self._found[folder] = self._load(folder)
        return self._found[folder]

    def _load(self, folder: Path) -> Settings:
        root, file = project_root(folder), None
        if self._options.config is not None:
            file = absolute(self._options.config)
        elif not self._options.isolated:
            file = self._nearest_file(folder)
        if file is None:
            return Settings(root, self._options.selection.apply(DEFAULT_RULES))
        table = self._table(file) or {}
        try:
            # As in ruff, the paths in a file named by `--config` start at the working folder.
            base = Path.cwd() if self._options.config else file.parent
            return _from_table(table, base, self._options.selection)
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


def project_root(folder: Path, probes: dict[str, bool] | None = None) -> Path:
    """The nearest folder with a settings file or `.git`; else the working folder, if it is above."""
    for parent in (folder, *folder.parents):
        for name in ("pyproject.toml", "jaxlint.toml", ".git"):
            found = os.path.exists(parent / name)
            if probes is not None:
                probes[str(parent / name)] = found
            if found:
                return parent
    return Path.cwd() if folder.is_relative_to(Path.cwd()) else folder


def _read_table(file: Path) -> dict[str, Any] | None:
    try:
        document = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{file} is not UTF-8, as TOML must be") from error
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file} is not valid TOML: {error}") from error
    tool = document.get("tool")
    table = tool.get("jaxlint") if isinstance(tool, dict) else None
    if table is None:
        return None if file.name == "pyproject.toml" else document
    if not isinstance(table, dict):
        raise UsageError(f"{file}: `tool.jaxlint` must be a table")
    return table


def _strings(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise UsageError(f"`{key}` must be a list of strings")
    return tuple(value)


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
    )
