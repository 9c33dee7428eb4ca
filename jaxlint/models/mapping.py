"""`vmap`, `pmap` and Flax's `scan`: a function that sees one item and stands for all."""

from jaxlint.domain.context import Repeat, Replicas, Trace
from jaxlint.domain.events import UnreducedOutput
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue, Instance, ListValue, Partial, Transformed
from jaxlint.domain.trees import exact_items, leaves, map_leaves, nodes, renewed
from jaxlint.domain.values import (
    Const,
    Data,
    External,
    Seq,
    Tracer,
    Value,
    as_int,
    bare,
    is_array,
    is_none,
    is_number,
    kind_of,
)
from jaxlint.models import (
    contracts,
    key_sweeps,
    replicas,
    shard_map,
    sharding,
    staging,
    timing,
    validity,
)
from jaxlint.models.arguments import begin, is_filtered, perhaps_traced, picked, traced_call
from jaxlint.models.boundary import parameter_tracer, per_item, returned, run_under, traced

CARRY = External("flax.nnx.Carry")
CARRY_AND_ROWS = Seq((CARRY, Const(0)))


def vmap(m: Machine, callee: Transformed, call: Call) -> Value:
    is_parallel, filtered = callee.name.endswith("pmap"), is_filtered(callee)
    trace = begin(m, "pmap" if is_parallel else "vmap", callee, call)
    names = sharding.axis_names(callee.options.get("axis_name"))
    trace.axes = None if names is None or callee.is_open else frozenset(names)
    repeat = Repeat("shards" if is_parallel else "body", callee.name, callee.place, m.frame.depth)
    static = picked(callee, "static_broadcasted_argnums", "", call)
    in_axes = Data() if static is None else callee.options.get("in_axes", Const(0))
    if is_parallel:
        trace.replicas = Replicas()
        staging.check_arguments(m, callee, call, trace, static)
    # An axis with no name still tells the shards apart.
    shard_axes = (trace.axes or frozenset({""})) if is_parallel else frozenset()
    adjust = per_item(repeat, shard_axes)

    def argument(tracer: Tracer, axes: Value, value: Value) -> Value:
        def subtree(axis: Value, part: Value) -> Value:
            if is_none(axis):
                if is_parallel:
                    return traced(m, part, tracer, filtered=filtered)
                return _rebuilt(part, trace)
            if as_int(axis) != 0:
                part = map_leaves(renewed(part), bare)
            if as_int(axis) is None:
                if listed is not None and type(part) is Data:
                    trace.perhaps_mapped.append(part.identity)
                return perhaps_traced(part)  # Mapped or not: nothing is claimed.
            return traced(m, part, tracer, filtered=filtered, adjust=adjust)

        return sharding.map_prefix(axes, value, subtree)

    if callee.name in ("jax.vmap", "jax.pmap"):
        contracts.check_in_axes(m, callee, call)
    if callee.name == "jax.vmap" or (callee.name == "jax.pmap" and static == set()):
        contracts.check_mapped(m, callee, call)
    listed = exact_items(in_axes)
    unlisted = in_axes if listed is None else Data()
    args = []
    for position, value in enumerate(call.args):
        axes = listed[position] if listed and position < len(listed) else unlisted
        is_static = position in (static or ())
        if callee.name == "jax.vmap" and as_int(axes) is not None:
            validity.check_traced(m, trace, callee, call, position, value)
        args.append(
            value if is_static else argument(parameter_tracer(trace, callee, position), axes, value)
        )
    kwargs = {name: argument(Tracer(trace, name), Const(0), v) for name, v in call.kwargs.items()}
    inner = call.with_args(args, kwargs)
    inner.rest = call.rest and argument(Tracer(trace, "args"), unlisted, call.rest)
    compiled = staging.cache_key(callee, call, static) if is_parallel and not m.traces else None
    result = staging.run_compiled(m, trace, callee.function, inner, compiled, repeat)
    validity.check_result(m, trace, result)
    if is_parallel:
        shard_map.report_same_draws(m, trace, result, shard_axes)
        _check_unmapped_result(m, callee, trace, result, shard_axes)
        replicas.report(m, trace, callee)
        if not m.traces:
            staging.donate(m, callee, call)
            timing.dispatched(m, call.node)
    # A result whose `out_axes` is None comes back once.
    out_axes = nodes([callee.options.get("out_axes", Const(0))])
    adds_axis = not callee.is_open and all(
        as_int(a) is not None or exact_items(a) for a in out_axes
    )
    filtered |= any(map(is_none, out_axes))
    whole = returned(
        m, trace, result, call.values, filtered=filtered, stacked=True, adds_axis=adds_axis
    )
    return key_sweeps.as_a_split(whole, result, repeat) or whole


def _check_unmapped_result(
    m: Machine, callee: Transformed, trace: Trace, result: Value, axes: frozenset[str]
) -> None:
    """With a tuple of `out_axes`, a None may be there to pick one copy of a log or a metric."""
    # After a collective, what else goes into the result is taken to be replicated.
    is_combined = trace.replicas is not None and trace.replicas.combine
    is_whole = is_none(callee.options.get("out_axes")) and not is_combined
    if is_whole and is_array(result) and (varies := leaves([result])[0].notes.varies & axes):
        m.emit(UnreducedOutput(trace.place, min(varies), False, "unmapped"))


def _rebuilt(tree: Value, trace: Trace) -> Value:
    """An unmapped argument keeps its leaves, but its containers are copies all the same."""
    trace.copied += [leaf.identity for leaf in leaves([tree])]
    return map_leaves(tree, lambda leaf: leaf) if isinstance(tree, (DictValue, ListValue)) else tree


def module_scan(m: Machine, callee: Transformed, call: Call) -> Value:
    trace = begin(m, "loop", callee, call)
    repeat = Repeat("body", callee.name, callee.place, m.frame.depth)
    is_of_nnx = callee.name == "flax.nnx.scan" and not callee.is_open
    listed = exact_items(callee.options.get("in_axes", CARRY_AND_ROWS)) if is_of_nnx else None
    axes = dict(enumerate(listed or ()))

    def argument(position: int, value: Value) -> Value:
        axis = axes.get(position)
        if is_none(axis) and kind_of(value) == "key":
            return value  # Every pass gets this very key.
        is_carried = type(axis) is External and axis.name == CARRY.name
        return _carried(value) if is_carried else map_leaves(renewed(value), bare)

    inner = call.with_args([argument(*given) for given in enumerate(call.args)])
    inner = traced_call(m, callee, inner, trace, set())
    result = run_under(m, trace, callee.function, inner, repeat if listed else None)
    # The carry is among the results, and gains no axis.
    return returned(m, trace, result, call.values, filtered=True, stacked=True, adds_axis=False)


def _carried(carry: Value) -> Value:
    """Its numbers become arrays, unless they may be a module's, which are static."""
    has_a_module = any(type(part) is Instance and part.cls.is_layer for part in nodes([carry]))

    def leaf(value: Value) -> Value:
        if not is_number(value):
            return bare(value)
        return Data("scalar") if has_a_module else Data("array", None, ())

    return map_leaves(renewed(carry), leaf)


def lifted(m: Machine, callee: Transformed, call: Call) -> Value:
    """Linen's `vmap` and `scan`, which map neither the module nor keywords."""
    if not call.args:
        return Data()
    function = Partial(callee.function, (call.args[0],), call.kwargs, call.more_keywords)
    inner = Transformed(callee.name, function, callee.options, callee.place, callee.is_open)
    return (vmap if callee.name.endswith("vmap") else module_scan)(
        m, inner, Call(call.node, call.args[1:], rest=call.rest)
    )


def vectorize(m: Machine, callee: Transformed, call: Call) -> Value:
    trace = begin(m, "vmap", callee, call)
    excluded = picked(callee, "excluded", "", call)

    def converted(position: int, value: Value) -> Value:
        if isinstance(value, (Seq, ListValue)) and position not in (excluded or ()):
            return Data("unknown" if excluded is None else "array")  # It makes a list an array.
        return map_leaves(renewed(value), bare)

    inner = call.with_args([converted(*argument) for argument in enumerate(call.args)])
    result = run_under(m, trace, callee.function, traced_call(m, callee, inner, trace, excluded))
    # On arguments with no spare axis, it adds none.
    return map_leaves(returned(m, trace, result, call.values, stacked=True), bare)
