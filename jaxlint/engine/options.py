"""The options of a library's jitted function: what has a default, and callers may pass."""

import ast

from jaxlint.domain.events import Concretised
from jaxlint.domain.machine import Machine, Run
from jaxlint.domain.objects import Function, Transformed
from jaxlint.domain.trees import exact_items
from jaxlint.domain.values import Data, Seq, Value, is_none, is_number
from jaxlint.models import boundary, signatures
from jaxlint.patterns import regex

INTEGERS = regex(r"(\w+\.)?([Tt]uple|Sequence)\[int(, \.\.\.)?\]")
OPTIONAL_NUMBER = regex(r"(\w+\.)?Optional\[(int|bool|float)\]|(int|bool|float) \| None")


def traced_options(run: Run, jit: Transformed) -> list[str]:
    """Those that the `jit` decorator of a public function does not make static."""
    if (function := _public_function(run, jit)) is None:
        return []
    traced = (p for p in _offered(function) if p.arg not in run.statics[function.node])
    return [p.arg for p in traced if _is_a_number(function, p)]


def static_switches(run: Run, jit: Transformed) -> list[str]:
    """The static flags and modes, whose defaults may leave a branch unvisited."""
    if (function := _public_function(run, jit)) is None:
        return []
    static = (p.arg for p in _offered(function) if p.arg in run.statics[function.node])
    defaults = {name: getattr(function.defaults.get(name), "value", None) for name in static}
    return [name for name, default in defaults.items() if type(default) in (bool, str)]


def _public_function(run: Run, jit: Transformed) -> Function | None:
    function = jit.function
    if not run.is_library or type(function) is not Function or function.node not in run.statics:
        return None
    return function if signatures.is_public(function) else None


def _offered(function: Function) -> list[ast.arg]:
    given = function.node.args
    return [p for p in (*given.args, *given.kwonlyargs) if not p.arg.startswith("_")]


def _is_a_number(function: Function, parameter: ast.arg) -> bool:
    default, written = function.defaults.get(parameter.arg), parameter.annotation
    if default is not None and is_none(default):
        return bool(written and OPTIONAL_NUMBER.fullmatch(ast.unparse(written)))
    if type(default) is Seq and not default.items:
        return bool(written and INTEGERS.fullmatch(ast.unparse(written)))
    return default is not None and all(map(is_number, exact_items(default) or [default]))


def call_with(option: str, callee: Value, jit: Transformed, m: Machine) -> None:
    """Each is tried alone, so that what fails is known to be due to it."""
    events, start = m.run.events, len(m.run.events)
    call = boundary.unknown_call(callee, jit.place.node)
    call.kwargs[option] = _like(jit.function, option)
    m.call(callee, call)
    m.unentered.clear()
    failures = [e for e in events[start:] if type(e) is Concretised and e.tracer.argument == option]
    events[start:] = [event for event in failures if event.trace.place.node is jit.place.node]
    for event in failures:
        event.trace.overridden = frozenset({option})


def _like(function: Value, option: str) -> Value:
    """Other numbers, in the default's form."""
    items = exact_items(function.defaults[option]) if type(function) is Function else None
    if items is None:
        return Data("scalar")
    return Seq(tuple(Data("scalar") for _ in range(len(items) or 1)))


def call_with_any(switches: list[str], callee: Value, jit: Transformed, m: Machine) -> None:
    call = boundary.unknown_call(callee, jit.place.node)
    call.kwargs |= {name: Data() for name in switches}
    m.call(callee, call)
