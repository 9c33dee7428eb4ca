"""Functions that compute JAX arrays: `jax.numpy`, `jax.lax`, `jax.nn` and their kin."""

from collections.abc import Sequence

from jaxlint.domain.events import InPlaceCall
from jaxlint.domain.layouts import Creation
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, ListValue
from jaxlint.domain.trees import constants, leaves, nodes
from jaxlint.domain.values import (
    NO_NOTES,
    Const,
    Data,
    External,
    Kind,
    Shape,
    Value,
    as_int,
    is_given,
    many,
    present,
)
from jaxlint.models import effects, flow, shapes, sharding, tables
from jaxlint.models.tracers import concretise, result_tracer, use_buffers
from jaxlint.source import Node

BOOLEAN_TYPES = ("builtins.bool", "jax.numpy.bool", "jax.numpy.bool_", "numpy.bool_", "numpy.bool")


def computed(
    m: Machine,
    values: Sequence[Value],
    node: Node,
    kind: Kind = "array",
    *,
    elementwise: bool = False,
) -> Data:
    """The result of a JAX operation on these values."""
    operands = leaves(values)
    use_buffers(m, operands, node)
    notes = NO_NOTES
    if any(operand.notes is not NO_NOTES for operand in operands):
        effects.freeze_host_input(m, operands)
        notes = flow.combine(m, operands, node, elementwise=elementwise)
    return Data(kind, result_tracer(m, operands), None, notes)


def call_function(m: Machine, call: Call) -> Value:
    name, short = call.name, call.name.rpartition(".")[2]
    first = present(call.args[0]) if call.args else None
    if name in tables.STATIC_RESULTS:
        if short in ("shape", "ndim", "size") and first:
            return m.attribute(first, short, call.node)
        return Data()
    if _needs_concrete(m, call) or _works_in_place(m, call):
        return Data("array", result_tracer(m, ()))
    is_select = name != "jax.numpy.where" or len(call.values) >= 3
    elementwise = name in tables.ELEMENTWISE and is_select
    if short in tables.LIKE_CREATORS and first:
        result = Data("array", result_tracer(m, leaves(call.values[1:])), shapes.of(first))
        if "shape" in call.kwargs:
            result.shape = None
        elif type(first) is Data and not is_given(call.get(-1, "out_sharding", "device")):
            flow.created_like(m, result, first, Creation(m.at(call.node), "shape"))
    elif type(first) is Data and name in REARRANGEMENTS:
        result = rearranged(m, first, short, call.values[1:], call.node)
    else:
        result = computed(m, call.values, call.node, elementwise=elementwise)
        result.shape = _shape(call, short, elementwise)
        if short in tables.CREATORS:
            flow.created(m, result, call.get(0, "shape"), call)
    result.kind = _kind(call, first)
    if name in tables.SEQUENCE_RESULTS or _returns_several(call, short):
        result.shape = None
        return ListValue(many(result))
    if name in tables.UPDATES or name in tables.NEEDS_INPLACE_FALSE:
        result.notes = result.notes._replace(update=name)
    if name == "jax.numpy.asarray" and type(first) is Data and not first.live_tracer:
        if first.kind not in ("numpy", "scalar") and len(call.values) == 1:
            result.tracer = None  # An array that is concrete is returned as it is.
    return sharding.with_requested_layout(m, result, call) if call.kwargs else result


REARRANGEMENTS = tables.names("ravel reshape swapaxes transpose", "jax.numpy.")


def rearranged(m: Machine, array: Data, how: str, arguments: Sequence[Value], node: Node) -> Data:
    """A reshape or a transposition, as a function or as a method."""
    use_buffers(m, [array], node)
    kind: Kind = array.kind if array.kind in ("mask", "key") else "array"
    result = Data(kind, result_tracer(m, [array]) if array.live_tracer else None)
    if how in ("reshape", "ravel", "flatten"):
        requested: Shape | None = (-1,)
        if how == "reshape":
            several = tuple(as_int(argument) for argument in arguments)
            requested = shapes.parse(arguments[0]) if len(arguments) == 1 else several or None
        result.shape = shapes.reshaped(array.shape, requested)
        flow.reshaped(m, array, result, node)
        return result
    if array.notes is not NO_NOTES:
        result.notes = array.notes._replace(layout=None, update="")
    rank = len(array.shape or ())
    given = constants(arguments[0]) if len(arguments) == 1 else tuple(map(as_int, arguments))
    axes = [axis % rank for axis in given or () if isinstance(axis, int) and rank]
    order = list(range(rank))
    if how == "swapaxes" and len(axes) == 2:
        order[axes[0]], order[axes[1]] = axes[1], axes[0]
        flow.permuted(array, result, order)
    elif how == "transpose":
        flow.permuted(array, result, axes if arguments else order[::-1])
    return result


def needs_static_keywords(m: Machine, call: Call, operation: str) -> bool:
    return any(
        concretise(m, value, "shape", operation, call.node, call.node_of(value))
        for keyword, value in call.kwargs.items()
        if keyword in tables.STATIC_KEYWORDS
    )


def _needs_concrete(m: Machine, call: Call) -> bool:
    if not m.traces:
        return False
    operation = f"`{call.name.replace('jax.numpy', 'jnp')}`"
    for position, name in tables.STATIC_PARAMETERS.get(call.name, {}).items():
        value = call.get(position, name)
        if value and concretise(m, value, "shape", operation, call.node, call.node_of(value)):
            return True
    position, keyword = tables.DATA_SHAPED.get(call.name, (-1, "size"))
    if call.name == "jax.numpy.where" and len(call.args) == 1 and "x" not in call.kwargs:
        position = 0
    value = call.get(position, "repeats")
    sized = is_given(call.get(2 if keyword == "num_segments" else -1, keyword)) or call.is_open
    if value and not sized:
        operation += f" without `{keyword}=`"
        return concretise(m, value, "data-shape", operation, call.node, call.node_of(value))
    return needs_static_keywords(m, call, operation)


def _works_in_place(m: Machine, call: Call) -> bool:
    out, inplace = call.kwargs.get("out"), call.kwargs.get("inplace")
    if out and is_given(out) and getattr(out, "kind", "unknown") != "unknown":
        m.emit(InPlaceCall(m.at(call.node), "out=", "result"))
        return True
    if call.name in tables.NEEDS_INPLACE_FALSE and not call.is_open:
        if inplace is None or (type(inplace) is Const and inplace.value):
            m.emit(InPlaceCall(m.at(call.node), call.name.replace("jax.numpy", "jnp"), "inplace"))
            return True
    return False


def _returns_several(call: Call, short: str) -> bool:
    if short == "where":
        return len(call.args) == 1 and "x" not in call.kwargs
    if short.startswith("atleast_"):
        return len(call.args) > 1 or call.is_open
    return any(key.startswith(("return", "retstep")) for key in call.kwargs)


def is_boolean_type(value: Value | None) -> bool:
    if type(value) is External:
        return value.name in BOOLEAN_TYPES
    return type(value) is Const and value.value == "bool"


def _kind(call: Call, first: Value | None) -> Kind:
    if call.name in tables.TREE_RESULTS:
        return "unknown"
    if call.name in tables.MASK_RESULTS or any(map(is_boolean_type, call.values)):
        return "mask"
    if (
        first
        and call.name in tables.KEEPS_MASK
        and len(call.values) <= 2
        and "dtype" not in call.kwargs
    ):
        parts = [part for part in nodes([first]) if type(part) in (Const, Data)]
        has_dtype = call.name.endswith("array") and len(call.args) > 1
        if parts and not has_dtype and all(map(_is_boolean, parts)):
            return "mask"
        if parts and all(type(part) is Data and part.kind == "key" for part in parts):
            return "key"
    return "array"


def _is_boolean(value: Value) -> bool:
    return (
        type(value.value) is bool if type(value) is Const else getattr(value, "kind", "") == "mask"
    )


def _shape(call: Call, short: str, elementwise: bool) -> Shape | None:
    if elementwise:
        operands = (
            call.args[:1] if short in ("array", "asarray", "astype", "softmax") else call.args
        )
        return shapes.broadcast(map(shapes.of, operands)) if operands and not call.is_open else None
    return (
        shape_of_result(call, short)
        if call.name.count(".") == 2 and ".numpy." in call.name
        else None
    )


def shape_of_result(call: Call, short: str) -> Shape | None:
    """The shape of what a NumPy function, or its `jax.numpy` twin, returns."""
    first = call.get(0, "shape")
    if first is None or call.is_open:
        return None
    if short in tables.CREATORS:
        return shapes.parse(first)
    if short in ("array", "asarray"):
        return shapes.of(first)
    if short in ("arange", "linspace"):
        length = (
            call.get(2, "num") if short == "linspace" else first if len(call.args) == 1 else None
        )
        return (as_int(length),) if short == "arange" or shapes.of(first) == () else None
    if short == "eye":
        return (as_int(first), as_int(call.get(1, "M") or first))
    if short in ("dot", "matmul") and len(call.args) == 2:
        return shapes.matmul(shapes.of(first), shapes.of(call.args[1]))
    if short == "outer":
        return (shapes.size(shapes.of(first)), shapes.size(shapes.of(call.args[-1])))
    if short == "broadcast_to":
        return shapes.parse(call.get(1, "shape") or Data())
    if short in tables.REDUCTIONS:
        return shapes.reduced(shapes.of(first), call.get(1, "axis"), call.get(-1, "keepdims"))
    return None
