"""Functions that compute JAX arrays: `jax.numpy`, `jax.lax`, `jax.nn` and their kin."""

import ast
from collections.abc import Sequence

from jaxlint.domain.array_traits import is_integral
from jaxlint.domain.events import InPlaceCall
from jaxlint.domain.key_arrays import copies, count_of
from jaxlint.domain.layouts import Creation
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, ListValue
from jaxlint.domain.trees import constants, exact_items, leaves, nodes
from jaxlint.domain.values import (
    NO_NOTES,
    NONE,
    TRUE,
    Const,
    Data,
    External,
    Kind,
    Same,
    Seq,
    Shape,
    Value,
    as_int,
    is_array,
    is_const,
    is_given,
    kind_of,
    present,
)
from jaxlint.models import (
    demands,
    dependence,
    effects,
    explicit,
    flow,
    indexing,
    precision,
    resizing,
    results,
    shapes,
    sharding,
    singularities,
    tables,
)
from jaxlint.models.spending import is_dropped
from jaxlint.models.tracers import (
    concretise,
    needs_concrete,
    result_tracer,
    strongest,
    use_buffers,
    without_slope,
)
from jaxlint.source import Node
from jaxlint.syntax import scopes

OPERANDS = tables.names("condition x y x1 x2 a arr min max a_min a_max")  # As keywords.
REARRANGEMENTS = tables.names("ravel reshape swapaxes transpose", "jax.numpy.")
SAME_SHAPE = tables.names("argsort cumprod cumsum flip roll sort")
REPEATS = tables.names("broadcast_to repeat tile", "jax.numpy.")
STACKS = tables.names("array asarray stack", "jax.numpy.")
CONVERSIONS = tables.names("array asarray copy", "jax.numpy.")
PRODUCTS = tables.names("dot matmul", "jax.numpy.")
JOINING = tables.names("append concat concatenate hstack vstack", "jax.numpy.")
COPYING = tables.UPDATES | tables.FORMER_UPDATES | tables.NEEDS_INPLACE_FALSE
# They count as updates only where the statement itself drops them: many a helper ends in one.
TOUCH_UPS = tables.names(
    "astype clip concatenate expand_dims flip maximum minimum moveaxis nan_to_num pad reshape roll "
    "squeeze stop_gradient swapaxes transpose where"
)
ACTIVATIONS = tables.names("gelu relu sigmoid silu softmax tanh")
DEMANDING = frozenset(("jax.numpy.where", "jax.numpy.delete")).union(
    demands.STATIC_PARAMETERS, demands.BINS, demands.READ_BY_DEFAULT, demands.DATA_SHAPED
)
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
    for operand in operands:
        if operand.notes is not NO_NOTES:
            effects.freeze_host_input(m, operands)
            notes = flow.combine(m, operands, elementwise=elementwise)
            break
    return Data(kind, result_tracer(m, operands), None, notes)


def call_function(m: Machine, call: Call) -> Value:
    name, short = call.name, call.name.rpartition(".")[2]
    first = present(call.args[0]) if call.args else None
    if name in tables.STATIC_RESULTS:
        is_attribute = short in ("shape", "ndim", "size")
        return m.attribute(first, short, call.node) if first and is_attribute else Data()
    if _needs_concrete(m, call) or _works_in_place(m, call):
        return Data("array", result_tracer(m, ()))
    if name in REPEATS and type(first) is Data and (key := _one_key(first)):
        return copies(key)
    if name in STACKS and first and (key := _repeated_key(first, call.node_of(first))):
        return copies(key)
    if name in tables.KEEPS_NUMPY and kind_of(first) == "numpy" and not _has_jax_operand(call):
        return Data(notes=effects.host_notes(call.values))
    indexing.check_arguments(m, call, short_name(name))
    precision.request(m, call)
    result = _result(m, call, short, first)
    result.kind = _kind(call, first)
    describe(m, result, call, short, call.args)
    if m.repeats:
        resizing.made(m, result, call)
    if result.kind == "key" and name in CONVERSIONS and type(first) is Data:
        return Data("key", result.tracer, None, first.notes, first.identity)
    if several := results.several(call, short, result):
        return several
    if name in JOINING and m.repeats and m.repeats[-1].kind == "body":
        parts = call.args[:2] if short == "append" else exact_items(first) or ()
        if (
            len(parts) > 1
            and type(parts[0]) is Data
            and not any(0 in (shapes.of(p) or ()) for p in parts[1:])
        ):
            m.repeats[-1].grown[result.identity] = parts[0].identity
    if name in COPYING or is_meant_in_place(m, call, short):
        m.updated(result, short_name(name), call.node)
    is_as_it_is = name == "jax.numpy.asarray" and len(call.values) == 1 and type(first) is Data
    if is_as_it_is and kind_of(first) not in ("numpy", "scalar") and not strongest(call.args):
        result.tracer = None  # A concrete JAX array is returned untouched.
        if kind_of(first) == "array" and first and not m.traces:
            return first
    return sharding.with_requested_layout(m, result, call) if call.kwargs else result


def is_meant_in_place(m: Machine, call: Call, short: str) -> bool:
    if short in ACTIVATIONS:
        return is_left_behind(m, call)
    return short in TOUCH_UPS and is_left_unused(m, call)


def is_left_behind(m: Machine, call: Call) -> bool:
    """A function that does nothing with the operand afterwards may only warm up or validate."""
    function, node = m.frame.function, call.node
    if function is None or type(node) is not ast.Call or not is_left_unused(m, call):
        return False
    if m.repeats or ast.Attribute in map(type, scopes.arguments(node)):
        return True
    names = filter(None, map(scopes.dotted_name, scopes.arguments(node)))
    later = [s for s in scopes.own_statements(function.node) if s.lineno > node.lineno]
    return any(scopes.reads(s, name) for name in names for s in later if type(s) is not ast.Expr)


def is_left_unused(m: Machine, call: Call) -> bool:
    """Outside a function such a statement may show its value, and beside a clock it is timed."""
    if m.run.is_test or m.stopwatch:
        return False
    return m.frame.function is not None and is_dropped(call.node, m.frame)


def describe(m: Machine, result: Data, call: Call, short: str, operands: Sequence[Value]) -> None:
    """Record what the numerical rules want to know of an operation's result."""
    if short in precision.TELLING and call.name != "jax.nn.identity":  # That is no matrix.
        precision.mark(result, call, short, operands[0] if operands else None)
    if m.formulas is not None and not (short == "astype" and is_integral(result)):
        singularities.record_call(m, result, short, operands, call)
        singularities.recognise(m, m.formulas, result, short, operands, call)
    if m.differentiating and call.name not in tables.SEQUENCE_RESULTS:  # Some may be indices.
        is_like = short in tables.LIKE_CREATORS
        dependence.link(m, result, [*operands[is_like:], *call.kwargs.values()], call.node)
    if result.tracer and (
        short in tables.NO_DERIVATIVE or result.kind == "mask" or is_integral(result)
    ):
        # Differentiation alone hands such a result back as a concrete array.
        result.tracer = without_slope(result.tracer)


def _has_jax_operand(call: Call) -> bool:
    return any(is_array(leaf) or leaf.tracer for leaf in leaves(call.values))


def _one_key(value: Data) -> Data | None:
    identity = value.identity
    if count_of(identity) == 1 and identity.child(0) is identity.parent:  # `key[None]`
        return value.renamed(identity.child(0))
    is_single = type(identity.step) is int or identity.operation == "seed"
    return value if value.kind == "key" and is_single else None


def _repeated_key(listed: Value, node: Node) -> Data | None:
    """The `key` of `[key] * n`. Whoever writes `[key, key]` means it."""
    content = listed.content if type(listed) is ListValue else listed
    if type(content) is not Seq or not content.items or hasattr(node, "elts"):
        return None
    first = content.items[0]
    is_repeated = len(content.items) > 1 and all(item is first for item in content.items)
    key = first.value if type(first) is Same else first if is_repeated else None
    return _one_key(key) if type(key) is Data else None


def short_name(name: str) -> str:
    return name.replace("jax.numpy.", "jnp.")


def _result(m: Machine, call: Call, short: str, first: Value | None) -> Data:
    if short in tables.LIKE_CREATORS and first:
        is_resized = call.is_open or is_given(call.get(tables.LIKE_CREATORS[short], "shape"))
        shape = None if is_resized else shapes.of(first)
        result = Data("array", result_tracer(m, leaves(call.values[1:])), shape)
        if type(first) is Data and not (
            is_resized or is_given(call.get(-1, "out_sharding", "device"))
        ):
            flow.created_like(m, result, first, Creation(m.at(call.node), "shape"))
        return result
    if type(first) is Data and call.name in REARRANGEMENTS:
        given = call.args[1:3] if short == "swapaxes" else [call.get(1, "shape", "axes") or NONE]
        return rearranged(m, first, short, [value for value in given if is_given(value)], call.node)
    elementwise = call.name in tables.ELEMENTWISE and not results.are_several_asked(call, short)
    result = computed(m, call.values, call.node, elementwise=elementwise)
    result.shape = _shape(call, short, elementwise)
    if call.name in PRODUCTS and len(call.values) == 2 and result.notes.split:
        explicit.multiplied(m, result, call.values[0], call.values[1], call.node)
    elif call.name == "jax.numpy.take":
        indexing.check_take(m, call)
    return (
        flow.created(m, result, call.get(0, "shape"), call) if short in tables.CREATORS else result
    )


def rearranged(m: Machine, array: Data, how: str, arguments: Sequence[Value], node: Node) -> Data:
    """A reshape or a transposition, as a function or as a method."""
    use_buffers(m, [array], node)
    kind: Kind = array.kind if array.kind in ("mask", "key") else "array"
    result = Data(kind, result_tracer(m, [array]) if array.live_tracer else None)
    dependence.link(m, result, [array], node)
    singularities.record(m, result, how, [array], node)
    if how in ("reshape", "ravel", "flatten"):
        requested: Shape | None = (-1,)
        if how == "reshape":
            several = tuple(as_int(argument) for argument in arguments)
            requested = shapes.parse(arguments[0]) if len(arguments) == 1 else several or None
        result.shape = shapes.reshaped(array.shape, requested)
        flow.reshaped(m, array, result, node)
        if kind == "key" and requested and None not in requested:
            result.identity = array.identity.child(("reshaped", requested, None))
        return result
    result.notes = array.notes.of_a_part()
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
    if demands.STATIC_KEYWORDS.isdisjoint(call.kwargs):
        return False
    static = [value for name, value in call.kwargs.items() if name in demands.STATIC_KEYWORDS]
    return any(needs_concrete(m, call, value, "shape", operation) for value in static)


def needs_static_parameters(m: Machine, call: Call) -> bool:
    listed = demands.STATIC_PARAMETERS.get(call.name) if m.traces else None
    return listed is not None and any(
        needs_concrete(m, call, call.get(position, name), "shape", f"`{short_name(call.name)}`")
        for position, name in listed.items()
    )


def _needs_concrete(m: Machine, call: Call) -> bool:
    if not m.traces or call.name in demands.TAKES_A_TRACED_SHAPE:
        return False
    if call.name not in DEMANDING and demands.STATIC_KEYWORDS.isdisjoint(call.kwargs):
        return False
    if needs_static_parameters(m, call):
        return True
    operation = f"`{short_name(call.name)}`"
    bins = call.get(demands.BINS[call.name], "bins") if call.name in demands.BINS else None
    if bins and shapes.of(bins) == () and needs_concrete(m, call, bins, "shape", operation):
        return True
    option = demands.READ_BY_DEFAULT.get(call.name)
    if option and not call.is_open and call.get(*option) is None:
        return needs_concrete(m, call, call.get(0), "python", f"{operation} without `{option[1]}=`")
    position, keyword = demands.DATA_SHAPED.get(call.name, (-1, "size"))
    if call.name == "jax.numpy.where" and results.are_several_asked(call, "where"):
        position = 0
    sized = is_given(call.get(2 if keyword == "num_segments" else -1, keyword)) or call.is_open
    if call.name == "jax.numpy.delete" and not is_given(call.get(3, "assume_unique_indices")):
        position, keyword = 1, "assume_unique_indices"
    data = None if sized else call.get(position, "repeats")
    unsized = f"{operation} without `{keyword}=`"
    if needs_concrete(m, call, data, "data-shape", unsized):
        return True
    is_staged = m.staging is not None and m.staging.kind != "assumed"
    if type(data) is Data and is_staged and call.name not in demands.COUNTED_ON_HOST:
        # The operation counts with JAX, so the count is a tracer even if the data is a constant.
        count = Data("array", result_tracer(m, ()))
        return concretise(m, count, "data-shape", unsized, call.node)
    return needs_static_keywords(m, call, operation)


def _works_in_place(m: Machine, call: Call) -> bool:
    if kind_of(call.kwargs.get("out")) != "unknown":
        m.emit(InPlaceCall(m.at(call.node), "out=", "result"))
        return True
    inplace = call.kwargs.get("inplace", TRUE)
    if call.name in tables.NEEDS_INPLACE_FALSE and not call.is_open and is_const(inplace, True):
        m.emit(InPlaceCall(m.at(call.node), short_name(call.name), "inplace"))
        return True
    return False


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
        if parts and not has_dtype and all(map(shapes.is_boolean, parts)):
            return "mask"
        if parts and all(type(part) is Data and part.kind == "key" for part in parts):
            return "key"
    return "array"


def _shape(call: Call, short: str, elementwise: bool) -> Shape | None:
    if elementwise and "ndmin" not in call.kwargs:
        operands = [*call.args, *(call.kwargs[name] for name in call.kwargs if name in OPERANDS)]
        operands = call.args[:1] if short in ("array", "asarray", "astype", "softmax") else operands
        return shapes.broadcast(map(shapes.of, operands)) if operands and not call.is_open else None
    return (
        shape_of_result(call, short)
        if call.name.count(".") == 2 and ".numpy." in call.name
        else None
    )


def shape_of_result(call: Call, short: str) -> Shape | None:
    """The shape of what a NumPy function, or its `jax.numpy` twin, returns."""
    first = call.get(0, "shape")
    if first is None or call.is_open or "ndmin" in call.kwargs:
        return None
    if short in tables.CREATORS:
        return shapes.parse(first)
    if short in ("array", "asarray"):
        return shapes.of(first)
    if short == "arange":
        if is_given(call.get(1, "stop")) or is_given(call.get(2, "step")):
            return (None,)
        if type(first) is Const and type(first.value) is float and first.value.is_integer():
            return (int(first.value),)
        return (as_int(first),)
    if short == "linspace":
        is_line = shapes.of(first) == shapes.of(call.get(1, "stop") or NONE) == ()
        return (as_int(call.get(2, "num")),) if is_line and not call.get(4, "retstep") else None
    if short in SAME_SHAPE:
        shape = shapes.of(first)
        # Without an axis, some of these flatten the array.
        has_axis = as_int(call.get(-1, "axis")) is not None
        return shape if shape and (len(shape) == 1 or has_axis) else None
    if short == "eye":
        return (as_int(first), as_int(call.get(1, "M") or first))
    if short in ("dot", "matmul") and len(call.args) == 2:
        return shapes.matmul(shapes.of(first), shapes.of(call.args[1]))
    if short == "outer" and len(call.args) == 2:
        return (shapes.size(shapes.of(first)), shapes.size(shapes.of(call.args[-1])))
    if short == "broadcast_to":
        return shapes.parse(call.get(1, "shape") or Data())
    if short in tables.REDUCTIONS:
        keepdims = call.get(tables.KEEPDIMS[short], "keepdims")
        return shapes.reduced(shapes.of(first), call.get(1, "axis"), keepdims)
    return None
