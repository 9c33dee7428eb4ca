"""`jaxlint.verify_call`."""

import functools
import inspect
import linecache
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from jaxlint.diagnostic import Diagnostic, Position, Related, UsageError
from jaxlint.driver.batch import check_files
from jaxlint.driver.checker import Checker
from jaxlint.driver.results import most_specific
from jaxlint.driver.routes import with_imports
from jaxlint.runtime import findings
from jaxlint.settings import Options, SettingsFinder, absolute

Item = TypeVar("Item", Diagnostic, Related)


def verify(
    function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
) -> list[Diagnostic]:
    written = _as_written(function)
    try:
        from jaxlint.runtime.worker.function import observe_call
    except ImportError as error:
        raise UsageError(f"`verify_call` needs jax 0.10 or newer: {error}") from error
    filename = written.__code__.co_filename
    path, finder = absolute(filename), SettingsFinder(Options())
    if path.is_file():
        read = findings.reader()
        diagnostics = check_files(with_imports(path, finder), finder)
    elif cell := "".join(linecache.getlines(filename)):
        read = findings.reader({path: cell})
        diagnostics = _check_cell(path, cell, written.__globals__, finder)
    else:
        raise UsageError(f"the source of the function `{written.__name__}` is not available")
    # Negative numbers cannot be taken for those of an enclosing `pytest --jaxlint`.
    suspects = [s._replace(number=~s.number) for s in findings.suspects(diagnostics, read)]
    files = {diagnostics[~suspect.number].filename for suspect in suspects}
    files |= {part.filename for found in diagnostics for part in found.related}
    sources = {os.path.realpath(file): read(file).text for file in files}
    seen, reached = observe_call(function, args, kwargs, suspects, sources)
    kept = sorted(reached, reverse=True)
    seen = seen._replace(outcomes={index: seen.outcomes[n] for index, n in enumerate(kept)})
    return findings.observed([diagnostics[~number] for number in kept], seen, finder, read)


def _as_written(function: Any) -> Any:
    """The Python function behind transforms, partial applications and callable objects."""
    if not callable(function):
        raise UsageError(f"`verify_call` takes a function, not a `{type(function).__name__}`")
    inner = inspect.unwrap(function)
    if isinstance(inner, functools.partial):
        return _as_written(inner.func)
    for candidate in (inner, inspect.unwrap(type(inner).__call__)):
        if hasattr(candidate, "__code__"):
            return candidate
    raise UsageError("`verify_call` takes a function that is written in Python")


def _check_cell(
    path: Path, cell: str, namespace: dict[str, Any], finder: SettingsFinder
) -> list[Diagnostic]:
    """A notebook imports in other cells, so one row of imports is put before this one."""
    imports = [
        f"import {value.__name__} as {name}"
        for name, value in namespace.items()
        if isinstance(value, ModuleType)
        and all(map(str.isidentifier, [name, *value.__name__.split(".")]))
    ]
    checker = Checker({path: "; ".join(imports) + "\n" + cell})

    def moved(item: Item) -> Item:
        if item.filename != path:
            return item
        start, end = (Position(p.row - 1, p.column) for p in (item.location, item.end_location))
        return replace(item, location=start, end_location=end)

    return [
        replace(moved(found), related=tuple(map(moved, found.related)))
        for found in most_specific(checker.check(path, finder.for_folder(Path.cwd())).findings)
    ]
