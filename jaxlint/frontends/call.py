"""`jaxlint.verify_call`."""

import functools
import inspect
import os
from collections.abc import Callable
from typing import Any

from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver.batch import check_files
from jaxlint.driver.routes import with_imports
from jaxlint.runtime import findings
from jaxlint.settings import Options, SettingsFinder, absolute


def verify(
    function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
) -> list[Diagnostic]:
    path = absolute(_source_file(function))
    try:
        from jaxlint.runtime.worker.function import observe_call
    except ImportError as error:
        raise UsageError(f"`verify_call` needs jax 0.10 or newer: {error}") from error
    finder, read = SettingsFinder(Options()), findings.reader()
    diagnostics = check_files(with_imports(path, finder), finder)
    suspects = findings.suspects(diagnostics, read)
    files = {found.filename for found in diagnostics}
    files |= {part.filename for found in diagnostics for part in found.related}
    sources = {os.path.realpath(file): read(file).text for file in files}
    seen, reached = observe_call(function, args, kwargs, suspects, sources)
    kept = sorted(reached)
    outcomes = {index: seen.outcomes[number] for index, number in enumerate(kept)}
    seen = seen._replace(outcomes=outcomes)
    return findings.observed([diagnostics[number] for number in kept], seen, finder, read)


def _source_file(function: Any) -> str:
    if not callable(function):
        raise UsageError(f"`verify_call` takes a function, not a `{type(function).__name__}`")
    inner = inspect.unwrap(function)
    if isinstance(inner, functools.partial):
        return _source_file(inner.func)
    code = getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)
    if code is None or not os.path.isfile(code.co_filename):
        raise UsageError("`verify_call` needs a function that is defined in a Python file")
    return str(code.co_filename)
