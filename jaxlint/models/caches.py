"""`functools.cache` and `cached_property`: what a trace puts in one, all later calls get."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import chain

from jaxlint.diagnostic import Position
from jaxlint.domain.context import Trace
from jaxlint.domain.events import OuterWrite
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Bound, Call, Class, Function, FunctionNode, Instance, Transformed
from jaxlint.domain.trees import map_leaves
from jaxlint.domain.values import Data, Value, is_array, kind_of, term
from jaxlint.models import data, writes
from jaxlint.models.tracers import holds_tracer, needs_concrete
from jaxlint.patterns import regex
from jaxlint.source import Node, Source

WORD = regex(r"\w+")


def memoised(m: Machine, callee: Transformed, call: Call) -> Value:
    for value in call.values:
        if is_array(value) and needs_concrete(
            m, call, value, "index", "hashing for a cache", gradients=True
        ):
            return Data()
    key = (callee.place.node, *map(_as_key, call.values))
    known: Value | None = m.ledger.slots.get(key)
    if known is not None:
        return known
    result = m.call(callee.function, call)
    if type(result) is Transformed:
        result.born = 0  # Like calls get this one, however their arguments came about.
    if tracer := holds_tracer([result]):
        made_in, trace = callee.place.frame, tracer.trace
        is_outer = made_in.function is None or made_in.born < trace.born
        is_empty = m.closed or _is_only_used_traced(m, callee.function, trace, call.node)
        if is_outer and is_empty and not holds_tracer(call.values):
            m.emit(OuterWrite(m.at(call.node), trace, "cache", leaks=True))
        result = map_leaves(result, lambda v: Data(v.kind, None, v.shape) if type(v) is Data else v)
    m.note(key, result)
    return result


def _as_key(argument: Value) -> Hashable:
    """An object, such as a method's `self`, equals itself. Bound methods go by their parts."""
    if type(argument) is Bound:
        return _as_key(argument.function), _as_key(argument.receiver)
    return argument if type(argument) in (Instance, Function, Class) else term(argument)


def cached_property(m: Machine, instance: Instance, name: str, getter: Value, node: Node) -> Value:
    is_managed = instance.cls.family in ("linen", "nnx")
    if m.closed or not m.traces or instance.born >= m.traces[0].born:
        value = m.call(getter, Call(node, [instance]))
        writes.assign(m, instance, name, value, node, target=None if is_managed else "object")
        return value
    # An older object may have been asked before the trace, so little is known of what it gives.
    outer, m.expects_errors = m.expects_errors, True
    value = m.either([lambda: m.call(getter, Call(node, [instance]))], node)
    m.expects_errors, m.dead = outer, False
    tracer = holds_tracer([value])
    if tracer and not is_managed and _is_only_used_traced(m, getter, m.traces[0], node):
        m.emit(OuterWrite(m.at(node), tracer.trace, "cache", leaks=True))
    # What NumPy has made is of NumPy, whenever that was.
    return data.part(
        m, instance.identity, name, Data("numpy") if kind_of(value) == "numpy" else Data()
    )


def _is_only_used_traced(m: Machine, function: Value, trace: Trace, node: Node) -> bool:
    """Whether its file names it nowhere but under `jit`, and so does not fill the cache eagerly."""
    if type(function) is not Function or trace.kind in ("layer", "assumed") or m.run.is_test:
        return False
    source, is_private = function.closure.source, function.name.startswith("_")
    if source is not m.run.source or not (is_private or m.run.is_library):
        return False  # A script beside it may be what fills it.
    frames = [place.frame for place in m.at(node).outwards() if place.frame.born > trace.born]
    way = [function, *(f.function for f in frames if f.function and f.scope.source is source)]
    own = {step.node for step in way}
    # The outermost is named where it is transformed.
    helpers = (step for step in way[:-1] or way if step.node not in m.run.statics)
    return all(
        any(_holds(source, inside, use) for inside in chain(own, m.run.statics))
        for helper in helpers
        for use in _words(source).get(helper.name, ())
    )


def _holds(source: Source, function: FunctionNode, word: Position) -> bool:
    if not function.lineno <= word.row <= (function.end_lineno or 0):
        return False
    end = source.position(function.end_lineno or 0, function.end_col_offset or 0)
    return source.position(function.lineno, function.col_offset) <= word < end


@lru_cache(maxsize=1)
def _words(source: Source) -> dict[str, list[Position]]:
    found: dict[str, list[Position]] = {}
    for row, line in enumerate(source.lines, 1):
        for word in WORD.finditer(line):
            found.setdefault(word[0], []).append(Position(row, word.start() + 1))
    return found
