"""Attributes and methods of arrays, and of values about which little is known."""

from jaxlint.domain.events import InPlaceCall
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, Instance, ListValue
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    ARRAY_KINDS,
    NO_NOTES,
    NONE,
    Const,
    Data,
    Identity,
    Indexer,
    Method,
    Notes,
    Value,
    is_given,
    many,
)
from jaxlint.models import arrays, effects, opaque, shapes, tables
from jaxlint.models.spending import is_dropped
from jaxlint.models.tracers import concretise, strongest, use_buffers
from jaxlint.source import Node

# What `state.replace(...)` makes of a record whose class is not known.
UNKNOWN_RECORD = Class("", family="struct", has_unknown_base=True)
GROWS = ("append", "extend", "appendleft", "insert")


def attribute(m: Machine, value: Data, name: str, node: Node) -> Value:
    if name in tables.STATIC_ATTRIBUTES and (value.kind != "unknown" or value.tracer):
        return _static_attribute(value, name)
    if name == "at" and value.kind != "numpy":
        return Indexer(value)
    if value.kind in ARRAY_KINDS or (value.kind == "tree" and name in tables.ARRAY_ATTRIBUTES):
        if name == "T":
            return arrays.rearranged(m, value, "transpose", (), node)
        if name in tables.ARRAY_ATTRIBUTES:
            return Data("array", value.tracer)
        if name in tables.ARRAY_METHODS or name in tables.OTHER_ARRAY_METHODS:
            return Method(value, name)
    if value.kind == "numpy" and name in tables.ARRAY_ATTRIBUTES:
        return Data("numpy")
    return part(m, value.identity, name, Data("unknown", value.tracer, None, _inherited(value)))


def _inherited(value: Data) -> Notes:
    return Notes(host_input=value.notes.host_input) if value.notes.host_input else NO_NOTES


def part(m: Machine, owner: Identity, step: object, template: Data) -> Value:
    """An attribute or item of a partly known object: what was stored there, else `template`."""
    slots = m.ledger.slots
    identity = slots.get((owner, "changed"), owner).child(step)
    stored: Value | None = slots.get((identity, "value"))
    if stored is not None:
        return stored
    template.identity = identity
    return template


def store_part(m: Machine, owner: Identity, step: object, value: Value) -> None:
    m.note((m.ledger.slots.get((owner, "changed"), owner).child(step), "value"), value)


def _static_attribute(value: Data, name: str) -> Value:
    if name == "shape":
        return shapes.as_value(value)
    if name == "sharding":
        return value.notes.layout or Data()
    if name == "ndim" and value.shape is not None:
        return Const(len(value.shape))
    if name == "size" and (size := shapes.size(value.shape)) is not None:
        return Const(size)
    return Data("scalar" if name in ("ndim", "size") and value.kind != "unknown" else "unknown")


def call_method(m: Machine, receiver: Data, name: str, call: Call) -> Value:
    if receiver.kind in ARRAY_KINDS or (
        receiver.tracer and receiver.kind != "text" and name in tables.ARRAY_METHODS
    ):
        return _array_method(
            m, receiver if receiver.kind in ARRAY_KINDS else receiver.as_kind("array"), name, call
        )
    if receiver.kind == "numpy":
        return _numpy_method(m, receiver, name, call)
    if receiver.kind == "text":
        return text_method(m, receiver, name, call)
    if receiver.kind == "ref":
        return arrays.computed(m, call.values, call.node) if name == "get" else Data()
    if name in ("replace", "_replace", "apply_gradients") and call.kwargs and not call.args:
        return _replaced(m, receiver, name, call)
    if receiver.kind == "tree" and (result := _tree_method(m, receiver, name, call)):
        return result
    if name in GROWS and is_dropped(call.node, m.frame):
        effects.outer_write(m, receiver, name, call.values, call.node)
        return NONE
    return opaque.call_method(m, receiver, name, call)


def _replaced(m: Machine, record: Data, name: str, call: Call) -> Value:
    fields: dict[object, Value] = {} if name == "apply_gradients" else {**call.kwargs}
    identity = (
        Identity()
        if call.is_open
        else m.ledger.slots.get((record.identity, "changed"), record.identity)
    )
    if name == "apply_gradients":
        return Data("unknown", record.tracer, None, Notes(update=f".{name}()"))
    copy = Instance(UNKNOWN_RECORD, fields, identity, record.tracer)
    copy.slots[UPDATE] = Const(f".{name}()")
    return copy


# The slot, hidden from the program, that marks a record as an updated copy.
UPDATE = ("update",)


def _tree_method(m: Machine, tree: Data, name: str, call: Call) -> Value | None:
    branch = Data("tree", tree.tracer)
    if name == "values" and not call.values:
        return many(branch)
    if name == "items" and not call.values:
        from jaxlint.domain.values import Seq

        return many(Seq((Data(), branch)))
    if name in ("copy", "flatten") and not call.values:
        return branch
    if name == "get" and len(call.args) == 1:
        return Data("unknown", tree.tracer)
    return None


def _array_method(m: Machine, array: Data, name: str, call: Call) -> Value:
    operation, node = f"`.{name}()`", call.node
    subject = getattr(getattr(node, "func", None), "value", None) if call.written else None
    if name in ("item", "tolist", "tobytes"):
        use_buffers(m, [array], node)
        concretise(m, array, "python", operation, node, subject)
        return Data("scalar") if name == "item" else Data()
    if name in ("is_deleted", "delete", "devices", "is_ready"):
        return Data()
    if name == "block_until_ready":
        return array
    if name in ("fill", "put", "itemset", "resize", "partition") or is_given(
        call.kwargs.get("out")
    ):
        m.emit(InPlaceCall(m.at(node), "out=" if "out" in call.kwargs else f".{name}()", "at"))
        return Data()
    if name not in tables.ARRAY_METHODS and name not in tables.OTHER_ARRAY_METHODS:
        return Data("unknown", array.tracer)
    if name == "nonzero" and not call.values:
        concretise(m, array, "data-shape", "`.nonzero()` without `size=`", node, subject)
    static = call.args if name in ("reshape", "transpose", "swapaxes", "squeeze") else []
    if name in tables.REDUCTIONS or (name == "repeat" and "total_repeat_length" not in call.kwargs):
        static = call.args[:1]
    for value in static:
        concretise(m, value, "shape", operation, node, call.node_of(value))
    arrays.needs_static_keywords(m, call, operation)
    if name in ("reshape", "ravel", "flatten", "swapaxes", "transpose"):
        return arrays.rearranged(m, array, name, [Data()] if call.is_open else call.args, node)
    elementwise = name in ("astype", "clip", "copy", "round", "conj")
    result = arrays.computed(m, [array, *call.values], node, elementwise=elementwise)
    if elementwise:
        result.shape = array.shape
    elif name in tables.REDUCTIONS and not call.is_open:
        result.shape = shapes.reduced(array.shape, call.get(0, "axis"), call.get(-1, "keepdims"))
    if name in ("any", "all") or any(map(arrays.is_boolean_type, call.values)):
        result.kind = "mask"
    elif name in ("copy", "squeeze", "repeat"):
        result.kind = array.kind
    if name == "copy" and array.kind == "key":
        result.identity = array.identity
    if name in ("sort", "clip", "astype"):
        result.notes = result.notes._replace(update=f".{name}()")
    return ListValue(many(result)) if name == "nonzero" else result


def _numpy_method(m: Machine, array: Data, name: str, call: Call) -> Value:
    if name in ("dot", "fill", "take", "clip"):
        for value in call.args:
            concretise(
                m,
                value,
                "numpy",
                f"NumPy's `.{name}()`",
                call.node,
                call.node_of(value),
                gradients=True,
            )
    if name in ("item", "tolist"):
        return Data("scalar" if name == "item" else "unknown")
    result = Data("numpy", notes=_inherited(array))
    if name in ("astype", "copy"):
        result.shape = array.shape
    elif name == "reshape" and call.args and not call.is_open:
        result.shape = arrays.rearranged(m, array, name, call.args, call.node).shape
    return result


def text_method(m: Machine, text: Value, name: str, call: Call) -> Value:
    if name not in ("format", "join"):
        return Data()
    if type(text) is Const and name == "format":
        opaque.format_fields(m, str(text.value), call)
    return shown(m, [text, *call.values])


def shown(m: Machine, values: list[Value]) -> Data:
    """Text made from these values."""
    from jaxlint.models.tracers import holds_tracer

    parts = leaves(values)
    tracer = holds_tracer(parts) or strongest(leaf for leaf in parts if leaf.kind == "text")
    return Data("text", tracer)


def update_at(m: Machine, indexer: Indexer, name: str, call: Call) -> Value:
    """`array.at[index].name(...)`."""
    array = indexer.array
    if array.kind == "ref":
        return Data("array", strongest([array])) if name == "get" else NONE
    if not indexer.indexed or (name != "get" and name not in tables.AT_UPDATES):
        return Data()
    result = arrays.computed(m, [array, *call.values], call.node, elementwise=name != "get")
    if name != "get":
        result.kind = array.kind if array.kind in ARRAY_KINDS else "array"
        result.shape = array.shape
        result.notes = result.notes._replace(update=f".at[...].{name}()")
    return result
