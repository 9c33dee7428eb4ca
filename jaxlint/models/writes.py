"""Writes, under a trace, to something that outlives it."""

import ast
import re
from collections.abc import Hashable, Iterable
from typing import Literal

from jaxlint.domain.context import Trace, Write
from jaxlint.domain.events import (
    OuterWrite,
)
from jaxlint.domain.join import same
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import FILTERED, UNSEEN, DictValue, Instance, ListValue
from jaxlint.domain.store import MISSING, Cell
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import TREE_STRUCTURE, Data, Foreign, Identity, Seq, Tracer, Value
from jaxlint.models import asking, captures
from jaxlint.models.effects import ABOUT_TRACING, NEAR, depth_in, frozen_by
from jaxlint.models.host_paths import is_for_eager_calls
from jaxlint.models.tracers import holds_tracer
from jaxlint.source import Node
from jaxlint.syntax import scopes

Target = Literal["variable", "object"]
RETURNS_A_FIELD = r'.*\s+("""[^"]*"""\s+)?return self\.\w+\s'


def outer_write(
    m: Machine,
    owner: Cell | Data,
    key: Hashable,
    values: Iterable[Value],
    node: Node,
    *,
    target: Target = "object",
    accumulates: bool = False,
) -> None:
    """Call before a write to `owner`, which is impure if that outlives a trace."""
    born = owner.identity.born if isinstance(owner, Data) else owner.born
    if not m.traces or born > m.traces[-1].born or _is_scratch(m, node):
        return
    if isinstance(owner, Data) and (owner.live_tracer or (key is None and _is_copied(m, owner))):
        return  # The transform made a copy of it.
    values = list(values)
    if values and all(map(_is_a_structure, values)):
        return  # This is the way to get one out of a trace.
    tracer = holds_tracer(values, gradients=True) or _of_an_argument(m, values)
    trace = tracer.trace if tracer and born < tracer.trace.born else frozen_by(m, born)
    if trace is None or (tracer and tracer.trace.kind in ("layer", "assumed", "shapes")):
        return
    # A context manager's changes are taken back, and far below a trace lies a framework's state.
    is_manager = m.frame.name in ("__enter__", "__exit__") or (
        m.frame.yields is not None and not tracer
    )
    if is_manager or _is_put_back(m, node) or (not m.closed and depth_in(m, trace) > 2 * NEAR):
        return
    if m.run.is_test and (not tracer or ABOUT_TRACING.search(m.at(node).text.partition("(")[0])):
        return  # A test looks at what happens while tracing.
    is_fault = tracer or _was_meant_to_repeat(m, trace, node, accumulates)
    if is_fault and not is_for_eager_calls(m, trace) and not _may_be_computed(m, owner, node):
        event = OuterWrite(m.at(node), trace, target, leaks=tracer is not None)
        cell = None if isinstance(owner, Data) else owner
        trace.writes.append(Write(event, cell, key, cell.slots.get(key, MISSING) if cell else None))


def _is_a_structure(value: Value) -> bool:
    if type(value) is Foreign:
        return value.maker == "static half"
    return type(value) is Data and value.identity.step is TREE_STRUCTURE


def _may_be_computed(m: Machine, owner: Cell | Data, target: Node) -> bool:
    """A container that is an unknown object's attribute may be made anew by a property."""
    name = owner.identity.step if type(owner) is Data and owner.kind == "unknown" else None
    if type(name) is not str or type(target) is not ast.Subscript:
        return False
    getter = re.compile(rf"@property\s+def {re.escape(name)}\((?!{RETURNS_A_FIELD})")
    return any(getter.search(source.text) for source in (m.run.source, *m.run.loaded()))


def _is_put_back(m: Machine, target: Node) -> bool:
    """Whether a `finally` assigns the same target: a generator's, or one around the transform."""
    frame = m.traces[-1].call.frame if m.frame.yields is None else m.frame
    if (function := frame.function) is None:
        return False
    cleanups = [s.finalbody for s in scopes.own_statements(function.node) if type(s) is ast.Try]
    undone = (t for block in cleanups for s in block for t in scopes.targets(s))
    return ast.unparse(target) in map(ast.unparse, undone)


def _of_an_argument(m: Machine, values: list[Value]) -> Tracer | None:
    """A whole argument holds tracers, unless a filter or an axis of `None` has spared it."""
    for value in values:
        if type(value) is Data or type(value) is Instance:
            for trace in m.traces:
                if value.identity in trace.perhaps_mapped:
                    return Tracer(trace, "")
        if type(value) is Instance and value.tracer and value.tracer.trace.active:
            is_traced = UNSEEN in value.slots and FILTERED not in value.slots
            if is_traced and value.cls.family != "nnx":
                return value.tracer
    return None


def _is_copied(m: Machine, container: Data) -> bool:
    identity: Identity | None = container.identity
    while identity is not None and container.kind == "unknown":
        if any(identity in trace.copied for trace in m.traces):
            return True
        identity = identity.parent
    return False


def _was_meant_to_repeat(m: Machine, trace: Trace, node: Node, accumulates: bool) -> bool:
    """Whether a write of static values counts or logs executions, rather than filling a cache."""
    depth = depth_in(m, trace)
    # Both branches are traced, so what one sets directly is set whichever is taken.
    if not (accumulates or (trace.kind == "branch" and depth == 1)) or trace.kind == "checkpoint":
        return False
    written = m.at(node).text.partition("(")[0]
    counts_traces = ABOUT_TRACING.search(written) or any(
        p.frame.name.startswith("test") for p in trace.call.outwards()
    )
    owner = re.split(r"\[|\.(append|extend|insert)", written)[0]
    # A write that tests its own target, or that a helper makes now and then, fills a cache.
    guards = [guard for guard in m.guards if guard.born > trace.born]
    is_conditional = any(
        (depth > 1 and not m.closed) or owner in asking.wording(g.place) for g in guards
    )
    # Far inside another file, it is a library's own bookkeeping, such as a count of its objects.
    is_own = depth <= 2 * NEAR or m.frame.scope.source is m.run.source
    is_near = depth <= NEAR or (m.closed and is_own)
    return is_near and not counts_traces and not is_conditional


def _is_scratch(m: Machine, node: Node) -> bool:
    """An item of a local list or dict that only the inner functions set and read."""
    outer, call = m.traces[-1].call
    name = scopes.dotted_name(node.value) if isinstance(node, ast.Subscript) else ""
    held, function = outer.scope.slots.get(name), outer.function
    if type(held) not in (ListValue, DictValue) or held in outer.arguments or reads_itself(m, node):
        return False
    if function is None or isinstance(function.node, ast.Lambda):
        return False
    if type(held) is DictValue and _is_read_by_item(function.node, name, call):
        return False
    later = [s for s in scopes.statements(function.node.body) if s.lineno >= call.lineno]
    reads = [
        r for s in later if not isinstance(s, scopes.DEFINITIONS) for r in scopes.reads(s, name)
    ]
    # The call's own arguments are read before the trace, unless a loop comes back to them.
    is_once = not any(repeat.place.frame is outer and repeat.kind != "body" for repeat in m.repeats)
    return all(is_once and scopes.encloses(call, read) for read in reads)


def _is_read_by_item(function: ast.AST, name: str, call: Node) -> bool:
    """A dict that is only handed on whole carries nothing from pass to pass."""
    items = (node for node in scopes.walk(function) if type(node) is ast.Subscript)
    reads = (item for item in items if type(item.ctx) is ast.Load)
    return any(scopes.dotted_name(r.value) == name and not scopes.encloses(call, r) for r in reads)


def reads_itself(m: Machine, target: Node) -> bool:
    """Whether the running statement computes the target's new value from its old one."""
    statement = m.frame.statement
    if not m.traces or not isinstance(statement, ast.Assign):
        return isinstance(statement, ast.AugAssign)
    if scopes.encloses(statement.value, target):
        return False  # It is only read, and that fills a cache.
    text = ast.unparse(target.value if isinstance(target, ast.Subscript) else target)
    if isinstance(step := statement.value, ast.Call) and type(target) is ast.Attribute:
        given = scopes.arguments(step)
        return len(given) > 1 and text in map(scopes.dotted_name, given)  # `s.a = step(s.a, x)`
    if not isinstance(statement.value, ast.BinOp):
        return False
    parts = scopes.walk(statement.value)
    others = [
        part.value for part in parts if type(part) is ast.Subscript and _are_apart(part, target)
    ]
    reads = (part for part in parts if isinstance(part, (ast.Name, ast.Attribute)))
    return any(part not in others and ast.unparse(part) == text for part in reads)


def _are_apart(read: ast.Subscript, target: Node) -> bool:
    """`config["A"]` and `config["B"]`."""
    first, second = (getattr(getattr(item, "slice", None), "value", 0) for item in (read, target))
    return type(first) is str and type(second) is str and first != second


def take_back(m: Machine, stack: Cell) -> bool:
    """A `pop` or a `remove` undoes the last push under a trace. Gives whether there was one."""
    for trace in reversed(m.traces):
        pushes = [index for index, write in enumerate(trace.writes) if write.cell is stack]
        if pushes:
            del trace.writes[pushes[-1]]
            return True
    return False


def forget(m: Machine, owner: Value, *, leaks: bool = False) -> None:
    """Something that is not followed may have undone what the trace wrote to this object.

    A stored tracer is forgotten only with `leaks`.
    """
    for trace in m.traces:
        trace.writes[:] = [
            w for w in trace.writes if w.cell is not owner or (w.event.leaks and not leaks)
        ]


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


def assign(
    m: Machine,
    owner: Cell,
    name: str,
    value: Value,
    node: Node,
    *,
    target: Target | None = "object",
) -> None:
    """Set a variable or an attribute. With no `target`, that is pure under a trace too."""
    if m.traces and target:
        outer_write(m, owner, name, [value], node, target=target, accumulates=reads_itself(m, node))
    if m.is_watching:
        captures.rebind(m, owner, name, value, node)
    m.store.write(owner, name, value)
