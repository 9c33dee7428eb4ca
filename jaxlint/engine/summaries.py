"""Remember costly calls that did nothing but compute a value, and replay them.

A call that reports an event, spends a key or writes to anything older than itself is always
evaluated again, so a summary never has to replay an effect.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from jaxlint.domain.join import CALLABLES, widen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, Function, Instance
from jaxlint.domain.store import Cell
from jaxlint.domain.trees import children, leaves
from jaxlint.domain.values import Const, Data, External, Maybe, Seq, Value, now
from jaxlint.engine import budgets, relevance
from jaxlint.models.tracers import result_tracer, with_slope

MAX_DEPTH = 3


class Summary(NamedTuple):
    result: Value
    arguments: list[Value]
    reads_state: bool  # A constant in the result may have come from an object that can change.


def through_memo(m: Machine, function: Function, call: Call, run: Callable[[], Value]) -> Value:
    # A closure's variables, a captured global and a donated buffer are not part of the key.
    has_key = function.closure.parent is None and not m.has_donated and not m.is_watching
    has_key &= m.stopwatch is None
    key = _key(m, function, call) if has_key and function.node in m.run.costly else None
    summary = m.run.summaries.get(key) if key else None
    if isinstance(summary, Summary):
        return _replay(m, summary.result, summary, call.values)
    start, steps, cut, effects = now(), m.run.steps, m.cut_calls, _effects(m)
    oldest, m.store.oldest_written = m.store.oldest_written, start
    result = run()
    wrote, steps = m.store.oldest_written < start, m.run.steps - steps
    m.store.oldest_written = min(oldest, m.store.oldest_written)
    if steps < budgets.SUMMARY_STEPS or effects != _effects(m):
        return result
    m.run.costly.add(function.node)
    if set(map(type, (result, *call.values))).isdisjoint(CALLABLES):
        outline = _outline(m, function, call)
        calls, spent = m.run.barren.get(outline, (0, 0))
        m.run.barren[outline] = calls + 1, spent + steps
    if (
        has_key
        and not wrote
        and cut == m.cut_calls
        and not m.dead
        and _is_plain(result, call.values)
    ):
        reads_state = any(isinstance(value, Cell) for value in call.values)
        if key := key or _key(m, function, call):
            m.run.summaries[key] = Summary(result, call.values, reads_state)
    return result


def _effects(m: Machine) -> tuple[int, ...]:
    pending = 0
    for trace in m.traces:
        pending += len(trace.writes) + len(trace.creations) + len(trace.changes)
    return len(m.run.events), len(m.spends), pending, len(m.idle_meshes)


def _key(m: Machine, function: Function, call: Call) -> Hashable:
    parts = [_shape(value, 0) for value in (*call.values, call.rest or Const(None))]
    if None in parts:
        return None
    traces = tuple((trace.kind, trace.axes) for trace in m.traces)
    repeats = frozenset(repeat.kind for repeat in m.repeats)
    context = (
        traces,
        repeats,
        bool(m.staging),
        m.closed,
        m.expects_errors,
        bool(m.catches_since),
        m.jit_disabled,
        m.differentiating,
    )
    return (
        function.node,
        tuple(parts),
        tuple(call.kwargs),
        call.more_keywords,
        context,
        m.ledger.slots.get("mesh"),
    )


def _shape(value: Value, depth: int) -> Hashable | None:
    """What a callee can tell about an argument; None if that is too much to serve as a key."""
    if type(value) is Data:
        tracer = value.live_tracer
        return (
            (value.kind, tracer and (tracer.trace.kind, not tracer.slope), value.shape)
            if not any(value.notes)
            else None
        )
    if type(value) is Const:
        return type(value.value), value.value
    if type(value) is External:
        return value.name
    if type(value) is Class or (type(value) is Function and value.closure.parent is None):
        return value
    if type(value) is Instance:
        return value, tuple(value.slots.values())
    if depth >= MAX_DEPTH or not isinstance(value, (Seq, Maybe)):
        return None
    if type(value) is Seq and value.known:
        ends = [_shape(Seq(part), depth) for part in (value.items, *value.known)]
        return None if None in ends else tuple(ends)
    parts = tuple(_shape(item, depth + 1) for item in children(value))
    return (
        None
        if None in parts
        else (type(value) is Maybe, isinstance(value, Seq) and value.exact, parts)
    )


def _is_plain(value: Value, arguments: list[Value], depth: int = 0) -> bool:
    if type(value) is Const or type(value) is External or value in arguments:
        return True
    if type(value) is Data:
        is_blocked = value.tracer and value.tracer.slope and value.tracer.slope.blocked
        return value.kind != "key" and not any(value.notes) and not is_blocked
    if depth >= MAX_DEPTH or not isinstance(value, (Seq, Maybe)):
        return False
    return all(_is_plain(item, arguments, depth + 1) for item in children(value))


def _replay(m: Machine, value: Value, summary: Summary, arguments: list[Value]) -> Value:
    for old, new in zip(summary.arguments, arguments, strict=True):
        if value is old:
            return new
    if type(value) is Data:
        tracer = result_tracer(m, [*arguments, *leaves(arguments)]) if value.tracer else None
        tracer = tracer if value.tracer and value.tracer.slope else with_slope(tracer, None)
        return Data(value.kind, tracer, value.shape, value.notes)
    if type(value) is Seq:
        return Seq(tuple(_replay(m, item, summary, arguments) for item in value.items), value.exact)
    if type(value) is Maybe:
        return Maybe(_replay(m, value.value, summary, arguments))
    return widen(value) if summary.reads_state else value


def _outline(m: Machine, function: Function, call: Call) -> Hashable:
    kinds: list[object] = [
        (v.kind, bool(v.tracer)) if type(v) is Data else type(v) for v in call.values
    ]
    return function.node, bool(m.staging), bool(m.traces), tuple(kinds)


def is_barren(m: Machine, function: Function, call: Call) -> bool:
    """Whether calls like this one have already cost much and shown nothing.

    An entry point and the calls of a script are always followed.
    """
    is_entry = m.frame.depth == m.entry_depth
    if is_entry or function.node not in m.run.costly or relevance.is_thorough(m, function):
        return False
    calls, steps = m.run.barren.get(_outline(m, function, call), (0, 0))
    is_spent = calls >= budgets.BARREN_CALLS and steps >= budgets.BARREN_STEPS
    m.truncated |= is_spent
    return is_spent
