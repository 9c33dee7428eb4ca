"""`jax.shard_map`: what each shard sees, and what the specs claim of its results."""

from collections.abc import Iterable, Sequence

from jaxlint.domain.array_traits import own_traits
from jaxlint.domain.context import Repeat, Trace
from jaxlint.domain.events import SameDrawOnShards, SpecMismatch, UnreducedOutput, UnvaryingCarry
from jaxlint.domain.layouts import Mesh, Sharding, Spec
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Transformed
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import exact_items, leaves, map_leaves, nodes, renewed
from jaxlint.domain.values import (
    NONE,
    TRUE,
    Data,
    Notes,
    Tracer,
    Value,
    bare,
    is_array,
    is_const,
    is_given,
    is_none,
    is_number,
    present,
)
from jaxlint.models import boundary, collectives, flow, shapes, sharding
from jaxlint.models.arguments import begin, is_real
from jaxlint.models.tracers import result_tracer


def check_count(m: Machine, specs: Value, result: Value, option: str, callee: Transformed) -> bool:
    """Report a tuple of specs that is not as long as the tuple of results, or has none to match."""
    given, results = exact_items(specs), exact_items(result)
    wanted = len(results) if results is not None else 0 if is_array(result) else None
    if given is None or wanted is None or results == () or wanted == len(given):
        return True
    m.emit(SpecMismatch(callee.place, option, len(given), wanted, "result"))
    return False


def report_same_draws(m: Machine, trace: Trace, result: Value, axes: Iterable[str]) -> None:
    """The result is returned split along these axes."""
    for draw in filter(None, (leaf.notes.same_draw for leaf in leaves([result]))):
        if set(axes) - draw.differs_along:
            m.emit(SameDrawOnShards(draw.place, trace))


def _is_filled(value: Value) -> bool:
    return is_number(value) or own_traits(value).is_filled


def check_carry(m: Machine, loop: Trace, init: Value, carry: Value) -> None:
    """A loop's carry must vary along the same axes when it starts as after a pass."""
    shards = next((trace for trace in reversed(m.traces) if trace.kind == "shard_map"), None)
    if shards is None or not shards.checks_variance or not shards.axes:
        return
    pairs = [(init, carry)]
    for before, after in pairs:
        if type(after) is not Data:
            pairs += zip(exact_items(before) or (), exact_items(after) or (), strict=False)
        elif _is_filled(before) and (axes := after.notes.varies & shards.axes):
            m.emit(UnvaryingCarry(loop.call, loop.name, min(axes)))
            return


def cast(m: Machine, call: Call) -> Value:
    """`pcast` and `pvary`, which change the type alone."""
    collectives.check_bound(m, sharding.axis_names(call.get(1, "axis_name")) or (), call.node)

    def leaf(value: Value) -> Value:
        if not _is_filled(value):
            return value
        return Data("array", result_tracer(m, [value]), shapes.of(value))

    return map_leaves(call.get(0, "x") or Data(), leaf)


def apply(m: Machine, callee: Transformed, call: Call) -> Value:
    given = callee.options.get("mesh", NONE)
    found = present(given) if is_given(given) else flow.mesh_in_context(m)
    mesh = found if type(found) is Mesh else None
    in_specs, out_specs = (callee.options.get(name, Data()) for name in ("in_specs", "out_specs"))
    specs = [spec for spec in nodes([in_specs, out_specs]) if type(spec) is Spec]
    is_valid = all(sharding.check_axes(m, Sharding(mesh, spec), callee.place) for spec in specs)
    flow.use_mesh(m, mesh)
    flow.settle([*call.values, call.rest or NONE])

    trace = begin(m, "shard_map", callee, call)
    trace.axes = _manual_axes(callee, mesh) if is_valid else None
    trace.sums_gradients = not is_const(
        callee.options.get("check_vma") or callee.options.get("check_rep"), False
    )
    is_older = callee.is_open or "experimental.shard_map" in callee.place.source.text
    trace.checks_variance = not is_older and is_const(callee.options.get("check_vma", TRUE), True)
    repeat = Repeat("shards", callee.name, callee.place)
    args = [
        _shard(m, mesh, spec, value, boundary.parameter_tracer(trace, callee, position), repeat)
        for position, (spec, value) in enumerate(
            zip(_one_each(m, in_specs, callee, call), call.args, strict=True)
        )
    ]
    outer_mesh = m.ledger.slots.get("mesh", MISSING)
    m.note("mesh", Data())
    result = boundary.run_under(m, trace, callee.function, call.with_args(args), repeat)
    m.note("mesh", outer_mesh)
    if is_valid and check_count(m, out_specs, result, "out_specs", callee):
        sharding.map_prefix(
            out_specs, result, lambda spec, part: _check_output(m, spec, part, trace, mesh)
        )
    return boundary.returned(m, trace, result, call.values, stacked=True, adds_axis=False)


def _one_each(m: Machine, in_specs: Value, callee: Transformed, call: Call) -> Sequence[Value]:
    listed, count = exact_items(in_specs), len(call.args)
    if listed is None or len(listed) == count:
        return listed or [in_specs] * count
    if not call.is_open and is_real(callee, call):
        m.emit(SpecMismatch(callee.place, "in_specs", len(listed), count, "argument"))
    return [Data()] * count


def _manual_axes(callee: Transformed, mesh: Mesh | None) -> frozenset[str] | None:
    if callee.is_open or "auto" in callee.options:
        return None
    if "axis_names" in callee.options:
        names = sharding.axis_names(callee.options["axis_names"])
        if names != ():
            return None if names is None else frozenset(names)
    return frozenset(mesh.axes) if mesh and mesh.axes else None


def _shard(
    m: Machine, mesh: Mesh | None, specs: Value, argument: Value, tracer: Tracer, repeat: Repeat
) -> Value:
    def subtree(spec: Value, part: Value) -> Value:
        if is_none(spec):
            return part
        if type(spec) is not Spec or not spec.is_known:
            return map_leaves(renewed(part), bare)
        for leaf in leaves([part]):
            sharding.check_rank(m, spec, leaf, "in_specs", tracer.trace.call)
            sharding.check_division(m, Sharding(mesh, spec), leaf, tracer.trace.call)

        def adjust(leaf: Data) -> None:
            if spec.axes:
                leaf.identity = leaf.identity.child(("shard", None))
                repeat.inputs.add(leaf.identity)
                leaf.shape = leaf.shape and (None,) * len(leaf.shape)
            leaf.notes = Notes(varies=frozenset(spec.axes))

        if spec.axes or m.staging:
            return boundary.traced(m, part, tracer, adjust=adjust)
        # Outside `jit`, a replicated argument can still be branched on.
        return map_leaves(part, lambda v: v.with_notes(Notes()) if type(v) is Data else v)

    return sharding.map_prefix(specs, argument, subtree)


def _check_output(m: Machine, spec: Value, part: Value, trace: Trace, mesh: Mesh | None) -> Value:
    if type(spec) is not Spec or not spec.is_known:
        return part
    report_same_draws(m, trace, part, spec.axes)
    for leaf in leaves([part]):
        varies = leaf.notes.varies if trace.axes is None else leaf.notes.varies & trace.axes
        if mesh and not trace.sums_gradients:  # JAX's own check takes no notice of sizes.
            varies -= {axis for axis, size in mesh.sizes.items() if size == 1}
        is_trusted = trace.exchanges and not trace.sums_gradients
        unreduced = [] if is_trusted else sorted(varies - set(spec.axes))
        if sharding.check_rank(m, spec, leaf, "out_specs", trace.place) and unreduced:
            m.emit(UnreducedOutput(trace.place, unreduced[0], trace.sums_gradients))
        gathered = (collectives.gathered_along(leaf) - set(spec.axes)) & (trace.axes or set())
        if gathered and trace.checks_variance:
            m.emit(UnreducedOutput(trace.place, min(gathered), True, "gathered"))
    return part
