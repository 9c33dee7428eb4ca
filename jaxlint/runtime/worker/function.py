"""Watch one call in this process, of code that has been imported already."""

import ast
import builtins
import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any

import jax

from jaxlint.runtime.records import Observations, Suspect
from jaxlint.runtime.rewriting import importing
from jaxlint.runtime.rewriting.instrument import instrument
from jaxlint.runtime.rewriting.nodes import PROBES, Tree
from jaxlint.runtime.worker import calls, frames
from jaxlint.runtime.worker.probes import Probes

Key = tuple[str, str, int, tuple[str, ...], tuple[str, ...]]


def observe_call(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    suspects: Sequence[Suspect],
    sources: Mapping[str, str],
) -> tuple[Observations, set[int]]:
    """What was seen, and the suspects that the call reached. An unpredicted error is raised."""
    probes = Probes(suspects, record_keys=True)
    if hasattr(function, "trace") and hasattr(function, "lower"):
        function = calls.watched(probes, function, None, {})
    with _probed(probes, suspects, sources):
        try:
            function(*args, **kwargs)
        except Exception as error:
            probes.is_complete = False
            if not probes.examine(error):
                raise
        seen = probes.finish("the line was not reached")
    return seen, {n for n, witness in probes.witnesses.items() if witness.reached or witness.proof}


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _key(code: CodeType) -> Key:
    file, parameters = frames.real_path(code.co_filename), code.co_varnames[: code.co_argcount]
    return file, code.co_qualname, code.co_firstlineno, code.co_freevars, parameters


@contextmanager
def _probed(
    probes: Probes, suspects: Sequence[Suspect], sources: Mapping[str, str]
) -> Iterator[None]:
    """Give the live functions of these files rewritten code, for a while."""
    rewritten: dict[Key, list[CodeType]] = {}
    for file, text in sources.items():
        tree = Tree(file, ast.parse(text))
        instrument(tree, suspects, go_on=False)
        for code in _codes(importing.compiled(tree, file)):
            rewritten.setdefault(_key(code), []).append(code)
    live = [f for f in gc.get_objects() if type(f) is FunctionType]
    # Two lambdas on one line cannot be told apart, and are left as they are.
    originals = [(f, f.__code__) for f in live if len(rewritten.get(_key(f.__code__), ())) == 1]
    outer = getattr(builtins, PROBES, None)
    setattr(builtins, PROBES, probes)
    probes.install()
    jax.clear_caches()  # A function that is compiled already would pass no probe.
    try:
        for function, code in originals:
            function.__code__ = rewritten[_key(code)][0]
        yield
    finally:
        for function, code in originals:
            function.__code__ = code
        probes.uninstall()
        jax.clear_caches()
        if outer is not None:
            setattr(builtins, PROBES, outer)
