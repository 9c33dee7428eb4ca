"""Meshes, specs, constraints and collectives."""

from collections.abc import Callable

from jaxlint.domain.events import (
    AxisTypeMismatch,
    InvalidAxis,
    NoMesh,
    PlacementIgnored,
    SpecMismatch,
    UnboundAxis,
)
from jaxlint.domain.layouts import Mesh, Sharding, Spec
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue, ListValue
from jaxlint.domain.trees import constants, exact_items, leaves, map_leaves, nodes
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Entries,
    External,
    Foreign,
    Seq,
    Value,
    is_given,
    is_none,
    is_number,
    many,
    present,
)
from jaxlint.models import flow, tables
from jaxlint.models.tracers import result_tracer, use_buffers
from jaxlint.source import Node


def axis_names(value: Value | None) -> tuple[str, ...] | None:
    found = constants(value)
    is_text = found is not None and all(isinstance(name, str) for name in found)
    return tuple(map(str, found or ())) if is_text else None


def make_mesh(m: Machine, call: Call) -> Value:
    axes = axis_names(call.get(1, "axis_names") or Data())
    types = call.get(2, "axis_types")
    explicit: frozenset[str] | None = None
    if axes is not None and not call.is_open:
        if is_given(types):
            explicit = _explicit_axes(axes, types)
        elif call.name != "jax.sharding.AbstractMesh":  # Its default depends on the version.
            explicit = frozenset(axes if call.name == "jax.make_mesh" else ())
    mesh = Mesh(axes, explicit, m.at(call.node))
    if m.closed and axes:
        m.idle_meshes.append(mesh)
    return mesh


def _explicit_axes(axes: tuple[str, ...], types: Value | None) -> frozenset[str] | None:
    items = (types,) if type(types) is External else exact_items(types)
    names = [item.name.rpartition(".")[2] if type(item) is External else "" for item in items or ()]
    if len(names) != len(axes) or not set(names) <= {"Auto", "Explicit"}:
        return None
    return frozenset(axis for axis, name in zip(axes, names, strict=True) if name == "Explicit")


def make_spec(m: Machine, call: Call) -> Value:
    spec = Spec(
        tuple(map(axis_names, call.args)),
        m.at(call.node),
        exact=not call.is_open and not call.kwargs,
    )
    # With no telling which mesh the spec is for, any that it may name counts as used.
    m.idle_meshes = [
        mesh
        for mesh in m.idle_meshes
        if spec.is_known and not set(spec.axes) & set(mesh.axes or ())
    ]
    return spec


def make_sharding(m: Machine, call: Call) -> Value:
    mesh, spec = present(call.get(0, "mesh") or Data()), present(call.get(1, "spec") or Data())
    sharding = Sharding(mesh if type(mesh) is Mesh else None, spec if type(spec) is Spec else None)
    return sharding if check_axes(m, sharding, call.node) else Sharding(sharding.mesh, None)


def check_axes(m: Machine, sharding: Sharding, node: Node) -> bool:
    """Report an axis that the mesh lacks, or one named twice. Returns whether all is well."""
    mesh, spec = sharding.mesh, sharding.spec
    if spec is None or spec.axes or not spec.is_known:
        flow.use_mesh(m, mesh)
    for axis in spec.axes if spec else ():
        if mesh and mesh.axes is not None and axis not in mesh.axes:
            m.emit(InvalidAxis(m.at(node), axis, mesh))
            return False
        if spec and spec.axes.count(axis) > 1:
            m.emit(InvalidAxis(m.at(node), axis, None))
            return False
    return True


def set_mesh(m: Machine, call: Call) -> Value:
    previous = flow.mesh_in_context(m)
    mesh = call.get(0, "mesh") or Data()
    m.note("mesh", mesh if type(mesh) is Mesh else Data())
    m.note((mesh, "entered"), True)
    return Foreign("mesh context", {"previous": previous} if previous else {})


def resolve(m: Machine, value: Value, operation: str, node: Node) -> Sharding | None:
    """The sharding that a `NamedSharding`, or a bare spec with the mesh in context, stands for."""
    if type(value) is Sharding:
        m.note((value.mesh, "entered"), True)
        return value
    if type(value) is not Spec:
        return None
    mesh = flow.mesh_in_context(m)
    if mesh is None and m.closed and not m.truncated:
        m.emit(NoMesh(m.at(node), operation))
    sharding = Sharding(mesh if type(mesh) is Mesh else None, value)
    return sharding if check_axes(m, sharding, node) else None


def map_prefix(prefix: Value, tree: Value, leaf: Callable[[Value, Value], Value]) -> Value:
    """Pair each part of `prefix` with the subtree that it stands for, as JAX does with specs."""
    specs, items = exact_items(prefix), exact_items(tree)
    if (
        specs is not None
        and items is not None
        and len(specs) == len(items)
        and type(tree) in (Seq, ListValue)
    ):
        mapped = Seq(tuple(map_prefix(s, item, leaf) for s, item in zip(specs, items, strict=True)))
        return mapped if type(tree) is Seq else ListValue(mapped)
    if type(prefix) is DictValue and type(tree) is DictValue:
        known = {
            key: map_prefix(prefix.content.known.get(key, Data()), item, leaf)
            for key, item in tree.content.known.items()
        }
        return DictValue(Entries(known, tree.content.rest and leaf(Data(), tree.content.rest)))
    return leaf(prefix, tree)


def check_rank(m: Machine, spec: Value | None, array: Value, option: str, node: Node) -> bool:
    shape = array.shape if type(array) is Data else () if is_number(array) else None
    if type(spec) is Spec and shape is not None and len(spec.entries) > len(shape):
        if getattr(array, "kind", "") != "key":
            m.emit(SpecMismatch(m.at(node), option, len(spec.entries), len(shape), "dimension"))
            return False
    return True


def lay_out(m: Machine, tree: Value, layouts: Value, operation: str, node: Node) -> Value:
    """`tree` with the shardings of the prefix tree `layouts`."""

    def subtree(layout: Value, part: Value) -> Value:
        if is_none(layout):
            return part
        sharding = resolve(m, present(layout), operation, node)

        def leaf(array: Value) -> Value:
            fits = check_rank(m, sharding and sharding.spec, array, operation, node)
            return (
                flow.placed(m, array, sharding if fits else None, node)
                if type(array) is Data
                else array
            )

        return map_leaves(part, leaf)

    return map_prefix(layouts, tree, subtree)


def _shardings(m: Machine, layouts: Value) -> list[Sharding]:
    context = flow.mesh_in_context(m)
    mesh = context if type(context) is Mesh else None
    found = [value for value in nodes([layouts]) if isinstance(value, Sharding | Spec)]
    return [value if isinstance(value, Sharding) else Sharding(mesh, value) for value in found]


def _wrong_type(m: Machine, layouts: Value, operation: str, node: Node, *, explicit: bool) -> bool:
    if any(trace.kind in ("shard_map", "pmap") for trace in m.traces) or not m.closed:
        return False  # `auto_axes` or `explicit_axes` in a caller may have changed the types.
    for sharding in _shardings(m, layouts):
        if sharding.mesh and (axes := sharding.axes_of_type(explicit=explicit)):
            m.emit(AxisTypeMismatch(m.at(node), operation, axes[0], explicit, sharding.mesh))
            return True
    return False


def _ignored_placement(m: Machine, layouts: Value, node: Node) -> bool:
    jit = flow.outermost_jit(m)
    if jit and any(sharding.axes_of_type(explicit=False) for sharding in _shardings(m, layouts)):
        m.emit(PlacementIgnored(m.at(node), jit))
        return True
    return False


def place(m: Machine, call: Call) -> Value:
    """`with_sharding_constraint`, `reshard` and `device_put`."""
    operation = call.name.rpartition(".")[2]
    tree = call.get(0, "x", "xs") or Data()
    layouts = call.get(1, "shardings", "device", "out_shardings", "sharding") or Const(None)
    use_buffers(m, [tree], call.node)
    is_assertion = False
    if operation == "device_put":
        failed = _ignored_placement(m, layouts, call.node)
    elif operation == "reshard":
        failed = _wrong_type(m, layouts, operation, call.node, explicit=False)
    else:
        is_assertion = any(
            s.axes_of_type(explicit=True) or (s.mesh and s.mesh.explicit)
            for s in _shardings(m, layouts)
        )
        failed = flow.mesh_in_context(m) is None and _wrong_type(
            m, layouts, operation, call.node, explicit=True
        )
    result = lay_out(m, tree, Data() if failed else layouts, operation, call.node)
    update = "" if is_assertion or failed else operation

    def on_device(leaf: Value) -> Value:
        if type(leaf) is not Data:
            return Data("array", result_tracer(m, ()), ()) if is_number(leaf) else leaf
        kind = "array" if leaf.kind in ("numpy", "scalar") else leaf.kind
        notes = leaf.notes._replace(update=update)
        return Data(kind, result_tracer(m, [leaf]), leaf.shape, notes, leaf.identity)

    return map_leaves(result, on_device)


def with_requested_layout(m: Machine, array: Data, call: Call) -> Value:
    """Apply the `out_sharding=` or `device=` of a call that makes an array."""
    if is_given(layout := call.kwargs.get("out_sharding")) and layout:
        failed = _wrong_type(m, layout, "out_sharding=", call.node, explicit=False)
    elif is_given(layout := call.kwargs.get("device")) and layout:
        failed = _ignored_placement(m, layout, call.node)
    else:
        return array
    return lay_out(m, array, Data() if failed else layout, call.name.rpartition(".")[2], call.node)


def collective(m: Machine, call: Call) -> Value:
    operation = call.name.rpartition(".")[2]
    axes = axis_names(call.get(tables.COLLECTIVES[call.name], "axis_name") or Data())
    m.idle_meshes = []
    bound = [trace.axes for trace in m.traces]
    if m.closed and None not in bound:
        names = sorted(name for axes_of_trace in bound for name in axes_of_trace or ())
        for axis in [axis for axis in axes or () if axis not in names][:1]:
            m.emit(UnboundAxis(m.at(call.node), axis, tuple(names)))
    if operation == "axis_size":
        return Data("scalar")
    if operation == "axis_index":
        from jaxlint.domain.values import Notes, Tracer

        mapped = [t for t in m.traces if t.axes is None or t.axes & set(axes or ())]
        tracer = Tracer(mapped[-1], "") if mapped else result_tracer(m, ())
        return Data("array", tracer, (), Notes(varies=frozenset(axes or ())))

    def combined(leaf: Value) -> Value:
        if type(leaf) is not Data or leaf.kind == "scalar":
            return Data("scalar")  # `psum(1, axis)` is the axis's size, as a Python number.
        reduces = operation in ("psum", "pmean", "pmax", "pmin", "all_gather")
        varies = (
            leaf.notes.varies - set(axes)
            if axes and reduces
            else leaf.notes.varies
            if axes
            else frozenset()
        )
        tracer = result_tracer(m, [leaf]) if leaf.kind != "unknown" else leaf.tracer
        return Data(
            leaf.kind, tracer, None, leaf.notes._replace(varies=varies, same_draw=None, update="")
        )

    return map_leaves(call.get(0, "x") or Data(), combined)


def attribute(value: Mesh | Sharding | Spec, name: str) -> Value:
    if isinstance(value, Sharding) and name in ("mesh", "spec"):
        return (value.mesh if name == "mesh" else value.spec) or Data()
    if isinstance(value, Mesh) and name == "axis_names":
        return Seq(tuple(map(Const, value.axes))) if value.axes else many()
    return Data()


def has_array_leaf(value: Value) -> bool:
    return any(leaf.kind in ARRAY_KINDS for leaf in leaves([value]))
