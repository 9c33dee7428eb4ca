"""Attributes and methods of arrays, and of values about which little is known."""

import ast

from jaxlint.domain.array_traits import is_integral, numpy_view
from jaxlint.domain.context import Donation
from jaxlint.domain.events import InPlaceCall
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import UNKNOWN_RECORD, Call, Instance
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    ARRAY_KINDS,
    HOLDS_AN_ARRAY,
    MEASURED,
    NONE,
    Const,
    Data,
    Identity,
    Indexer,
    Kind,
    Method,
    Seq,
    Stream,
    Value,
    is_array,
    is_given,
    keyed,
    many,
    now,
)
from jaxlint.models import (
    arrays,
    backends,
    demands,
    dependence,
    effects,
    gradients,
    implicit_wheres,
    opaque,
    optimizers,
    precision,
    questions,
    replicas,
    shapes,
    singularities,
    tables,
    texts,
    timing,
    writes,
)
from jaxlint.models.refs import is_surely_an_array, may_be_ref
from jaxlint.models.reuse import is_invariant
from jaxlint.models.spending import is_dropped
from jaxlint.models.tracers import (
    concretise,
    holds_tracer,
    is_traced_throughout,
    needs_concrete,
    strongest,
    use_buffers,
)
from jaxlint.source import Node
from jaxlint.syntax import scopes

IN_PLACE_METHODS = ("fill", "put", "itemset", "resize", "partition")
# What has such a method is an array of some library.
OF_ANY_ARRAY = tables.names("sum mean any astype reshape ravel squeeze transpose")
PLACEMENTS = ("device", "sharding")
GROWS = ("append", "extend", "appendleft", "insert")
NEXT_KEY = ("next_key", "next_rng", "new_key", "new_rng")
# No state keeps these static, as they change from step to step.
CHANGING_FIELDS = tables.names("step count iteration done reward loss obs")
STEPPED = ("step", "params", "opt_state")  # The fields that `apply_gradients` replaces.


def attribute(m: Machine, value: Data, name: str, node: Node) -> Value:
    if name in tables.STATIC_ATTRIBUTES and (value.kind != "unknown" or value.tracer):
        if name in PLACEMENTS and m.traces:
            _check_placement(m, value, name, node)
        return _static_attribute(value, name)
    if name == "at" and value.kind != "numpy":
        return Indexer(value)
    if name in tables.ARRAY_ATTRIBUTES and value.kind in (*ARRAY_KINDS, "tree"):
        return (
            arrays.rearranged(m, value, "transpose", (), node)
            if name == "T"
            else Data("array", value.tracer)
        )
    if name in tables.ARRAY_ATTRIBUTES and value.kind == "numpy":
        return numpy_view(value) if name == "T" else Data("numpy")
    if is_array(value) and (name in tables.ARRAY_METHODS or name in tables.OTHER_ARRAY_METHODS):
        return Method(value, name)
    # A field that may be static may hold any object, whose own arrays are then concrete.
    is_field = value.kind == "unknown" and type(value.identity.step) is str
    kind: Kind = (
        "tree" if value.kind == "variable" and value.tracer and name == "value" else "unknown"
    )
    kind = "array" if name == "value" and value.identity.step == HOLDS_AN_ARRAY else kind
    kind = "tree" if is_traced_throughout(value) else kind
    if value.kind == "tree" and name in CHANGING_FIELDS and type(node) is ast.Attribute:
        kind = "tree" if _is_a_state(node.value) else kind
    if name in NEXT_KEY and not value.tracer:
        return Data()  # It may be a property that gives another key on each reading.
    template = Data(kind, None if is_field else value.tracer, None, effects.host_notes([value]))
    found = part(m, value.identity, name, template)
    if name == "T":
        singularities.record(m, found, "transpose", [value], node)
    return found


def part(m: Machine, owner: Identity, step: object, template: Data) -> Value:
    """An attribute or item of a partly known object: what was stored there, else `template`."""
    slots = m.ledger.slots
    template.identity = opaque.current_identity(m, owner).child(step)
    stored: Value | None = slots.get((template.identity, "value"))
    if stored is None and m.has_donated and m.unfollowed == m.unfollowed_at_donation:
        template = slots.get((template.identity, "donated"), (template,))[0]
    if stored is None:
        return template
    # A transform copies its arguments, so what was stored before it began is not what it sees.
    tracer, since = template.live_tracer, slots.get((template.identity, "stored at"), 0)
    bodies = (repeat for repeat in m.repeats if repeat.kind == "body" and since < repeat.born)
    is_copied = tracer and since < tracer.trace.born
    if not is_copied and all(is_invariant(template.identity, body) for body in bodies):
        return stored
    # Nor is it what was there before that.
    return template.renamed(template.identity.child(("stored", since)))


def store_part(m: Machine, owner: Identity, step: object, value: Value) -> None:
    identity = opaque.current_identity(m, owner).child(step)
    m.note((identity, "value"), value)
    m.note((identity, "stored at"), now())
    m.unseen_changes += 1


def _check_placement(m: Machine, value: Data, name: str, node: Node) -> None:
    """A tracer lies nowhere. Code that expects one asks first, or catches the error."""
    is_plain = type(node) is ast.Attribute and is_array(value) and not m.guards
    if is_plain and value.tracer and value.tracer.trace.kind not in ("layer", "assumed"):
        concretise(m, value, "python", f"`.{name}`", node, getattr(node, "value", None))


def _static_attribute(value: Data, name: str) -> Value:
    if name == "shape":
        return shapes.as_value(value)
    if name == "sharding":
        return value.notes.layout or Data()
    if name == "dtype" and (is_array(value) or value.kind == "numpy"):
        return Data(identity=Identity(step=precision.DTYPE))
    if name == "ndim" and value.shape is not None:
        return Const(len(value.shape))
    if name == "size" and (size := shapes.size(value.shape)) is not None:
        return Const(size)
    return Data("scalar" if name in ("ndim", "size") and value.kind != "unknown" else "unknown")


def call_method(m: Machine, receiver: Data, name: str, call: Call) -> Value:
    if is_array(receiver):
        return _array_method(m, receiver, name, call)
    if receiver.kind == "numpy":
        return _numpy_method(m, receiver, name, call)
    if receiver.kind == "text":
        return text_method(m, receiver, name, call)
    if receiver.kind == "variable" and name == "get_value" and not call.values:
        return attribute(m, receiver, "value", call.node)
    if name == "get" and receiver.tracer and getattr(call.first, "maker", "") == tables.STATE_INDEX:
        return Data("tree", receiver.tracer)  # Equinox's `State` holds nothing but arrays.
    if receiver.kind == "ref":
        return arrays.computed(m, call.values, call.node) if name == "get" else Data()
    is_of_arrays = name in tables.ARRAY_METHODS or name == "block_until_ready"
    if receiver.tracer and is_of_arrays and not _is_a_backend(receiver, call):
        computed = _array_method(m, receiver.as_kind("array"), name, call)
        if name == "mean" and receiver.kind == "unknown" and type(computed) is Data:
            computed.shape = None  # It may be a distribution, whose mean has axes.
        return computed
    if m.has_donated and name in tables.ARRAY_METHODS:
        use_buffers(m, [receiver], call.node)
    by_keyword = (call.kwargs or call.more_keywords) and not call.args and not call.rest
    is_of_pandas = "inplace" in call.kwargs
    if name in ("replace", "_replace", "apply_gradients") and by_keyword and not is_of_pandas:
        return _replaced(m, receiver, name, call)
    if name == "update" and by_keyword and _is_a_state(call.receiver_node):
        if not is_dropped(call.node, m.frame):  # A dict's would give nothing.
            return _replaced(m, receiver, name, call)
        for field, value in call.kwargs.items():
            store_part(m, receiver.identity, field, value)
    if receiver.kind == "tree" and (result := _tree_method(receiver, name, call)):
        return result
    if name in GROWS and is_dropped(call.node, m.frame):
        writes.outer_write(m, receiver, name, call.values, call.node)
        m.unseen_changes += 1
        return NONE
    result = opaque.call_method(m, receiver, name, call)
    if m.formulas is not None and name in OF_ANY_ARRAY:
        singularities.record(m, result, name, [receiver], call.node)
    return result


def _is_a_backend(receiver: Data, call: Call) -> bool:
    """`xp = module_for(x)` comes from a tracer, and is no array."""
    written = scopes.dotted_name(call.receiver_node or call.node)
    return receiver.kind == "unknown" and backends.is_backend(written)


def _is_a_state(node: Node | None) -> bool:
    return node is not None and scopes.dotted_name(node).endswith("state")


def _replaced(m: Machine, record: Data, name: str, call: Call) -> Value:
    current = opaque.current_identity(m, record.identity)
    fields = dict(call.kwargs)
    # The file's own method of that name may be the one that is called, and may work in place.
    is_own = f"def {name}(" in m.frame.scope.source.text
    if name == "apply_gradients":
        fields = {field: Data("unknown", record.tracer) for field in STEPPED} | fields
        if not is_own:
            if record.kind == "tree":
                fields["step"] = Data("array", record.tracer, ())
            replicas.applied(m, call.kwargs.get("grads"), call)
            before = part(m, record.identity, "params", Data("unknown", record.tracer))
            optimizers.stepped(m, before, fields["params"], call.node, is_state=False)
    is_vague = call.is_open or (name == "apply_gradients" and is_own)
    copy = Instance(UNKNOWN_RECORD, keyed(fields), None if is_vague else current, record.tracer)
    # What a script leaves unknown comes from another library, where only `_replace` has one sense.
    may_work_in_place = is_own or (m.is_seen_in_script() and name != "_replace")
    return copy if may_work_in_place else m.updated(copy, f".{name}()", call.node)


def _tree_method(tree: Data, name: str, call: Call) -> Value | None:
    branch = Data("tree", tree.tracer)
    if name == "get" and len(call.args) == 1:
        return Data("unknown", tree.tracer)
    if name == "get" and type(getattr(call.get(1), "value", None)) is float:
        return Data("array", tree.tracer)  # A real number is there to be given.
    results = {
        "values": many(branch),
        "items": many(Seq((Data(), branch))),
        "copy": branch,
        "flatten": branch,
    }
    return None if call.values else results.get(name)


def _array_method(m: Machine, array: Data, name: str, call: Call) -> Value:
    if name in ("item", "tolist", "tobytes"):
        use_buffers(m, [array], call.node)
        concretise(m, array, "python", f"`.{name}()`", call.node, call.receiver_node)
        timing.transferred(m, array, call.node)
        if name != "item":
            return Data()
        notes = gradients.cut(m, array, ".item()", call.node)
        identity = None if is_integral(array) else array.identity.child(MEASURED)
        return Data("scalar", None, None, notes, identity)
    if name == "delete" and not m.traces and "is_deleted" not in m.frame.scope.source.text:
        m.note(array, Donation(m.at(call.node), m.guards))
        m.has_donated, m.unfollowed_at_donation = True, m.unfollowed
        return NONE
    if name in ("block_until_ready", "devices"):
        concretise(m, array, "python", f"`.{name}()`", call.node, call.receiver_node)
    if name == "block_until_ready":
        m.last_update = None  # Waiting for a result is a use of it.
        timing.wait(m)
        return array
    if name in IN_PLACE_METHODS or is_given(call.kwargs.get("out")):
        m.emit(InPlaceCall(m.at(call.node), "out=" if "out" in call.kwargs else f".{name}()", "at"))
        return Data()
    if name not in tables.ARRAY_METHODS and name not in tables.OTHER_ARRAY_METHODS:
        if name in ("set", "add") and _lacks_its_at(m, array, call):
            m.emit(InPlaceCall(m.at(call.node), f".{name}()", "indexer"))
        timing.wait(m)
        return Data()
    _check_static_arguments(m, array, name, call)
    if name in ("reshape", "ravel", "flatten", "swapaxes", "transpose"):
        arguments = [Data()] if call.is_open else call.args
        result = arrays.rearranged(m, array, name, arguments, call.node)
        if is_given(call.kwargs.get("out_sharding")):
            result.notes = result.notes.of_a_part()
    else:
        result = _computed_by_method(m, array, name, call)
        precision.request(m, call)
        arrays.describe(m, result, call, name, [array, *call.args])
    if name in ("sort", "clip") or arrays.is_meant_in_place(m, call, name):
        m.updated(result, f".{name}()", call.node)
    return many(result) if name == "nonzero" else result


def _lacks_its_at(m: Machine, array: Data, call: Call) -> bool:
    """`x[i].set(v)`, or a second `.set(v)` after an update."""
    receiver = call.receiver_node
    is_chained = isinstance(receiver, ast.Call) and getattr(receiver.func, "attr", "") in (
        "set",
        "add",
    )
    if receiver is None or not (is_chained or isinstance(receiver, ast.Subscript)):
        return False
    return len(call.args) == 1 and is_surely_an_array(m, array, receiver)


def _check_static_arguments(m: Machine, array: Data, name: str, call: Call) -> None:
    if name == "nonzero" and not call.values:
        concretise(
            m, array, "data-shape", "`.nonzero()` without `size=`", call.node, call.receiver_node
        )
    listed = demands.STATIC_PARAMETERS.get(f"jax.numpy.{name}", {}) if m.traces else {}
    static = [call.get(position - 1, keyword) for position, keyword in listed.items()]
    if name in ("reshape", "transpose"):
        static = [*call.args, *call.trailing]
    elif name == "repeat" and "total_repeat_length" not in call.kwargs:
        static.append(call.get(0, "repeats"))
    operation = f"`.{name}()`"
    if not any(needs_concrete(m, call, value, "shape", operation) for value in static):
        arrays.needs_static_keywords(m, call, operation)


def _computed_by_method(m: Machine, array: Data, name: str, call: Call) -> Data:
    elementwise = name in ("astype", "clip", "copy", "round", "conj", "conjugate")
    result = arrays.computed(m, [array, *call.values], call.node, elementwise=elementwise)
    if name == "clip":
        bounds = [bound for bound in call.values if is_given(bound)]
        result.shape = shapes.broadcast(map(shapes.of, (array, *bounds)))
    elif elementwise:
        result.shape = array.shape
    elif name in tables.REDUCTIONS and not call.is_open:
        keepdims = call.get(tables.KEEPDIMS[name] - 1, "keepdims")
        result.shape = shapes.reduced(array.shape, call.get(0, "axis"), keepdims)
    if name in ("any", "all") or any(map(arrays.is_boolean_type, call.values)):
        result.kind = "mask"
    elif name in ("copy", "squeeze", "repeat"):
        result.kind = array.kind
    if name == "copy" and array.kind == "key":
        result.identity = array.identity
    return result


def _numpy_method(m: Machine, array: Data, name: str, call: Call) -> Value:
    for value in call.args if name in ("dot", "fill", "take", "clip", "reshape") else ():
        needs_concrete(m, call, value, "numpy", f"NumPy's `.{name}()`", gradients=True)
    if name in ("item", "tolist"):
        return Data("scalar" if name == "item" else "unknown")
    result = Data("numpy")
    if name in ("reshape", "ravel", "squeeze", "swapaxes", "transpose"):
        result = numpy_view(array, reshaped=name in ("reshape", "ravel"))
    result.notes = effects.host_notes([array])
    if name in ("astype", "copy"):
        result.shape = array.shape
    elif name == "reshape" and call.args and not call.is_open:
        result.shape = arrays.rearranged(m, array, name, call.args, call.node).shape
    return result


def text_method(m: Machine, text: Value, name: str, call: Call) -> Value:
    if name not in ("format", "join"):
        question = questions.asked_by(name, call)
        identity = None if question is None else questions.answer(m, text, question)
        return texts.method_result(text, name, call) or Data(identity=identity)
    if type(text) is Const and name == "format":
        opaque.format_fields(m, str(text.value), call)
    lazy = [m.elements(value, call.node) for value in call.args if type(value) is Stream]
    return shown(m, [text, *call.values, *lazy])


def shown(m: Machine, values: list[Value]) -> Data:
    """Text made from these values."""

    timing.read(m, values)
    parts = leaves(values)
    tracer = holds_tracer(parts) or strongest(leaf for leaf in parts if leaf.kind == "text")
    return Data("text", tracer)


def update_at(m: Machine, indexer: Indexer, name: str, call: Call) -> Value:
    """`array.at[index].name(...)`."""
    array = indexer.array
    if array.kind == "ref":
        return Data("array", strongest([array])) if name == "get" else NONE
    if indexer.index is None or (name != "get" and name not in tables.AT_UPDATES):
        return Data()
    result = arrays.computed(m, [array, *call.values], call.node, elementwise=name != "get")
    dependence.link(m, result, [array, *call.values], call.node)
    if name == "get":
        return result
    if name == "set":
        implicit_wheres.check_update(m, indexer.index, call.first, array, call.node)
    result.kind, result.shape = array.kind if is_array(array) else "array", array.shape
    if is_dropped(call.node, m.frame) and may_be_ref(m, array, call.receiver_node or call.node):
        return result
    return m.updated(result, f".at[...].{name}()", call.node)
