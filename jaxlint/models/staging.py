"""`jit` and the transforms that trace like it: static arguments, shardings and donation."""

from collections.abc import Hashable
from typing import Literal

from jaxlint.domain.context import Donation, Repeat, Trace, TraceKind
from jaxlint.domain.events import Concretised, SpecMismatch
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function, Instance, Transformed
from jaxlint.domain.trees import exact_items, leaves, nodes
from jaxlint.domain.values import (
    NONE,
    Data,
    Foreign,
    Identity,
    Seq,
    Value,
    as_text,
    is_array,
    is_given,
    is_none,
    term,
)
from jaxlint.models import (
    captures,
    donations,
    flow,
    nnx_state,
    opaque,
    recompiling,
    rehearsals,
    resizing,
    shapes,
    shard_map,
    sharding,
    timing,
    validity,
    varying,
)
from jaxlint.models.arguments import Picked, begin, is_filtered, is_real, picked, traced_call
from jaxlint.models.boundary import returned, run_under
from jaxlint.models.tracers import use_buffers

RECENT_EVENTS = 64
MEMORY_LAYOUT = ("memory layout", None)  # The step of a `Format` that has no sharding.


def jit(m: Machine, callee: Transformed, call: Call, kind: TraceKind = "jit") -> Value:
    if m.jit_disabled:
        return m.call(callee.function, call)
    trace = begin(m, kind, callee, call)
    if "axis_env" in callee.options:
        trace.axes = None
    # `checkpoint` accepts `static_argnames` and ignores it.
    static = picked(
        callee, "static_argnums", "" if kind == "checkpoint" else "static_argnames", call
    )
    is_outermost = not m.traces and kind == "jit"
    if kind != "shapes" and not check_arguments(m, callee, call, trace, static):
        return opaque.call_unknown(m, call)  # JAX raises here, so what would follow is no fault.
    inner = traced_call(m, callee, _with_in_shardings(m, callee, call, static), trace, static)
    compiled = cache_key(callee, call, static) if is_outermost else None
    trace.is_rehearsal = is_outermost and rehearsals.is_one(m, callee, call)
    result = run_compiled(m, trace, callee.function, inner, compiled)
    validity.check_result(m, trace, result)
    layouts = Data() if callee.is_open else callee.options.get("out_shardings", NONE)
    if is_given(layouts):
        fits = shard_map.check_count(m, layouts, result, "out_shardings", callee)
        result = sharding.lay_out(m, result, layouts if fits else Data(), "jit", call.node)
    result = returned(m, trace, result, call.values, filtered=is_filtered(callee))
    if is_outermost:
        flow.leave_jit(m, trace, result)
        donate(m, callee, call)
        # With no result there is nothing to compute, and a call that raises computes nothing.
        if not is_none(result) and not (m.stopwatch and _has_failed(m, trace)):
            timing.dispatched(m, call.node)
        if callee.name == "equinox.filter_jit" or trace.calls_back:
            timing.wait(m)  # The former does, to show the errors of `error_if`.
    for module in call.values if callee.name.startswith("flax.nnx.") else ():
        if type(module) is Instance and module.cls.family == "nnx":
            opaque.forget(m, module)  # An NNX transform carries changes back to its arguments.
    return result


def call_compiled(m: Machine, jitted: Transformed, call: Call) -> Value:
    """A program that was compiled ahead of time. Its function does not run again."""
    use_buffers(m, call.values, call.node)
    result = opaque.call_unknown(m, call, "compiled")
    if not m.traces:
        donate(m, jitted, call)
        timing.dispatched(m, call.node)
    return result


def _has_failed(m: Machine, trace: Trace) -> bool:
    failures = (event for event in m.run.events[-RECENT_EVENTS:] if type(event) is Concretised)
    return any(event.trace.place.node is trace.place.node for event in failures)


def check_arguments(
    m: Machine, callee: Transformed, call: Call, trace: Trace, static: Picked | None
) -> bool:
    """Gives False if a static argument is missing or cannot be hashed."""
    if trace.kind == "checkpoint" and validity.lacks_static_argument(m, callee, call):
        return False
    # Under bare `grad`, a jitted function is still compiled by itself.
    is_eager = not m.traces or (m.closed and all(outer.kind == "grad" for outer in m.traces))
    if is_eager and trace.kind != "checkpoint":
        recompiling.check_function(m, callee, call)
    if static is None or callee.name.startswith("flax.linen."):
        return True
    is_hashable = trace.kind == "checkpoint" or validity.check_statics(m, callee, call, static)
    if not m.traces and trace.kind != "checkpoint":
        varying.check_statics(m, callee, call, static)
        resizing.check_arguments(m, callee, call, static)
    for key, value in () if is_filtered(callee) else call.by_key():
        if key not in static and (trace.kind != "pmap" or "in_axes" not in callee.options):
            validity.check_traced(m, trace, callee, call, key, value)
    return is_hashable


def checkpoint(m: Machine, callee: Transformed, call: Call) -> Value:
    return jit(m, callee, call, "checkpoint")


def checkify(m: Machine, callee: Transformed, call: Call) -> Value:
    """It stages the function, but closes over its arguments rather than tracing them."""
    trace = begin(m, "checkpoint", callee, call)
    return Seq(
        (Data(), returned(m, trace, run_under(m, trace, callee.function, call), call.values))
    )


def shapes_only(m: Machine, callee: Transformed, call: Call) -> Value:
    has_donated, m.has_donated = m.has_donated, False
    jit(m, callee, call, "shapes")
    m.has_donated = has_donated
    return Data()


def run_compiled(
    m: Machine,
    trace: Trace,
    function: Value,
    call: Call,
    compiled: Hashable,
    repeat: Repeat | None = None,
) -> Value:
    """Run the function; if its trace will be reused, watch what it reads from outside."""
    if compiled is None:
        return run_under(m, trace, function, call, repeat)
    captures.call_compiled(m, compiled, call.node)
    m.captures = []
    result = run_under(m, trace, function, call, repeat)
    captures.watch(m, compiled)
    m.captures = None
    return result


def make_format(m: Machine, call: Call) -> Value:
    """`Format(layout, sharding)`, which older releases call `Layout`."""
    if call.is_open or is_given(call.get(1, "sharding")):
        return opaque.call_unknown(m, call)
    return Data(identity=Identity(step=MEMORY_LAYOUT))


def _with_in_shardings(m: Machine, callee: Transformed, call: Call, static: Picked | None) -> Call:
    layouts = callee.options.get("in_shardings", NONE)
    if not is_given(layouts) or static is None or call.is_open:
        return call
    if callee.name not in ("jax.jit", "flax.nnx.jit"):
        return call
    if type(layouts) is Data and layouts.identity.step == MEMORY_LAYOUT:
        return call  # The shardings are still unspecified, so keywords are accepted.
    positions = [position for position in range(len(call.args)) if position not in static]
    items, args = exact_items(layouts), list(call.args)
    keywords = [name for name in call.kwargs if name not in static]
    if keywords and callee.name != "jax.jit":
        return call  # NNX may pass them on by position.
    if keywords or (items is not None and len(items) != len(positions)):
        unit: Literal["keyword", "argument"] = "keyword" if keywords else "argument"
        place = m.at(call.node) if keywords else callee.place
        if is_real(callee, call):
            m.emit(SpecMismatch(place, "in_shardings", len(items or ()), len(positions), unit))
        return call
    if callee.name != "jax.jit":
        return call  # A module's entry stands for its state, and not for its attributes.
    for position, layout in zip(positions, items or [layouts] * len(positions), strict=True):
        args[position] = sharding.lay_out(m, args[position], layout, "jit", call.node)
    return call.with_args(args)


def cache_key(callee: Transformed, call: Call, static: Picked | None) -> Hashable:
    """Equal for two calls only if the second reuses the first one's trace."""
    if static is None:
        return None
    parts: list[Hashable] = [callee.function]
    for key, value in call.by_key():
        is_instance = type(value) is Instance
        if type(value) is Instance and key in static:
            if value.cls.find("__hash__") or value.cls.family != "plain":
                return None
            parts.append(value)
        elif key in static or (is_filtered(callee) and not is_array(value) and not is_instance):
            parts.append((key, term(value)))
        else:
            parts.append((key, shapes.of(value), *filter(_is_compared_by_identity, nodes([value]))))
    return tuple(parts)


def _is_compared_by_identity(part: Value) -> bool:
    """A function is, and so is each new optimizer, which is made of functions."""
    if type(part) is Foreign:
        return part.maker == nnx_state.STATE or part.maker.startswith("optax.")
    return type(part) is Function


def _is_jitted_elsewhere(m: Machine, call: Call) -> bool:
    """Whether an entry point runs plainly a function that the file shows under `jit`."""
    functions = (place.frame.function for place in m.at(call.node).outwards())
    definitions = (function.node for function in functions if function)
    return not m.closed and any(d in m.run.staged or d in m.run.statics for d in definitions)


def donate(m: Machine, callee: Transformed, call: Call) -> None:
    donated = picked(callee, "donate_argnums", "donate_argnames", call) or set()
    mode = as_text(callee.options.get("donate")) or "none"
    if mode != "none":
        donated = {*range(mode.endswith("except-first"), len(call.args)), *call.kwargs}
    if not donated or _is_jitted_elsewhere(m, call):
        return  # An inner `jit` donates nothing.
    donations.check_repeats(m, callee, call, donated)
    for key, value in call.by_key():
        is_module = callee.name.startswith("flax.nnx.") and not is_array(value)
        for leaf in leaves([value]) if key in donated and not is_module else ():
            if is_array(leaf) or (leaf.kind == "unknown" and mode == "none"):
                donation = Donation(m.at(call.node), m.guards)
                for holder in donations.holders(m, leaf):
                    m.note(holder, donation)
                if leaf.kind == "unknown" and type(leaf.identity.step) is str:
                    # An attribute that is not known is a new value on each reading.
                    m.note((leaf.identity, "donated"), (leaf,))
                m.has_donated, m.unfollowed_at_donation = True, m.unfollowed
