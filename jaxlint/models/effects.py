"""Side effects and hidden inputs under a trace."""

import ast
import re
from collections.abc import Hashable, Iterable
from typing import Literal, NamedTuple

from jaxlint.domain.context import Place, Trace, Write
from jaxlint.domain.events import (
    HostInput,
    HostRandomness,
    OuterIterator,
    OuterWrite,
    Output,
    StaleCapture,
)
from jaxlint.domain.join import same
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue, ListValue
from jaxlint.domain.store import MISSING, Cell
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import NO_NOTES, NONE, Data, Notes, Seq, Value
from jaxlint.models.tracers import holds_tracer, use_buffers
from jaxlint.source import Node
from jaxlint.syntax import scopes

# Deeper than this below the traced function, a static effect is taken for a library's bookkeeping.
NEAR = 2


def _depth(m: Machine, trace: Trace) -> int:
    return m.frame.depth - trace.call.frame.depth


ABOUT_TRACING = re.compile(r"trac(e|ing)|compil|\bjit", re.IGNORECASE)
# These run the function on every call, and only a tracer that escapes them is a fault.
RERUN = ("grad", "vmap", "layer", "shard_map", "assumed", "shapes")


def frozen_by(m: Machine, born: int | None = None, *, mapped: bool = False) -> Trace | None:
    """The innermost trace, begun after `born`, that runs Python once for many executions."""
    if any(trace.kind == "shapes" for trace in m.traces):
        return None
    for trace in reversed(m.traces):
        once = trace.kind not in RERUN or (mapped and trace.kind in ("vmap", "shard_map"))
        if once and (born is None or born < trace.born):
            return trace
    return None


def output(m: Machine, call: Call, *, is_log: bool = False) -> Value:
    use_buffers(m, call.values, call.node)
    if not m.traces:
        return NONE
    shown = [leaf.live_tracer for leaf in leaves(call.values) if leaf.kind == "text"]
    tracer = holds_tracer(call.values) or next(filter(None, shown), None)
    if tracer and tracer.trace.kind != "grad":
        m.emit(Output(m.at(call.node), tracer.trace, "tracer"))
    elif trace := frozen_by(m):
        # Deeper in a model, a message is about how the model is built, not about each pass.
        near = _depth(m, trace) <= (1 if is_log else 3)
        deliberate = ABOUT_TRACING.search(m.at(call.node).source.line(call.node.lineno))
        # A helper's conditional message is a warning about its static arguments.
        is_warning = _depth(m, trace) > 1 and any(guard.born > trace.born for guard in m.guards)
        in_body = trace.kind in ("loop", "branch") and near and not (deliberate or is_warning)
        m.emit(Output(m.at(call.node), trace, "body" if in_body else "static"))
    return NONE


def host_randomness(m: Machine, node: Node, seeded_at: int | None) -> None:
    if trace := frozen_by(m, seeded_at, mapped=True):
        m.emit(HostRandomness(m.at(node), trace))


def host_input(m: Machine, call: Call) -> Value:
    trace = frozen_by(m)
    return Data(notes=Notes(host_input=HostInput(m.at(call.node), trace))) if trace else Data()


def host_notes(operands: Iterable[Value]) -> Notes:
    """What is computed on the host from a reading of the clock is such a reading too."""
    for operand in operands:
        if type(operand) is Data and operand.notes.host_input:
            return Notes(host_input=operand.notes.host_input)
    return NO_NOTES


def freeze_host_input(m: Machine, values: Iterable[Data]) -> None:
    """These values reach a JAX operation or the result of a trace."""
    for value in values:
        if value.notes.host_input and value.notes.host_input.trace.active:
            m.emit(value.notes.host_input)


def advance_iterator(m: Machine, born: int, node: Node) -> None:
    # A branch or a checkpoint stands for one execution, so one item is all it should take.
    repeated = [t for t in m.traces if t.born > born and t.kind in ("loop", "jit", "vmap", "pmap")]
    if repeated and frozen_by(m, born, mapped=True):
        trace = repeated[-1]
        if m.closed or _depth(m, trace) <= NEAR:
            m.emit(OuterIterator(m.at(node), trace))


def outer_write(
    m: Machine,
    owner: Cell | Data,
    key: Hashable,
    values: Iterable[Value],
    node: Node,
    *,
    target: Literal["variable", "object"] = "object",
    accumulates: bool = False,
) -> None:
    """Call before a write to `owner`, which is impure if that outlives a trace."""
    born = owner.identity.born if isinstance(owner, Data) else owner.born
    if not m.traces or born > m.traces[-1].born or _is_scratch(m, node):
        return
    if isinstance(owner, Data) and owner.live_tracer:
        return  # The transform made a copy of it.
    tracer = holds_tracer(values, gradients=True)
    trace = tracer.trace if tracer and born < tracer.trace.born else frozen_by(m, born)
    if trace is None or (tracer and tracer.trace.kind in ("layer", "assumed")):
        return
    # A context manager's changes are taken back, and far below a trace lies a framework's state.
    is_manager = m.frame.name in ("__enter__", "__exit__") or (
        m.frame.yields is not None and not tracer
    )
    if is_manager or (not m.closed and _depth(m, trace) > 2 * NEAR):
        return
    if tracer or _was_meant_to_repeat(m, trace, node, accumulates):
        event = OuterWrite(m.at(node), trace, target, leaks=tracer is not None)
        cell = None if isinstance(owner, Data) else owner
        trace.writes.append(Write(event, cell, key, cell.slots.get(key, MISSING) if cell else None))


def _was_meant_to_repeat(m: Machine, trace: Trace, node: Node, accumulates: bool) -> bool:
    """Whether a write of static values counts or logs executions, rather than filling a cache."""
    depth = _depth(m, trace)
    # Both branches are traced, so what one sets directly is set whichever is taken.
    if not (accumulates or (trace.kind == "branch" and depth == 1)) or trace.kind == "checkpoint":
        return False
    written = m.at(node).text.partition("(")[0]
    counts_traces = ABOUT_TRACING.search(written) or any(
        p.frame.name.startswith("test") for p in trace.call.outwards()
    )
    owner = re.split(r"\[|\.(append|extend|insert)", written)[0]
    is_conditional = any(g.born > trace.born and owner in g.place.text for g in m.guards)
    return (m.closed or depth <= NEAR) and not counts_traces and not is_conditional


def _is_scratch(m: Machine, node: Node) -> bool:
    """An item of an enclosing function's list that is set and read only by its inner functions."""
    outer = m.traces[-1].call.frame
    if (
        not isinstance(node, ast.Subscript)
        or not isinstance(node.value, ast.Name)
        or not outer.function
    ):
        return False
    name = node.value.id
    if (
        type(outer.scope.slots.get(name)) is not ListValue
        or outer.scope.slots[name] in outer.arguments
    ):
        return False
    return not reads_itself(m, node) and not any(
        scopes.reads(statement, name)
        for statement in scopes.statements(
            getattr(outer.function.node, "body", []) if outer.statement else []
        )
        if not hasattr(statement, "body") and statement.lineno >= m.traces[-1].call.node.lineno
    )


def reads_itself(m: Machine, target: Node) -> bool:
    """Whether the running statement computes the target's new value from its old one."""
    statement = m.frame.statement
    if not m.traces or not isinstance(statement, ast.Assign):
        return isinstance(statement, ast.AugAssign)
    text = ast.unparse(target.value if isinstance(target, ast.Subscript) else target)
    return isinstance(statement.value, ast.BinOp) and any(
        isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) == text
        for node in ast.walk(statement.value)
    )


def report_writes(m: Machine, trace: Trace) -> None:
    """At the end of a trace: report the writes that it did not take back."""
    first: dict[tuple[int, object], object] = {}
    for event, cell, key, before in trace.writes:
        before = first.setdefault((id(cell), key), before)
        if cell is None or not _is_restored(cell, before, cell.slots.get(key, MISSING), event):
            m.emit(event)


def _is_restored(cell: Cell, before: object, after: object, event: OuterWrite) -> bool:
    if event.leaks:
        held = cell if type(cell) in (ListValue, DictValue) else after
        return not isinstance(held, Value) or not any(leaf.tracer for leaf in leaves([held]))
    if type(before) is Seq and type(after) is Seq:
        return after.exact and before.items == after.items
    return isinstance(before, Value) and isinstance(after, Value) and same(before, after)


class Capture(NamedTuple):
    """A compiled function read this value from outside and will not read it again."""

    compiled: Hashable
    value: Value
    read: Place


def capture(m: Machine, cell: Cell, key: Hashable, value: Value, node: Node) -> None:
    if m.captures is not None and m.traces and cell.born < m.traces[0].born:
        m.captures.append((cell, key, value, m.at(node)))
        if type(value) is Data and value.kind == "numpy":
            capture_array(m, value, node)


def capture_array(m: Machine, array: Data, node: Node) -> None:
    """A NumPy array that a compiled function reads is copied into it."""
    if m.captures is not None and m.traces and array.identity.born < m.traces[0].born:
        m.captures.append((m.ledger, array.identity, array, m.at(node)))


def rebind_array(m: Machine, array: Data, node: Node) -> None:
    if m.is_watching:
        rebind(m, m.ledger, array.identity, Data(), node)


def watch(m: Machine, compiled: Hashable) -> None:
    for cell, key, value, read in m.captures or ():
        watchers = m.ledger.slots.get(("watch", cell, key), ())
        if not any(watcher.compiled == compiled for watcher in watchers):
            m.note(("watch", cell, key), (*watchers[-3:], Capture(compiled, value, read)))
            m.is_watching = True


def rebind(m: Machine, cell: Cell, key: Hashable, value: Value, node: Node) -> None:
    """Call on a write while `m.is_watching`."""
    if not m.traces:
        for watcher in m.ledger.slots.get(("watch", cell, key), ()):
            stale = MISSING if same(value, watcher.value) else (m.at(node), watcher.read)
            m.note(("stale", watcher.compiled), stale)


def call_compiled(m: Machine, compiled: Hashable, node: Node) -> None:
    if stale := m.ledger.slots.get(("stale", compiled)):
        write, read = stale
        m.emit(StaleCapture(write, read, m.at(node)))


def clear_caches(m: Machine) -> Value:
    for key in list(m.ledger.slots):
        if type(key) is tuple and key[0] in ("watch", "stale"):
            m.note(key)
    return NONE
