"""Crossing into and out of a trace."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from jaxlint.domain.array_traits import Traits, has_axes, is_integral, own_traits
from jaxlint.domain.context import Repeat, Trace
from jaxlint.domain.join import widen
from jaxlint.domain.key_arrays import COPIES, count_of
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    FILTERED,
    REGISTERED,
    UNKNOWN_RECORD,
    Bound,
    Call,
    DictValue,
    Function,
    FunctionNode,
    Instance,
    ListValue,
    Partial,
    Transformed,
)
from jaxlint.domain.trees import constants, exact_items, leaves, map_leaves, nodes
from jaxlint.domain.values import (
    NO_NOTES,
    NONE,
    Data,
    External,
    Foreign,
    Identity,
    Kind,
    Notes,
    Slope,
    Tracer,
    Value,
    is_array,
    is_const,
    is_number,
    kind_of,
    present,
    term,
)
from jaxlint.models import (
    dependence,
    effects,
    fields,
    nnx_state,
    singularities,
    unflattening,
    weights,
    writes,
)
from jaxlint.models.key_validity import DERIVED
from jaxlint.models.tracers import (
    abstract,
    result_tracer,
    slope_of,
    strongest,
    with_slope,
)
from jaxlint.per_node import per_node
from jaxlint.source import Node

Adjust = Callable[[Data], None]


class Signature(NamedTuple):
    positional: tuple[str, ...]
    required: int
    required_keywords: tuple[str, ...]
    variadic: bool
    function: Function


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
        return Signature(*_parameters(callee.node), callee)
    if not isinstance(callee, (Bound, Partial)) or not (inner := signature(callee.function)):
        return None
    taken, given = (1, {}) if isinstance(callee, Bound) else (len(callee.args), callee.kwargs)
    rest = inner.positional[taken:]
    cut = next((i for i, name in enumerate(rest) if name in given), len(rest))
    required = max(inner.required - taken, 0)
    keywords = tuple(n for n in (*rest[cut:required], *inner.required_keywords) if n not in given)
    return Signature(rest[:cut], min(required, cut), keywords, inner.variadic, inner.function)


@per_node
def _parameters(function: FunctionNode) -> tuple[tuple[str, ...], int, tuple[str, ...], bool]:
    args = function.args
    names = tuple(argument.arg for argument in (*args.posonlyargs, *args.args))
    pairs = zip(args.kwonlyargs, args.kw_defaults, strict=True)
    keywords = tuple(argument.arg for argument, default in pairs if default is None)
    return names, len(names) - len(args.defaults), keywords, bool(args.vararg)


def unknown_call(callee: Value, node: Node) -> Call:
    """A call by a caller that is not known. A parameter with a default keeps it."""
    found = signature(callee)
    if found is None:
        return Call(node, [], rest=Data(), more_keywords=True, is_supposed=True)
    if type(callee) is Transformed and _is_open_partial(callee):
        # Its keywords may bind any parameter but the first.
        first: list[Value] = [Data()] if found.required else []
        return Call(node, first, more_keywords=True, is_supposed=True)
    keywords: dict[str, Value] = {name: Data() for name in found.required_keywords}
    rest = Data() if found.variadic and found.required == len(found.positional) else None
    # A tuple with an entry for each argument says how many are passed.
    options = callee.options if type(callee) is Transformed else {}
    listed = [
        exact_items(options.get(name)) or () for name in ("in_shardings", "in_specs", "in_axes")
    ]
    needed = max(*map(len, listed), _last_differentiated(callee) + 1)
    count = max(found.required, min(needed, len(found.positional)))
    by_position = count if rest else _before_static_keywords(found.positional[:count], options)
    keywords |= {name: Data() for name in found.positional[by_position:count]}
    return Call(node, [Data() for _ in range(by_position)], keywords, rest, is_supposed=True)


def _before_static_keywords(parameters: Sequence[str], options: Mapping[str, Value]) -> int:
    """Beside `static_argnums`, a name is static only as a keyword, and callers will know that."""
    numbered = [n for n in constants(options.get("static_argnums")) or () if type(n) is int]
    named = (constants(options.get("static_argnames")) or ()) if numbered else ()
    later = (n for n, name in enumerate(parameters) if name in named and n > max(numbered))
    return next(later, len(parameters))


def _last_differentiated(callee: Value) -> int:
    """The highest position in the `argnums` of any transform that the callee is wrapped in."""
    if type(callee) is not Transformed:
        return -1
    numbers = [n for n in constants(callee.options.get("argnums")) or () if type(n) is int]
    return max([*numbers, _last_differentiated(callee.function)])


def _is_open_partial(callee: Value) -> bool:
    while isinstance(callee, (Transformed, Partial)):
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
    adjust: Adjust | None = None,
    floats_only: bool = False,
) -> Value:
    """What a function receives for a traced argument. If `filtered`, only arrays are traced."""
    is_of_nnx = _holds_nnx_module(tree)
    filtered |= is_of_nnx
    slope = Slope(tracer.trace) if tracer.trace.is_reverse else tracer.slope

    def own(existing: Tracer | None) -> Tracer:
        # Differentiating a value that is already abstract does not make it concrete.
        outer = abstract(existing)
        chosen = outer if outer and outer.trace.active and not abstract(tracer) else tracer
        return with_slope(chosen, slope or (existing and existing.slope)) or chosen

    were_arrays: set[Value] = set()

    def leaf(value: Value) -> Value:
        was_array = kind_of(value) not in ("scalar", "unknown")
        if type(value) is Instance:
            return _custom_node(m, value, tracer, filtered, adjust)
        if type(value) is Foreign and tracer.trace.is_reverse and tracer.slope is None:
            return weights.differentiated(value, own(None))
        if type(value) is External and not filtered:
            value = Data()  # Data from a library, such as a flag or a data set.
        if kind_of(value) == "scalar":
            if filtered:
                return value
            is_flag = is_const(value, True) or is_const(value, False)
            traits = Traits(is_integral(value), number=term(value))
            identity = Identity(step=traits) if traits.integers or type(value) is Data else None
            notes = effects.host_notes([value])
            value = Data("mask" if is_flag else "array", None, (), notes, identity)
        if type(value) is not Data or value.kind in ("text", "ref"):
            return value
        if floats_only and (is_integral(value) or value.kind in ("numpy", "key")):
            return value
        kind: Kind = "array" if value.kind == "numpy" else value.kind
        if is_of_nnx and value.kind == "numpy" and not has_axes(value):
            kind = "unknown"  # NNX keeps NumPy's scalars static.
        kind = "tree" if kind == "unknown" and not filtered else kind
        result = Data(kind, own(value.tracer), value.shape, value.notes, value.identity)
        if adjust:
            adjust(result)
        if was_array:
            were_arrays.add(result)
        return result

    def perhaps_static(value: Value) -> Value:
        return (
            value.as_kind("unknown") if type(value) is Data and value not in were_arrays else value
        )

    def record(copy: Instance) -> None:
        copy.tracer = own(copy.tracer)
        copy.slots.pop(FILTERED, None)
        for name, field in copy.slots.items() if copy.cls is UNKNOWN_RECORD else ():
            copy.slots[name] = map_leaves(field, perhaps_static)
        if filtered:
            copy.slots[FILTERED] = NONE
        if copy.cls.family == "nnx" and tracer.trace.name in weights.NNX_GRADIENTS:
            weights.hold_all_but_parameters(copy)

    return map_leaves(tree, leaf, record)


def _holds_nnx_module(tree: Value) -> bool:
    """The plain attributes of an NNX module stay static under every transform."""
    if type(tree) is Data:
        return False
    return any(type(node) is Instance and node.cls.family == "nnx" for node in nodes([tree]))


def _custom_node(
    m: Machine, node: Instance, tracer: Tracer, filtered: bool, adjust: Adjust | None
) -> Value:
    """An instance of a class that flattens itself, or of one that JAX may or may not know."""
    flatten = node.cls.find("tree_flatten")
    if node.cls.family == "linen" or (filtered and not flatten):
        return node  # A leaf that is no array, which a filtered transform passes as it is.
    parts = exact_items(m.call(flatten, Call(tracer.trace.call.node, [node]))) if flatten else None
    m.dead = False
    if parts and len(parts) == 2:
        fields.check_auxiliary(m, node, parts[1], tracer.trace.call)
    # A node of the same class is left out: it may be this one, and the walk would never end.
    dynamic = [
        v
        for v in nodes(parts[:1] if parts else ())
        if type(v) is not Instance or v.cls is not node.cls
    ]

    static = nodes(parts[1:] if parts else ())

    def slot(value: Value) -> Value:
        if value in dynamic and value in static:
            return Data()  # One number stands in two attributes, and only one of them is traced.
        if value in dynamic:
            return traced(m, value, tracer, filtered=filtered, adjust=adjust)
        if is_array(value) and not parts:  # Whatever flattens it cannot keep an array static.
            return traced(m, value, tracer, adjust=adjust)
        if type(value) is Instance and not parts and value.cls.find(REGISTERED):
            return Data()  # A node in a node, so it may well be copied too.
        if isinstance(value, (ListValue, DictValue)) and not parts:
            return Data()  # It is copied, unless it is kept static.
        if adjust and not parts and type(value) is Data:
            return value.renamed()  # It may be a leaf, and then differs from item to item.
        return value if parts else widen(value)

    return Instance(node.cls, {name: slot(value) for name, value in node.slots.items()})


def per_item(repeat: Repeat, varies: frozenset[str] = frozenset()) -> Adjust:
    """For `traced`: the function sees one slice of each array, and every slice differs."""

    def adjust(leaf: Data) -> None:
        if (first := own_traits(leaf).first) is not None:
            repeat.counters[leaf.identity.child(0)] = first
        # Named as the first slice, so that two maps over the same keys count as reuse.
        whole, leaf.identity = leaf.identity, leaf.identity.child(0)
        leaf.shape = leaf.shape[1:] if leaf.shape else None
        leaf.notes = leaf.notes.across_items()
        if whole.step != COPIES:
            repeat.inputs.add(leaf.identity)
            has_an_end = whole.step == DERIVED or -1 in (whole.children or ())
            others = range(1, count_of(whole) or 0) or (-1,) * has_an_end
            repeat.stands_for[leaf.identity] = [whole.child(i) for i in others]
            leaf.notes = leaf.notes._replace(varies=varies | leaf.notes.varies)

    return adjust


def run_under(
    m: Machine, trace: Trace, function: Value, call: Call, repeat: Repeat | None = None
) -> Value:
    """Call a function whose arguments have been given their tracers."""
    outer = m.traces, m.staging, m.repeats
    m.traces += (trace,)
    m.staging = trace if trace.stages else m.staging
    if repeat:
        m.repeats += (repeat,)
        # A record's fields that are not known yet differ from item to item as well.
        records = [node for node in nodes(call.values) if type(node) is Instance and node.tracer]
        repeat.inputs.update(r.identity for r in records if r.tracer and r.tracer.trace is trace)
    try:
        if trace.kind in ("jit", "loop", "vmap"):
            unflattening.rebuild(m, trace, call.values)
        result = m.call(function, call)
        if m.dead:
            m.dead, result = False, Data()
        effects.freeze_host_input(m, leaves([result]))
        writes.report_writes(m, trace)
        if trace.changes:
            nnx_state.report(m, trace, call, result)
        return result
    finally:
        m.traces, m.staging, m.repeats = outer


def parameter_tracer(trace: Trace, function: Value, position: int) -> Tracer:
    found = signature(function)
    names = found.positional if found else ()
    return Tracer(trace, names[position] if position < len(names) else "args")


def returned(
    m: Machine,
    trace: Trace,
    result: Value,
    inputs: Sequence[Value],
    *,
    filtered: bool = False,
    stacked: bool = False,
    adds_axis: bool = True,
    as_it_is: bool = False,
) -> Value:
    """What the caller receives. A `stacked` result is put together from each run of the body.

    With `as_it_is`, Python's and NumPy's values may come back without being made arrays.
    """
    trace.active = False
    as_it_is |= _holds_nnx_module(result)
    filtered |= as_it_is
    outer = Data(tracer=strongest(nodes(inputs))) if m.traces else None

    def tracer_of(value: Value) -> Tracer | None:
        tracer = result_tracer(m, [outer, value]) if outer else None
        is_followed = not trace.is_reverse and getattr(value, "tracer", None)
        return with_slope(tracer, slope_of(value)) if is_followed and m.differentiating else tracer

    def array(value: Value) -> Value:
        if type(value) is not Data or value.kind == "text" or (filtered and value.kind == "scalar"):
            return value
        tracer = tracer_of(value)
        if as_it_is and value.kind == "numpy":
            return Data("unknown", tracer)
        kind: Kind = "array" if value.kind in ("numpy", "scalar") else value.kind
        kind = "unknown" if kind == "tree" and tracer is None else kind
        # Whatever the function is, only arrays come out of JAX's own transforms.
        is_of_jax = kind == "unknown" and not filtered and trace.kind != "shapes"
        is_new = value.identity.step is None and value.identity.born > trace.born
        if is_of_jax and is_new:
            value.identity.step = Traits(is_of_jax=True)
        if is_of_jax and m.staging and tracer and (is_new or stacked):
            kind = "tree"
        if stacked:
            varies = value.notes.varies - (trace.axes or frozenset())
            is_wide = is_array(value) if adds_axis else has_axes(value)
            traits = Traits(has_axes=is_wide, is_of_jax=is_of_jax)
            identity = Identity(step=traits) if any(traits) else None
            whole = Data(kind, tracer, None, Notes(varies=varies) if varies else NO_NOTES, identity)
            if trace.kind == "vmap" or slope_of(value):  # A carry may bring in what no link shows.
                dependence.link(m, whole, [value], trace.call.node)
            if trace.kind == "vmap":
                singularities.record(m, whole, "same", [value], trace.call.node)
            return whole
        return Data(kind, tracer, value.shape, value.notes, value.identity)

    def attribute(value: Value) -> Value:
        """A class that flattens itself may keep any number static."""
        is_of_the_host = type(value) is Data and value.kind in ("numpy", "scalar")
        return Data("unknown", tracer_of(value)) if is_of_the_host else array(value)

    def leaf(value: Value) -> Value:
        if is_number(value) and not filtered:
            return Data("array", tracer_of(value), None if stacked else ())
        if type(value) is Instance and value.born > trace.born:
            return Instance(
                value.cls, {k: map_leaves(v, attribute) for k, v in value.slots.items()}
            )
        return array(value)

    def record(copy: Instance) -> None:
        copy.tracer = tracer_of(copy)
        if stacked:
            copy.identity = Identity()

    return map_leaves(result, leaf, record)
