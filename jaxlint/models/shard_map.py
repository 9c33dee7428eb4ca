"""`jax.shard_map`: what each shard sees, and what the specs claim of its results."""

from jaxlint.domain.context import Repeat, Trace
from jaxlint.domain.events import SameDrawOnShards, SpecMismatch, UnreducedOutput
from jaxlint.domain.layouts import Mesh, Sharding, Spec
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Transformed
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import exact_items, leaves, map_leaves, nodes, renewed
from jaxlint.domain.values import Const, Data, Notes, Tracer, Value, is_given, is_none, present
from jaxlint.models import boundary, flow, sharding


def check_count(m: Machine, specs: Value, result: Value, option: str, callee: Transformed) -> bool:
    """Report a tuple of specs that is not as long as the tuple of results."""
    given, results = exact_items(specs), exact_items(result)
    wanted = len(results) if results is not None else 1 if boundary.is_array(result) else None
    if given is None or wanted is None or wanted == len(given):
        return True
    m.emit(SpecMismatch(callee.place, option, len(given), wanted, "result"))
    return False


def report_same_draws(m: Machine, trace: Trace, result: Value) -> None:
    for leaf in leaves([result]):
        if leaf.notes.same_draw:
            m.emit(SameDrawOnShards(leaf.notes.same_draw, trace))


def apply(m: Machine, callee: Transformed, call: Call) -> Value:
    options = callee.options
    given = options.get("mesh")
    found = present(given) if given and is_given(given) else flow.mesh_in_context(m)
    mesh = found if type(found) is Mesh else None
    in_specs, out_specs = options.get("in_specs", Data()), options.get("out_specs", Data())
    specs = [spec for spec in nodes([in_specs, out_specs]) if type(spec) is Spec]
    at = callee.place
    frame, m.frame = m.frame, at.frame
    is_valid = all([sharding.check_axes(m, Sharding(mesh, spec), at.node) for spec in specs])
    m.frame = frame
    flow.use_mesh(m, mesh)
    flow.settle(call.values)

    trace = Trace(
        "shard_map",
        callee.name,
        at,
        m.at(call.node),
        _manual_axes(callee, mesh) if is_valid else None,
    )
    check = options.get("check_vma") or options.get("check_rep") or Const(True)
    trace.sums_gradients = type(check) is not Const or bool(check.value)
    repeat = Repeat("shards", callee.name, at)
    listed, is_real_call = exact_items(in_specs), call.node is not at.node
    if listed is not None and len(listed) != len(call.args):
        if not call.is_open and is_real_call:
            m.emit(SpecMismatch(at, "in_specs", len(listed), len(call.args), "argument"))
        listed, in_specs = None, Data()
    found_signature = boundary.signature(callee.function)
    args = [
        _shard(
            m,
            spec,
            value,
            Tracer(trace, found_signature.name(i) if found_signature else "args"),
            repeat,
        )
        for i, (spec, value) in enumerate(
            zip(listed or [in_specs] * len(call.args), call.args, strict=True)
        )
    ]
    outer_mesh = m.ledger.slots.get("mesh", MISSING)
    m.note("mesh", Data())
    result = boundary.run_under(m, trace, callee.function, call.with_args(args), repeat)
    m.note("mesh", outer_mesh)
    if is_valid and check_count(m, out_specs, result, "out_specs", callee):
        sharding.map_prefix(
            out_specs, result, lambda spec, part: _check_output(m, spec, part, trace)
        )
    return boundary.returned(m, trace, result, call.values, stacked=True)


def _manual_axes(callee: Transformed, mesh: Mesh | None) -> frozenset[str] | None:
    if callee.is_open or "auto" in callee.options:
        return None
    if "axis_names" in callee.options:
        names = sharding.axis_names(callee.options["axis_names"])
        if names != ():
            return None if names is None else frozenset(names)
    return frozenset(mesh.axes) if mesh and mesh.axes else None


def _shard(m: Machine, specs: Value, argument: Value, tracer: Tracer, repeat: Repeat) -> Value:
    def subtree(spec: Value, part: Value) -> Value:
        if is_none(spec):
            return part
        if type(spec) is not Spec or not spec.is_known:
            return map_leaves(
                renewed(part), lambda v: Data(v.kind, v.tracer) if type(v) is Data else v
            )
        for leaf in leaves([part]):
            sharding.check_rank(m, spec, leaf, "in_specs", tracer.trace.call.node)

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


def _check_output(m: Machine, spec: Value, part: Value, trace: Trace) -> Value:
    if type(spec) is Spec and spec.is_known:
        if spec.axes:
            report_same_draws(m, trace, part)
        for leaf in leaves([part]):
            if leaf.shape is not None and len(spec.entries) > len(leaf.shape):
                m.emit(
                    SpecMismatch(
                        trace.place, "out_specs", len(spec.entries), len(leaf.shape), "dimension"
                    )
                )
            elif unreduced := sorted(
                (leaf.notes.varies & (trace.axes or leaf.notes.varies)) - set(spec.axes)
            ):
                m.emit(UnreducedOutput(trace.place, unreduced[0], trace.sums_gradients))
    return part
