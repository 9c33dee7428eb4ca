"""Meshes, specs and constraints."""

import ast
import math
from collections.abc import Callable
from functools import lru_cache

from jaxlint.domain.context import Place
from jaxlint.domain.events import (
    AxisTypeMismatch,
    Indivisible,
    InvalidAxis,
    ManualAxis,
    NoMesh,
    SpecMismatch,
)
from jaxlint.domain.layouts import Creation, Mesh, Sharding, Spec
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue, Instance, ListValue
from jaxlint.domain.trees import constants, exact_items, leaves, map_leaves, nodes
from jaxlint.domain.values import (
    NONE,
    Const,
    Data,
    Entries,
    External,
    Foreign,
    Seq,
    Value,
    is_array,
    is_given,
    is_none,
    is_number,
    kind_of,
    many,
    present,
)
from jaxlint.models import asking, flow, opaque, shapes
from jaxlint.models.tracers import result_tracer, use_buffers
from jaxlint.patterns import regex
from jaxlint.source import Node

CHOOSES_GPUS = regex(r"(?m)^[ \t]*(?:os\.environ\[.CUDA_VISIBLE_DEVICES.\]\s*=\s*|autocvd\()(.*)")
ONE_GPU = regex(r"[\"']\d+[\"']|(num_gpus\s*=\s*)?1\s*[,)]|\)")
MORE_DEVICES = regex(r"device_count\s*=|num_cpu_devices|distributed\.initialize")
ABOUT_MESH, ABOUT_SHAPE = ("mesh", "axis", "axes"), ("shape", "ndim", "rank")


def axis_names(value: Value | None) -> tuple[str, ...] | None:
    found = constants(value)
    is_text = found is not None and all(isinstance(name, str) for name in found)
    return tuple(map(str, found or ())) if is_text else None


def list_devices(m: Machine, call: Call) -> Value:
    return Data(shape=(1 if _sees_one_device(m.run.source.text) else None,))


@lru_cache(maxsize=8)
def _sees_one_device(program: str) -> bool:
    """Whether each of its choices of GPUs is of one, and it makes up no devices on the host."""
    choices = CHOOSES_GPUS.findall(program)
    is_one = bool(choices) and all(map(ONE_GPU.match, choices))
    return is_one and not MORE_DEVICES.search(program)


def arrange_devices(m: Machine, call: Call) -> Value:
    return Data("numpy", None, shapes.parse(call.get(0, "mesh_shape") or Data()))


def make_mesh(m: Machine, call: Call) -> Value:
    axes = axis_names(call.get(1, "axis_names") or Data())
    types = call.get(2, "axis_types")
    explicit: frozenset[str] | None = None
    if axes is not None and not call.is_open:
        if is_given(types):
            explicit = _explicit_axes(axes, types)
        elif call.name != "jax.sharding.AbstractMesh":  # Its default depends on the version.
            explicit = frozenset(axes if call.name == "jax.make_mesh" else ())
    grid = call.get(0, "devices", "axis_shapes", "axis_sizes") or Data()
    sizes = shapes.of(grid) if call.name == "jax.sharding.Mesh" else shapes.parse(grid)
    if axes and sizes and len(axes) != len(sizes) and not _may_be_ruled_out(m, ABOUT_MESH):
        m.emit(SpecMismatch(m.at(call.node), call.name, len(axes), len(sizes), "axis"))
    sized = zip(axes, sizes, strict=True) if axes and sizes and len(axes) == len(sizes) else ()
    mesh = Mesh(
        axes, explicit, m.at(call.node), dict(sized), bool(explicit) and not is_given(types)
    )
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
    return sharding if check_axes(m, sharding, m.at(call.node)) else Sharding(sharding.mesh, None)


def check_axes(m: Machine, sharding: Sharding, place: Place) -> bool:
    """Report an axis that the mesh lacks, or one named twice. Returns whether all is well."""
    mesh, spec = sharding.mesh, sharding.spec
    if spec is None or spec.axes or not spec.is_known:
        flow.use_mesh(m, mesh)
    for axis in spec.axes if spec else ():
        if mesh and mesh.axes is not None and axis not in mesh.axes:
            if not _may_be_ruled_out(m, ABOUT_MESH):
                m.emit(InvalidAxis(place, axis, mesh))
            return False
        if spec and spec.axes.count(axis) > 1:
            m.emit(InvalidAxis(place, axis, None))
            return False
    return True


def _may_be_ruled_out(m: Machine, subject: tuple[str, ...]) -> bool:
    """Whether the way here has an undecided test of this subject, or a `try` to fall back from."""
    return any(
        test.frame is m.frame
        if isinstance(test.node, ast.Try)
        else any(word in asking.wording(test).lower() for word in subject)
        for test in (guard.place for guard in m.guards)
        if isinstance(test.node, (ast.Try, ast.expr))
    )


def set_mesh(m: Machine, call: Call) -> Value:
    m.note("mesh is legacy")
    mesh = call.get(0, "mesh") or Data()
    m.note("mesh", mesh if type(mesh) is Mesh else Data())
    m.note((mesh, "entered"), True)
    return Foreign("harmless")


def resolve(m: Machine, value: Value, operation: str, node: Node) -> Sharding | None:
    """The sharding that a `NamedSharding`, or a bare spec with the mesh in context, stands for."""
    if type(value) is Sharding:
        m.note((value.mesh, "entered"), True)
        return value
    if type(value) is not Spec:
        return None
    mesh = flow.mesh_in_context(m)
    # The deprecated `with mesh:` serves a constraint and `pjit`, but not `device_put`.
    is_missing = mesh is None or (operation == "device_put" and "mesh is legacy" in m.ledger.slots)
    if is_missing and m.sees_every_caller() and not is_optional(m):
        m.emit(NoMesh(m.at(node), operation))
    sharding = Sharding(mesh if type(mesh) is Mesh else None, value)
    return sharding if check_axes(m, sharding, m.at(node)) else None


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
    if type(prefix) is Instance and type(tree) is Instance and prefix.cls is tree.cls:
        for name, spec in prefix.slots.items():
            if type(name) is str and name in tree.slots and type(spec) in (Sharding, Spec):
                leaf(spec, tree.slots[name])
    return leaf(prefix, tree)


def check_rank(m: Machine, spec: Value | None, array: Value, option: str, place: Place) -> bool:
    shape = shapes.of(array) if kind_of(array) not in ("key", "unknown") else None
    if type(spec) is Spec and shape is not None and len(spec.entries) > len(shape):
        # A test on each leaf, of its name as a rule, is there to pick the spec that fits it.
        picks = m.repeats and any(guard.born > m.repeats[-1].born for guard in m.guards)
        if not picks and not _may_be_ruled_out(m, ABOUT_SHAPE):
            m.emit(SpecMismatch(place, option, len(spec.entries), len(shape), "dimension"))
        return False
    return True


def check_division(m: Machine, sharding: Sharding | None, array: Value, place: Place) -> None:
    """Under `vmap` or `shard_map` the array that is split may be another than the one seen."""
    if not (sharding and sharding.mesh and sharding.spec) or kind_of(array) in ("key", "unknown"):
        return
    if m.guards or m.catches_since or any(trace.kind not in ("jit", "grad") for trace in m.traces):
        return
    for length, axes in zip(shapes.of(array) or (), sharding.spec.entries, strict=False):
        devices = math.prod(sharding.mesh.sizes.get(axis) or 1 for axis in axes or ())
        if length and axes and length % devices:
            m.emit(Indivisible(place, length, devices, axes))
            return


def _place_if_heeded(m: Machine, tree: Value, layouts: Value, operation: str, node: Node) -> Value:
    """Under `jit`, a placement on Auto axes is ignored unless something else constrains it."""
    is_auto = any(sharding.axes_of_type(explicit=False) for sharding in _shardings(m, layouts))
    if not is_auto or not flow.outermost_jit(m):
        return lay_out(m, tree, layouts, operation, node)
    creation = Creation(m.at(node), "placement")

    def ignored(leaf: Value) -> Value:
        if type(leaf) is Data:
            flow.mark_fresh(m, leaf, creation)
        return leaf

    return map_leaves(lay_out(m, tree, Data(), operation, node), ignored)


def lay_out(m: Machine, tree: Value, layouts: Value, operation: str, node: Node) -> Value:
    """`tree` with the shardings of the prefix tree `layouts`."""

    def subtree(layout: Value, part: Value) -> Value:
        if is_none(layout):
            return part
        sharding = resolve(m, present(layout), operation, node)

        def leaf(array: Value) -> Value:
            fits = check_rank(m, sharding and sharding.spec, array, operation, m.at(node))
            if fits and (operation == "jit" or not m.traces):  # A traced constraint pads.
                check_division(m, sharding, array, m.at(node))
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
    found = [value for value in nodes([layouts]) if isinstance(value, (Sharding, Spec))]
    return [value if isinstance(value, Sharding) else Sharding(mesh, value) for value in found]


def _wrong_type(m: Machine, layouts: Value, operation: str, node: Node, *, explicit: bool) -> bool:
    if any(trace.kind in ("shard_map", "pmap") for trace in m.traces) or not m.closed:
        return False  # `auto_axes` or `explicit_axes` in a caller may have changed the types.
    for sharding in _shardings(m, layouts):
        if sharding.mesh and (axes := sharding.axes_of_type(explicit=explicit)):
            if not _may_be_ruled_out(m, ABOUT_MESH):
                m.emit(AxisTypeMismatch(m.at(node), operation, axes[0], explicit, sharding.mesh))
            return True
    return False


def place(m: Machine, call: Call) -> Value:
    """`with_sharding_constraint`, `reshard` and `device_put`."""
    operation, node = call.name.rpartition(".")[2], call.node
    tree = call.get(0, "x", "xs") or Data()
    layouts = call.get(1, "shardings", "device", "out_shardings", "sharding") or NONE
    use_buffers(m, [tree], node)

    def on_device(leaf: Value) -> Value:
        if type(leaf) is not Data:
            return Data("array", result_tracer(m, ()), ()) if is_number(leaf) else leaf
        kind = "array" if leaf.kind in ("numpy", "scalar") else leaf.kind
        return Data(kind, result_tracer(m, [leaf]), leaf.shape, leaf.notes, leaf.identity)

    tree, is_constraint = map_leaves(tree, on_device), operation == "with_sharding_constraint"
    if operation == "device_put":
        return m.updated(
            _place_if_heeded(m, tree, layouts, operation, node), operation, node, "placement"
        )
    if is_constraint and m.traces:
        _check_manual_axes(m, layouts, node)
    is_checked = not is_constraint or flow.mesh_in_context(m) is None
    if is_checked and _wrong_type(m, layouts, operation, node, explicit=is_constraint):
        return lay_out(m, tree, Data(), operation, node)
    result = lay_out(m, tree, layouts, operation, node)
    return (
        result
        if is_constraint and _may_assert(m, layouts)
        else m.updated(result, operation, node, "placement")
    )


def _check_manual_axes(m: Machine, layouts: Value, node: Node) -> None:
    named = [axis for found in _shardings(m, layouts) if found.spec for axis in found.spec.axes]
    for trace in m.traces if not is_optional(m) and not m.catches_since else ():
        manual = [axis for axis in named if axis in (trace.axes or ())]
        if trace.kind == "shard_map" and manual:
            m.emit(ManualAxis(m.at(node), trace, manual[0]))


def filter_shard(m: Machine, call: Call) -> Value:
    """Equinox's constraint, which passes over whatever is no array."""
    layout = call.get(1, "device_or_shardings")
    if type(layout) is Sharding and call.args:
        operation, arrays = "filter_shard", tuple(filter(is_array, leaves(call.args[:1])))
        is_checked = flow.mesh_in_context(m) is None and bool(arrays)
        if not (is_checked and _wrong_type(m, layout, operation, call.node, explicit=True)):
            for array in arrays:
                check_rank(m, layout.spec, array, operation, m.at(call.node))
    return m.updated(opaque.call_unknown(m, call), "filter_shard", call.node, "placement")


def _may_assert(m: Machine, layouts: Value) -> bool:
    """On Explicit axes a constraint is an assertion, which needs no assignment."""
    meshes = [sharding.mesh for sharding in _shardings(m, layouts) if sharding.mesh]
    if meshes:
        return any(mesh.explicit for mesh in meshes)
    return m.is_seen_in_script() or "Explicit" in m.frame.scope.source.text


def with_requested_layout(m: Machine, array: Data, call: Call) -> Value:
    """Apply the `out_sharding=` or `device=` of a call that makes an array."""
    operation = call.name.rpartition(".")[2]
    layout, device = call.kwargs.get("out_sharding", NONE), call.kwargs.get("device", NONE)
    if is_given(layout):
        failed = _wrong_type(m, layout, "out_sharding=", call.node, explicit=False)
        return lay_out(m, array, Data() if failed else layout, operation, call.node)
    return _place_if_heeded(m, array, device, operation, call.node) if is_given(device) else array


def is_optional(m: Machine) -> bool:
    """The setting that leads here may also choose the transform, or set the mesh."""
    since = m.traces[0].born if m.traces else m.frame.born
    return any(guard.born > since for guard in m.guards)


def attribute(value: Mesh | Sharding | Spec, name: str) -> Value:
    if isinstance(value, Sharding) and name in ("mesh", "spec"):
        return (value.mesh if name == "mesh" else value.spec) or Data()
    if isinstance(value, Mesh) and name == "axis_names":
        return Seq(tuple(map(Const, value.axes))) if value.axes else many()
    return Data()
