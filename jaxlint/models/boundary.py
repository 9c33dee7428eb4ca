"""Crossing into and out of a trace."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jaxlint.domain.context import Repeat, Trace
from jaxlint.domain.join import widen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Bound, Call, Function, Instance, Partial, Transformed
from jaxlint.domain.trees import exact_items, leaves, map_leaves, nodes
from jaxlint.domain.values import (
    ARRAY_KINDS,
    NO_NOTES,
    Data,
    Extent,
    Identity,
    Kind,
    Notes,
    Tracer,
    Value,
    is_number,
    present,
)
from jaxlint.models import effects
from jaxlint.models.tracers import result_tracer, strongest
from jaxlint.source import Node


class Signature(NamedTuple):
    positional: tuple[str, ...]
    required: int
    required_keywords: tuple[str, ...]
    variadic: bool
    function: Function

    def name(self, position: int) -> str:
        return self.positional[position] if position < len(self.positional) else "args"


def signature(callee: Value) -> Signature | None:
    """The parameters as `inspect.signature` sees them."""
    callee = present(callee)
    if type(callee) is Transformed:
        return signature(callee.function)
    if type(callee) is Instance:
        method = callee.cls.find("__call__")
        return signature(Bound(method, callee)) if method else None
    if type(callee) is Function:
        if callee.wrapped and (inner := signature(callee.wrapped)):
            return inner
        args = callee.node.args
        names = tuple(argument.arg for argument in (*args.posonlyargs, *args.args))
        keywords = tuple(a.arg for a in args.kwonlyargs if a.arg not in callee.defaults)
        return Signature(
            names, len(names) - len(args.defaults), keywords, bool(args.vararg), callee
        )
    if not isinstance(callee, Bound | Partial) or not (inner := signature(callee.function)):
        return None
    taken, given = (1, {}) if isinstance(callee, Bound) else (len(callee.args), callee.kwargs)
    rest = inner.positional[taken:]
    cut = next((i for i, name in enumerate(rest) if name in given), len(rest))
    required = max(inner.required - taken, 0)
    keywords = tuple(n for n in (*rest[cut:required], *inner.required_keywords) if n not in given)
    return Signature(rest[:cut], min(required, cut), keywords, inner.variadic, inner.function)


def unknown_call(callee: Value, node: Node) -> Call:
    """A call by a caller that is not known. A parameter with a default keeps it."""
    found = signature(callee)
    if found is None or (type(callee) is Transformed and _is_open_partial(callee)):
        return Call(node, [], rest=Data(), more_keywords=True)
    keywords: dict[str, Value] = {name: Data() for name in found.required_keywords}
    rest = Data() if found.variadic and found.required == len(found.positional) else None
    return Call(node, [Data() for _ in range(found.required)], keywords, rest)


def _is_open_partial(callee: Value) -> bool:
    while isinstance(callee, Transformed | Partial):
        if isinstance(callee, Partial) and callee.is_open:
            return True
        callee = callee.function
    return False


def traced(
    m: Machine,
    tree: Value,
    tracer: Tracer,
    *,
    filtered: bool = False,
    adjust: Callable[[Data], None] | None = None,
) -> Value:
    """What a function receives for a traced argument. If `filtered`, only arrays are traced."""

    def own(existing: Tracer | None) -> Tracer:
        # Differentiating a value that is already abstract does not make it concrete.
        keeps = existing and existing.trace.active and tracer.trace.kind == "grad"
        return existing if existing and keeps and existing.trace.kind != "grad" else tracer

    def leaf(value: Value) -> Value:
        if type(value) is Instance:
            return _custom_node(m, value, tracer, filtered, adjust)
        if is_number(value) or type(value) is Extent or getattr(value, "kind", "") == "scalar":
            if filtered:
                return value
            is_flag = type(getattr(value, "value", None)) is bool
            value = Data(
                "mask" if is_flag else "array", None, (), getattr(value, "notes", NO_NOTES)
            )
        if type(value) is not Data or value.kind in ("text", "ref"):
            return value
        kind: Kind = "array" if value.kind == "numpy" else value.kind
        if kind == "unknown" and not filtered:
            kind = "tree"
        notes = value.notes._replace(update="") if value.notes.update else value.notes
        result = Data(kind, own(value.tracer), value.shape, notes, value.identity)
        if adjust:
            adjust(result)
        return result

    def record(copy: Instance) -> None:
        copy.tracer = own(copy.tracer)
        if filtered or copy.cls.family == "nnx":
            copy.slots[FILTERED] = None
        elif FILTERED in copy.slots:
            del copy.slots[FILTERED]

    # The plain attributes of an NNX module stay static under every transform.
    if not filtered and any(type(n) is Instance and n.cls.family == "nnx" for n in nodes([tree])):
        filtered = True
    return map_leaves(tree, leaf, record)


# The slot, hidden from the program, of a record whose Python scalars were left static.
FILTERED = ("filtered",)


def _custom_node(
    m: Machine,
    node: Instance,
    tracer: Tracer,
    filtered: bool,
    adjust: Callable[[Data], None] | None,
) -> Value:
    """An instance of a class that flattens itself, or of one that JAX may or may not know."""
    if node.cls.family == "linen":
        return node
    if node.cls.find("tree_flatten") and node.cls.find("tree_unflatten") and len(m.traces) < 8:
        at = tracer.trace.call.node
        parts = exact_items(m.call(m.attribute(node, "tree_flatten", at), Call(at, [])))
        if parts and len(parts) == 2 and not m.dead:
            dynamic = {id(part) for part in nodes([parts[0]])}
            slots = {
                name: traced(m, item, tracer, filtered=filtered, adjust=adjust)
                if id(item) in dynamic
                else item
                for name, item in node.slots.items()
            }
            return Instance(node.cls, slots, node.identity)
        m.dead = False
    if filtered:
        return node  # A leaf that is no array, which a filtered transform passes as it is.
    return Instance(node.cls, {k: widen(v) for k, v in node.slots.items()})


def per_item(repeat: Repeat, varies: frozenset[str] = frozenset()) -> Callable[[Data], None]:
    """For `traced`: the function sees one slice of each array, and every slice differs."""

    def adjust(leaf: Data) -> None:
        # Named as the first slice, so that two maps over the same keys count as reuse.
        leaf.identity = leaf.identity.child(0)
        repeat.inputs.add(leaf.identity)
        leaf.shape = leaf.shape[1:] if leaf.shape else None
        varies_now = varies | leaf.notes.varies
        derivation = leaf.notes.derivation
        leaf.notes = (
            Notes(derivation=derivation, varies=varies_now)
            if derivation or varies_now
            else NO_NOTES
        )

    return adjust


def run_under(
    m: Machine, trace: Trace, function: Value, call: Call, repeat: Repeat | None = None
) -> Value:
    """Call a function whose arguments have been given their tracers."""
    traces, staging, repeats = m.traces, m.staging, m.repeats
    m.traces += (trace,)
    m.staging = trace if trace.stages else staging
    m.repeats += (repeat,) if repeat else ()
    # A record of unknown fields is not a mapped input by its leaves alone.
    for value in nodes(call.values) if repeat and repeat.inputs is not None else ():
        if repeat and type(value) is Instance and value.tracer and value.tracer.trace is trace:
            repeat.inputs.add(value.identity)
    try:
        result = m.call(function, call)
        if m.dead:
            m.dead, result = False, Data()
        effects.freeze_host_input(m, leaves([result]))
        effects.report_writes(m, trace)
        return result
    finally:
        m.traces, m.staging, m.repeats = traces, staging, repeats


def returned(
    m: Machine,
    trace: Trace,
    result: Value,
    inputs: Sequence[Value],
    *,
    filtered: bool = False,
    stacked: bool = False,
) -> Value:
    """What the caller receives. A `stacked` result has one item for each run of the body."""
    trace.active = False
    outer = strongest(nodes(inputs)) if m.traces else None

    def tracer_of(value: Data | Instance | None) -> Tracer | None:
        return (
            result_tracer(m, [Data(tracer=outer), *([value] if value else [])])
            if m.traces
            else None
        )

    def leaf(value: Value) -> Value:
        if is_number(value) and not filtered:
            return Data("array", tracer_of(None), None if stacked else ())
        if type(value) is Instance:
            slots = {
                k: map_leaves(v, leaf_only) if isinstance(v, Value) else v
                for k, v in value.slots.items()
            }
            return Instance(value.cls, slots) if value.born > trace.born else value
        return leaf_only(value)

    def leaf_only(value: Value) -> Value:
        if type(value) is not Data or value.kind == "text" or (filtered and value.kind == "scalar"):
            return value
        tracer = tracer_of(value)
        kind: Kind = "array" if value.kind in ("numpy", "scalar") else value.kind
        if kind == "tree" and tracer is None:
            kind = "unknown"
        if stacked:
            varies = value.notes.varies - (trace.axes or frozenset())
            return Data(kind, tracer, None, Notes(varies=varies) if varies else NO_NOTES)
        notes = (
            value.notes._replace(update="", host_input=None)
            if value.notes is not NO_NOTES
            else NO_NOTES
        )
        return Data(kind, tracer, value.shape, notes, value.identity)

    def record(copy: Instance) -> None:
        copy.tracer = tracer_of(copy)
        copy.slots.pop(("update",), None)
        if stacked:
            copy.identity = Identity()

    return map_leaves(result, leaf, record)


def is_array(value: Value) -> bool:
    return type(value) is Data and value.kind in ARRAY_KINDS
