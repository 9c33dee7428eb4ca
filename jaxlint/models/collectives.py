"""`psum` and its kin, and the axis names that they need."""

from collections.abc import Iterable

from jaxlint.domain.events import UnboundAxis
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import map_leaves
from jaxlint.domain.values import Data, Identity, Notes, Tracer, Value, kind_of
from jaxlint.models import replicas, tables
from jaxlint.models.arrays import is_left_behind
from jaxlint.models.sharding import axis_names, is_optional
from jaxlint.models.tracers import result_tracer
from jaxlint.source import Node

REDUCING = ("psum", "pmean", "pmax", "pmin", "all_gather")
GATHERED = "gathered"


def _sees_every_axis(m: Machine, wanted: Iterable[str]) -> bool:
    if m.is_early or any(trace.axes is None for trace in m.traces) or is_optional(m):
        return False
    if m.sees_every_caller():
        return True
    # No caller maps over a `pmap`, least of all along an axis that the file names only here.
    is_under_pmap = bool(m.traces) and m.traces[0].kind == "pmap"
    return is_under_pmap and all(m.frame.scope.source.count_literal(axis) == 1 for axis in wanted)


def check_bound(m: Machine, axes: tuple[str, ...], node: Node) -> None:
    if _sees_every_axis(m, axes):
        bound = sorted(name for trace in m.traces for name in trace.axes or ())
        for axis in [axis for axis in axes if axis not in bound][:1]:
            m.emit(UnboundAxis(m.at(node), axis, tuple(bound)))


def collective(m: Machine, call: Call) -> Value:
    operation = call.name.rpartition(".")[2]
    axes = axis_names(call.get(tables.COLLECTIVES[call.name], "axis_name") or Data())
    m.idle_meshes = []
    check_bound(m, axes or (), call.node)
    for trace in m.traces if operation.endswith(("ppermute", "pshuffle", "all_to_all")) else ():
        trace.exchanges = True
    for trace in m.traces if not operation.startswith("axis_") else ():
        trace.exchanges |= trace.kind == "grad"
    if operation == "axis_size":
        return Data("scalar")
    if operation == "axis_index":
        mapped = [t for t in m.traces if t.axes is None or t.axes & set(axes or ())]
        tracer = Tracer(mapped[-1], "") if mapped else result_tracer(m, ())
        # The index along a mesh axis is old, as every shard has had it all along: `varies` says
        # how it differs. The index of a `vmap` is new, and so differs from item to item.
        on_mesh = axes and all(t.kind != "vmap" and t.axes is not None for t in mapped)
        identity = m.run.constants.child(("axis", axes)) if on_mesh else None
        return Data("array", tracer, (), Notes(varies=frozenset(axes or ())), identity)
    replicas.combined(m, call)

    def combined(leaf: Value) -> Value:
        if type(leaf) is not Data or leaf.kind == "scalar":
            return Data("scalar")  # `psum(1, axis)` is the axis's size, as a Python number.
        varies = leaf.notes.varies if axes else frozenset()
        varies -= set(axes or ()) if operation in REDUCING else set()
        tracer = result_tracer(m, [leaf]) if leaf.kind != "unknown" else leaf.tracer
        shape = leaf.shape if operation in REDUCING and operation != "all_gather" else None
        notes = leaf.notes._replace(varies=varies, same_draw=None, is_reduced=operation in REDUCING)
        is_gathered = operation == "all_gather" and axes and "to" not in call.kwargs
        identity = Identity(step=(GATHERED, axes)) if is_gathered and not call.is_open else None
        return Data(leaf.kind, tracer, shape, notes, identity)

    result = map_leaves(call.get(0, "x") or Data(), combined)
    # On a number, it may be there to see whether the axis is bound.
    is_lost = kind_of(call.get(0, "x")) != "scalar" and is_left_behind(m, call)
    return m.updated(result, call.name, call.node) if is_lost and not m.guards else result


def gathered_along(array: Data) -> frozenset[str]:
    """The shards agree on the result of `all_gather`, but its type still says that it varies."""
    step = array.identity.step
    is_gathered = type(step) is tuple and array.identity.operation == GATHERED
    return frozenset(step[1] if type(step) is tuple and is_gathered else ())
