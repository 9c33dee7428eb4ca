"""How layouts spread along data flow, and which arrays are left without one."""

from collections.abc import Iterable, Sequence

from jaxlint.domain.context import Place, Trace
from jaxlint.domain.events import Gathered, Replicated, SameDrawOnShards
from jaxlint.domain.layouts import Creation, Mesh, Sharding, Spec
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import leaves, nodes
from jaxlint.domain.values import NO_NOTES, Data, Extent, Notes, Shape, Value, is_given
from jaxlint.models import shapes
from jaxlint.source import Node


def mesh_in_context(m: Machine) -> Value | None:
    """The mesh that is set, an unknown value if one may be, and None if none is seen."""
    mesh: Value | None = m.ledger.slots.get("mesh")
    return mesh


def outermost_jit(m: Machine) -> Trace | None:
    if m.traces and m.traces[0].kind == "jit":
        per_shard = any(trace.kind in ("shard_map", "pmap", "shapes") for trace in m.traces)
        return None if per_shard else m.traces[0]
    return None


def combine(m: Machine, operands: Sequence[Data], node: Node, *, elementwise: bool) -> Notes:
    """The notes of an operation's result."""
    noted = [operand.notes for operand in operands if operand.notes is not NO_NOTES]
    if not noted:
        return NO_NOTES
    varies = frozenset[str]().union(*(notes.varies for notes in noted))
    same_draw = next((notes.same_draw for notes in noted if notes.same_draw), None)
    if varies and same_draw:
        report_same_draw(m, same_draw)
        same_draw = None
    split = any(notes.split for notes in noted)
    fresh = tuple(dict.fromkeys(creation for notes in noted for creation in notes.fresh))
    # An argument of unknown layout may be split, and then it spreads its layout here.
    if fresh and (split or not elementwise or any(map(_may_be_split, operands))):
        for creation in fresh:
            creation.settled |= creation.sign != "merge" and not creation.returned
        fresh = tuple(creation for creation in fresh if creation.sign == "merge")
    layouts = [operand for operand in operands if operand.notes.layout]
    layout = None
    if elementwise and layouts:
        rank = len(layouts[0].shape or ())
        small = (
            o.kind == "scalar" or (o.shape is not None and len(o.shape) <= rank)
            for o in operands
            if o is not layouts[0]
        )
        layout = layouts[0].notes.layout if all(small) else None
    return Notes(layout=layout, split=split, fresh=fresh, varies=varies, same_draw=same_draw)


def _may_be_split(operand: Data) -> bool:
    is_argument = bool(operand.tracer and operand.tracer.argument) or operand.kind == "unknown"
    return is_argument and not operand.notes.fresh and operand.shape != ()


def report_same_draw(m: Machine, draw: Place) -> None:
    for trace in m.traces:
        if trace.kind in ("shard_map", "pmap"):
            m.emit(SameDrawOnShards(draw, trace))
            return


def settle(values: Iterable[Value]) -> None:
    """These are constrained, or given to something that may constrain them."""
    for leaf in leaves(values):
        for creation in leaf.notes.fresh:
            creation.settled = True


def created(m: Machine, array: Data, shape: Value | None, call: Call) -> Data:
    """An array made from a shape alone has no layout of its own."""
    placed = is_given(call.get(-1, "out_sharding", "device"))
    if outermost_jit(m) and not placed and shape and shapes.may_be_large(array.shape):
        copies = any(type(part) is Extent for part in nodes([shape]))
        mark_fresh(m, array, Creation(m.at(call.node), "shape" if copies else "none"))
    return array


def created_like(m: Machine, array: Data, model: Data, creation: Creation) -> Data:
    """`zeros_like` keeps a layout, except under `jit` with Auto axes."""
    layout = model.notes.layout
    if layout and (not m.traces or layout.axes_of_type(explicit=True)):
        array.notes = Notes(layout=layout, split=model.notes.split)
    elif outermost_jit(m) and shapes.may_be_large(array.shape):
        if layout and layout.axes_of_type(explicit=False):
            mark_fresh(m, array, creation)
        elif model.notes.fresh:
            mark_fresh(m, array, Creation(creation.place, "none"))
    return array


def mark_fresh(m: Machine, array: Data, creation: Creation) -> None:
    array.notes = array.notes._replace(fresh=(*array.notes.fresh, creation))
    m.traces[0].creations.append(creation)


def leave_jit(m: Machine, trace: Trace, result: Value) -> None:
    """The outermost `jit` returns, and its `out_shardings` have been applied."""
    returned = [
        c for leaf in leaves([result]) if shapes.may_be_large(leaf.shape) for c in leaf.notes.fresh
    ]
    for creation in trace.creations:
        creation.returned = creation in returned
        if creation.settled:
            continue
        if creation.sign == "merge":
            m.emit(Gathered(creation.place, "reshape"))
        elif creation.returned and creation.sign != "none":
            m.emit(Replicated(creation.place, trace, creation))
        # One that shows no sign yet waits for a consumer that splits it.
        creation.settled = creation.sign != "none" or not creation.returned
        if not creation.settled:
            m.note(creation, trace)


def placed(m: Machine, leaf: Data, sharding: Sharding | None, node: Node) -> Data:
    """The array after a constraint or a placement; `sharding` is None if it is not known."""
    is_split = bool(sharding and sharding.spec and sharding.spec.axes)
    resolved = bool(sharding and sharding.mesh and sharding.mesh.explicit is not None)
    for creation in leaf.notes.fresh:
        if creation.returned and not creation.settled and is_split and resolved:
            if trace := m.ledger.slots.get(creation):
                m.emit(Replicated(creation.place, trace, creation, m.at(node)))
        creation.settled = True
    notes = leaf.notes._replace(
        layout=sharding if is_split else None, split=is_split, fresh=(), update=""
    )
    return leaf.with_notes(notes)


def reshaped(m: Machine, old: Data, new: Data, node: Node) -> None:
    """Carry a layout through a reshape, or note that the reshape gathers the array."""
    new.notes = (
        old.notes._replace(layout=None, update="") if old.notes is not NO_NOTES else NO_NOTES
    )
    layout = old.notes.layout
    if layout is None or layout.spec is None or not layout.spec.is_known or new.shape is None:
        return
    entries = layout.spec.entries
    if not any(entries[1:]):
        new.notes = new.notes._replace(layout=_with_entries(layout, entries[:1]))
    elif (
        layout.axes_of_type(explicit=False) and outermost_jit(m) and shapes.may_be_large(old.shape)
    ):
        if any(_merges(old.shape, new.shape, axis) for axis, entry in enumerate(entries) if entry):
            mark_fresh(m, new, Creation(m.at(node), "merge"))


def _merges(old: Shape | None, new: Shape, axis: int) -> bool:
    """Whether dimension `axis` no longer starts a dimension of the result."""
    before = shapes.size(old[:axis]) if old and axis < len(old) else None
    starts = [shapes.size(new[:count]) for count in range(len(new))]
    return before is not None and None not in starts and before not in starts


def _with_entries(layout: Sharding, entries: tuple[tuple[str, ...] | None, ...]) -> Sharding | None:
    return Sharding(layout.mesh, Spec(entries, layout.spec.place)) if layout.spec else None


def permuted(old: Data, new: Data, order: Sequence[int]) -> None:
    if old.shape is not None and sorted(order) == list(range(len(old.shape))):
        new.shape = tuple(old.shape[axis] for axis in order)
        layout = old.notes.layout
        if layout and layout.spec and layout.spec.is_known:
            entries = layout.spec.entries + ((),) * len(order)
            moved = _with_entries(layout, tuple(entries[axis] for axis in order))
            new.notes = new.notes._replace(layout=moved)


def scanned(m: Machine, xs: Value, name: str, node: Node) -> None:
    """A loop over the leading axis needs all of that axis on each device."""
    if any(trace.kind in ("shard_map", "pmap", "shapes") for trace in m.traces):
        return
    for leaf in leaves([xs]):
        layout = leaf.notes.layout
        if layout and layout.spec and layout.spec.entries and shapes.may_be_large(leaf.shape):
            if set(layout.spec.entries[0] or ()) & set(layout.axes_of_type(explicit=False)):
                m.emit(Gathered(m.at(node), name))


def use_mesh(m: Machine, mesh: Value | None) -> None:
    """Something is split over this mesh, or it has gone where the analysis cannot follow."""
    if type(mesh) is Sharding:
        mesh = mesh.mesh
    if type(mesh) is Mesh and mesh in m.idle_meshes:
        m.idle_meshes.remove(mesh)


def escape(m: Machine, values: Sequence[Value]) -> None:
    """These go to something that the analysis cannot follow."""
    if m.idle_meshes or (m.traces and m.traces[0].creations):
        settle(values)
        for value in nodes(values):
            use_mesh(m, value)
