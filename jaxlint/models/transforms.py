"""The transforms that wrap a function: which arguments each traces, and what it returns."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from jaxlint.domain.context import Repeat, Trace, TraceKind
from jaxlint.domain.events import OuterWrite, SpecMismatch
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, Instance, Partial, Transformed
from jaxlint.domain.trees import constants, exact_items, leaves, map_leaves, renewed
from jaxlint.domain.values import (
    NO_NOTES,
    Const,
    Data,
    External,
    Notes,
    Seq,
    Tracer,
    Value,
    as_int,
    as_text,
    is_given,
    is_none,
    many,
    present,
    term,
)
from jaxlint.models import boundary, effects, flow, shard_map, sharding
from jaxlint.models.boundary import returned, run_under, signature, traced
from jaxlint.models.tracers import holds_tracer, result_tracer, strongest, use_buffers


class Transform(NamedTuple):
    apply: Callable[[Machine, Transformed, Call], Value]
    kind: TraceKind
    options: tuple[str, ...] = ()  # Those that may be passed by position, after the function.
    filtered: bool = False


def wrap(m: Machine, call: Call) -> Value:
    """`jit(f, ...)`, or `jit(...)` as a decorator."""
    transform = TRANSFORMS[call.name]
    options = dict(call.kwargs)
    function = call.get(0) or options.pop("fun", None) or options.pop("f", None)
    if function is None:
        return (
            Data() if call.rest else Partial(External(call.name), (), options, call.more_keywords)
        )
    options |= dict(zip(transform.options, call.args[1:], strict=False))
    function = present(function)
    if type(function) is Class and call.name.startswith("flax.linen."):
        method = Transformed(
            call.name, function.find("__call__") or Data(), options, m.at(call.node), call.is_open
        )
        return Class(
            function.name,
            function.node,
            {"__call__": method},
            function.lineage,
            function.fields,
            function.family,
        )
    result = Transformed(call.name, function, options, m.at(call.node), call.is_open)
    if function in m.unentered and type(function) is Transformed:
        m.unentered.remove(function)
    if not m.frame.scope.is_class:
        m.unentered.append(result)
    return result


def call_transformed(m: Machine, callee: Transformed, call: Call) -> Value:
    if type(callee.function) is not Data:
        m.run.called.add(callee.place.node)
    use_buffers(m, call.values, call.node)
    call = call.with_args(list(call.args), dict(call.kwargs))
    return TRANSFORMS[callee.name].apply(m, callee, call)


def begin(m: Machine, callee: Transformed, call: Call) -> Trace:
    return Trace(TRANSFORMS[callee.name].kind, callee.name, callee.place, m.at(call.node))


def _selected(callee: Transformed, numbers: str, names: str, call: Call) -> set[int | str] | None:
    """The positions and keywords that a pair of options picks; None if they cannot be read."""
    by_number, by_name = (
        constants(callee.options.get(numbers)),
        constants(callee.options.get(names)),
    )
    if by_number is None or by_name is None or callee.is_open:
        return None
    picked: set[int | str] = {name for name in by_name if isinstance(name, str)}
    picked |= {n if n >= 0 else n + len(call.args) for n in by_number if isinstance(n, int)}
    # Given alone, either option covers both ways of passing an argument.
    if picked and not (by_number and by_name):
        found = signature(callee.function)
        if found is None or (found.variadic and not found.positional and by_name):
            return None
        for position, name in enumerate(found.positional):
            if position in picked or name in picked:
                picked |= {position, name}
    return picked


def _trace_arguments(
    m: Machine, callee: Transformed, call: Call, trace: Trace, static: set[int | str] | None
) -> Call:
    if static is None:
        return call
    found, filtered = signature(callee.function), TRANSFORMS[callee.name].filtered

    def argument(key: int | str, value: Value) -> Value:
        name = key if isinstance(key, str) else found.name(key) if found else "args"
        return value if key in static else traced(m, value, Tracer(trace, name), filtered=filtered)

    inner = call.with_args(
        [argument(position, value) for position, value in enumerate(call.args)],
        {name: argument(name, value) for name, value in call.kwargs.items()},
    )
    trace.arguments = [new for new in inner.values if new not in call.values]
    if call.rest and not static:
        inner.rest = argument("args", call.rest)
    return inner


def _jit(m: Machine, callee: Transformed, call: Call) -> Value:
    if m.jit_disabled:
        return m.call(callee.function, call)
    trace, options = begin(m, callee, call), callee.options
    names = "" if trace.kind == "checkpoint" else "static_argnames"
    static = _selected(callee, "static_argnums", names, call)
    is_outermost = not m.traces and trace.kind == "jit"
    given = call.with_args(list(call.args))
    if is_given(options.get("in_shardings")) and static is not None:
        _apply_in_shardings(m, callee, call, static)
    compiled = _cache_key(callee, call, static) if is_outermost else None
    if compiled:
        effects.call_compiled(m, compiled, call.node)
        m.captures = []
    try:
        result = run_under(
            m, trace, callee.function, _trace_arguments(m, callee, call, trace, static)
        )
        if compiled:
            effects.watch(m, compiled)
    finally:
        m.captures = None if is_outermost else m.captures
    layouts = Data() if callee.is_open else options.get("out_shardings")
    if layouts and is_given(layouts):
        fits = shard_map.check_count(m, layouts, result, "out_shardings", callee)
        result = sharding.lay_out(
            m,
            result,
            layouts if fits else Data(),
            "jit",
            callee.place.node if callee.place.frame is m.frame else call.node,
        )
    result = returned(m, trace, result, call.values, filtered=TRANSFORMS[callee.name].filtered)
    if is_outermost:
        flow.leave_jit(m, trace, result)
        _donate(m, callee, given)
    if callee.name.startswith("flax.nnx."):
        _refresh_modules(m, given)
    return result


def _refresh_modules(m: Machine, call: Call) -> None:
    """An NNX transform carries changes back to its arguments."""
    for module in call.values:
        if type(module) is Instance and module.cls.family == "nnx":
            for name, value in list(module.slots.items()):
                if type(value) is Data and value.identity in m.ledger.slots:
                    m.store.write(module, name, value.renamed())


def _apply_in_shardings(
    m: Machine, callee: Transformed, call: Call, static: set[int | str]
) -> None:
    layouts = callee.options["in_shardings"]
    positions = [position for position in range(len(call.args)) if position not in static]
    items = exact_items(layouts)
    if call.is_open or callee.name != "jax.jit":
        return
    if items is not None and len(items) != len(positions):
        if call.node is not callee.place.node:  # Not a stand-in for an unknown caller.
            m.emit(
                SpecMismatch(callee.place, "in_shardings", len(items), len(positions), "argument")
            )
        return
    for position, layout in zip(positions, items or [layouts] * len(positions), strict=True):
        call.args[position] = sharding.lay_out(m, call.args[position], layout, "jit", call.node)


def _cache_key(callee: Transformed, call: Call, static: set[int | str] | None) -> Hashable:
    """Equal for two calls only if the second reuses the first one's trace."""
    if static is None:
        return None
    filtered = TRANSFORMS[callee.name].filtered
    parts: list[Hashable] = [callee.function]
    for key, value in (*enumerate(call.args), *call.kwargs.items()):
        if type(value) is Instance and key in static:
            if value.cls.find("__hash__") or value.cls.family != "plain":
                return None
            parts.append(value)
        elif key in static or (
            filtered and not boundary.is_array(value) and type(value) is not Instance
        ):
            parts.append((key, term(value)))
        else:
            parts.append((key, getattr(value, "shape", None)))
    return tuple(parts)


def _donate(m: Machine, callee: Transformed, call: Call) -> None:
    donated = _selected(callee, "donate_argnums", "donate_argnames", call) or set()
    mode = as_text(callee.options.get("donate")) or "none"
    if mode != "none":
        donated = {*range(mode.endswith("except-first"), len(call.args)), *call.kwargs}
    for key, value in (*enumerate(call.args), *call.kwargs.items()):
        is_module = callee.name.startswith("flax.nnx.") and not boundary.is_array(value)
        for leaf in leaves([value]) if key in donated and not is_module else ():
            if boundary.is_array(leaf) or (leaf.kind == "unknown" and mode == "none"):
                m.note(leaf, m.at(call.node))
                m.has_donated = True


def _grad(m: Machine, callee: Transformed, call: Call) -> Value:
    trace, name = begin(m, callee, call), callee.name.rpartition(".")[2]
    argnums = callee.options.get("argnums", Const(0))
    positions = None if callee.is_open else constants(argnums)
    static = {*range(len(call.args)), *call.kwargs} - set(positions or ())
    inner = _trace_arguments(
        m, callee, call, trace, {k for k in static if isinstance(k, int | str)}
    )
    inner.rest = call.rest
    result = returned(m, trace, run_under(m, trace, callee.function, inner), call.values)
    tracer = strongest(leaves([result, *call.values])) if m.traces else None
    # With `check_vma`, the gradient of a replicated input is summed over the shards.
    sums = any(outer.sums_gradients for outer in m.traces)
    varies = frozenset[str]().union(
        *(leaf.notes.varies for leaf in leaves([result])[:1] if not sums)
    )

    def slope(leaf: Value) -> Value:
        kind = (
            "array"
            if type(leaf) is Const or boundary.is_array(leaf)
            else getattr(leaf, "kind", "unknown")
        )
        shape = getattr(leaf, "shape", None) if "grad" in name else None
        notes = Notes(varies=varies) if varies else NO_NOTES
        return (
            leaf
            if is_none(leaf)
            else Data(
                "array"
                if kind in ("array", "numpy", "scalar")
                else "tree"
                if kind == "tree"
                else "unknown",
                result_tracer(m, [Data(tracer=tracer)]),
                shape,
                notes,
            )
        )

    slopes = [
        map_leaves(renewed(call.get(p) or Data()), slope)
        for p in positions or ()
        if isinstance(p, int)
    ]
    gradient = (
        slopes[0] if type(argnums) is Const and slopes else Seq(tuple(slopes)) if slopes else Data()
    )
    has_aux = callee.options.get("has_aux", Const(False))
    if type(has_aux) is not Const or callee.is_open:
        return Seq((result, gradient)) if "value_and" in name else Data()
    if "value_and" in name:
        value = result if has_aux.value or type(result) is not Data else result.as_kind("array")
        return Seq((value, gradient))
    pair = exact_items(result)
    return Seq((gradient, pair[-1] if pair else Data())) if has_aux.value else gradient


def _vmap(m: Machine, callee: Transformed, call: Call) -> Value:
    trace, options = begin(m, callee, call), callee.options
    names = sharding.axis_names(options.get("axis_name"))
    trace.axes = None if names is None or callee.is_open else frozenset(names)
    is_parallel = trace.kind == "pmap"
    repeat = Repeat("shards" if is_parallel else "body", callee.name, callee.place)
    static = _selected(callee, "static_broadcasted_argnums", "", call) if is_parallel else set()
    in_axes = Data() if callee.is_open or static is None else options.get("in_axes", Const(0))
    found, filtered = signature(callee.function), TRANSFORMS[callee.name].filtered
    adjust = boundary.per_item(
        repeat, (trace.axes or frozenset({""})) if is_parallel else frozenset()
    )

    def argument(name: str, axes: Value, value: Value) -> Value:
        tracer = Tracer(trace, name)

        def subtree(axis: Value, part: Value) -> Value:
            if is_none(axis):
                return traced(m, part, tracer, filtered=filtered) if is_parallel else part
            if as_int(axis) is None:
                return map_leaves(renewed(part), _shapeless)  # Mapped or not: nothing is claimed.
            part = part if as_int(axis) == 0 else map_leaves(renewed(part), _shapeless)
            return traced(m, part, tracer, filtered=filtered, adjust=adjust)

        return sharding.map_prefix(axes, value, subtree)

    listed = exact_items(in_axes)
    args = []
    for position, value in enumerate(call.args):
        axes = in_axes if listed is None else listed[position] if position < len(listed) else Data()
        name = found.name(position) if found else "args"
        args.append(value if position in (static or ()) else argument(name, axes, value))
    inner = call.with_args(args, {k: argument(k, Const(0), v) for k, v in call.kwargs.items()})
    inner.rest = call.rest and argument("args", in_axes if listed is None else Data(), call.rest)
    result = run_under(m, trace, callee.function, inner, repeat)
    if is_parallel:
        shard_map.report_same_draws(m, trace, result)
    result = returned(m, trace, result, call.values, filtered=filtered, stacked=True)
    if is_parallel and not m.traces:
        _donate(m, callee, call)
    return result


def _shapeless(leaf: Value) -> Value:
    return Data(leaf.kind, leaf.tracer) if type(leaf) is Data else leaf


def _custom_derivative(m: Machine, callee: Transformed, call: Call) -> Value:
    """Eagerly and under bare `grad` the function sees concrete values; under `jit`, tracers."""
    if m.staging is None:
        concrete = [map_leaves(value, _without_gradient) for value in call.args]
        result = m.call(callee.function, call.with_args(concrete))
        tracer = strongest(leaves(call.values))
        return map_leaves(
            result,
            lambda v: (
                Data(v.kind, strongest([v, Data(tracer=tracer)]))
                if type(v) is Data and tracer
                else v
            ),
        )
    static = _selected(callee, "nondiff_argnums", "nondiff_argnames", call)
    trace = Trace("checkpoint", callee.name, callee.place, m.at(call.node))
    result = run_under(m, trace, callee.function, _trace_arguments(m, callee, call, trace, static))
    return returned(m, trace, result, call.values)


def _without_gradient(leaf: Value) -> Value:
    if type(leaf) is Data and leaf.tracer and leaf.tracer.trace.kind == "grad":
        return Data(leaf.kind, None, leaf.shape, leaf.notes, leaf.identity)
    return leaf


def _shapes_only(m: Machine, callee: Transformed, call: Call) -> Value:
    _jit(m, callee, call)
    return Data()


def _nnx_scan(m: Machine, callee: Transformed, call: Call) -> Value:
    trace = begin(m, callee, call)
    inner = call.with_args([map_leaves(renewed(value), _shapeless) for value in call.args])
    result = run_under(m, trace, callee.function, _trace_arguments(m, callee, inner, trace, set()))
    return returned(m, trace, result, call.values, filtered=True, stacked=True)


def _memoised(m: Machine, callee: Transformed, call: Call) -> Value:
    """`functools.cache`: a tracer made on the first call is handed to every later trace."""
    if callee in m.unentered:
        m.unentered.remove(callee)
    key = (callee, *map(term, call.values))
    known: Value | None = m.ledger.slots.get(key)
    if known is not None:
        return known
    result = m.call(callee.function, call)
    tracer = holds_tracer([result])
    # A cache that was filled eagerly holds no tracer, and only a script shows that it was not.
    if (
        tracer
        and m.closed
        and callee.place.frame.born < tracer.trace.born
        and not holds_tracer(call.values)
    ):
        m.emit(OuterWrite(m.at(call.node), tracer.trace, "cache", leaks=True))
    result = map_leaves(result, lambda v: Data(v.kind, None, v.shape) if type(v) is Data else v)
    m.note(key, result)
    return result


def call_now(m: Machine, call: Call) -> Value:
    """`eval_shape(f, *args)`, `jvp`, `vjp` and `linearize`, which wrap and call in one step."""
    function, short = call.get(0, "fun", "f") or Data(), call.name.rpartition(".")[2]
    if "eval_shape" in short:
        options: dict[str, Value] = {}
        name = "jax.make_jaxpr" if call.name.startswith("jax.") else "equinox.filter_make_jaxpr"
        return _shapes_only(
            m, Transformed(name, function, options, m.at(call.node)), call.with_args(call.args[1:])
        )
    primals = exact_items(call.get(1, "primals")) if "jvp" in short else call.args[1:]
    trace = Trace("grad", call.name, m.at(call.node), m.at(call.node))
    filtered, found = "filter" in short, signature(function)
    args = [
        traced(m, value, Tracer(trace, found.name(i) if found else "args"), filtered=filtered)
        for i, value in enumerate(primals or ())
    ]
    inner = Call(call.node, args, rest=Data() if primals is None else call.rest)
    result = returned(m, trace, run_under(m, trace, function, inner), call.values)
    return (
        many()
        if "has_aux" in call.kwargs
        else Seq((result, renewed(result) if "jvp" in short else Data()))
    )


VMAP = ("in_axes", "out_axes", "axis_name")
GRAD = ("argnums", "has_aux")
TRANSFORMS = {
    "jax.jit": Transform(_jit, "jit"),
    "jax.checkpoint": Transform(_jit, "checkpoint"),
    "jax.make_jaxpr": Transform(_shapes_only, "shapes", ("static_argnums",)),
    "jax.vmap": Transform(_vmap, "vmap", VMAP),
    "jax.pmap": Transform(_vmap, "pmap", ("axis_name",)),
    "jax.shard_map": Transform(shard_map.apply, "shard_map", ("mesh", "in_specs", "out_specs")),
    **{
        f"jax.{name}": Transform(_grad, "grad", GRAD)
        for name in ("grad", "value_and_grad", "jacfwd", "jacrev", "jacobian", "hessian")
    },
    "jax.custom_jvp": Transform(_custom_derivative, "checkpoint", ("nondiff_argnums",)),
    "jax.custom_vjp": Transform(_custom_derivative, "checkpoint", ("nondiff_argnums",)),
    "equinox.filter_jit": Transform(_jit, "jit", filtered=True),
    "equinox.filter_checkpoint": Transform(_jit, "checkpoint", filtered=True),
    "equinox.filter_make_jaxpr": Transform(_shapes_only, "shapes", filtered=True),
    "equinox.filter_vmap": Transform(_vmap, "vmap", filtered=True),
    "equinox.filter_pmap": Transform(_vmap, "pmap", filtered=True),
    **{
        f"equinox.filter_{name}": Transform(_grad, "grad", filtered=True)
        for name in ("grad", "value_and_grad", "jacfwd", "jacrev", "hessian")
    },
    "flax.nnx.jit": Transform(_jit, "jit"),
    "flax.nnx.remat": Transform(_jit, "checkpoint"),
    "flax.nnx.vmap": Transform(_vmap, "vmap", VMAP),
    "flax.nnx.pmap": Transform(_vmap, "pmap"),
    "flax.nnx.scan": Transform(_nnx_scan, "loop", filtered=True),
    "flax.nnx.shard_map": Transform(shard_map.apply, "shard_map"),
    "flax.nnx.grad": Transform(_grad, "grad"),
    "flax.nnx.value_and_grad": Transform(_grad, "grad"),
    "flax.linen.jit": Transform(_jit, "jit"),
    "flax.linen.remat": Transform(_jit, "checkpoint"),
    "functools.cache": Transform(_memoised, "assumed"),
}
