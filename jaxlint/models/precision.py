"""Element types: which arrays hold integers, and requests for 64 bits."""

from jaxlint.domain.array_traits import Traits, has_axes, is_integral
from jaxlint.domain.dtypes import is_floating
from jaxlint.domain.hazards import WideType
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, ListValue
from jaxlint.domain.trees import exact_items, nodes
from jaxlint.domain.values import (
    Const,
    Data,
    External,
    Identity,
    Seq,
    Value,
    as_int,
    as_text,
    is_const,
    is_given,
)
from jaxlint.models.tables import CREATORS, REDUCTIONS, names

DTYPE = ("dtype", None)  # The step of an array's `dtype`, or of one that is made from a name.
WIDE = names("float64 complex128 int64 uint64 double")
INTEGER_TYPES = {f"{u}int{bits}" for u in ("", "u") for bits in ("", "_", 8, 16, 32, 64)}
INTEGER_RESULTS = names("argmax argmin argsort count_nonzero randint searchsorted")
WITH_AXES = names(
    "arange column_stack concatenate eye geomspace hstack identity linspace logspace "
    "outer stack tri tril triu vstack"
)
TYPED = names("arange array asarray astype full ones zeros int8 int16 int32 int64 uint8 uint32")
KEEP_AXES = names("abs astype clip copy cos cumsum exp flip log roll sin sort sqrt square tanh")
ZEROS = names("zeros zeros_like")
FLOATING = names("cos exp log mean norm sigmoid sin softmax sqrt tanh")
KEEP_FLOATS = names("abs clip max maximum min minimum square sum where")
# The functions for which `mark` may record something.
TELLING = (
    INTEGER_RESULTS | WITH_AXES | TYPED | KEEP_AXES | REDUCTIONS | ZEROS | FLOATING | KEEP_FLOATS
)


def type_name(value: Value | None) -> str:
    """`float32` for `jnp.float32`, `np.float32` and `"float32"`."""
    if type(value) is External and value.name.startswith(("jax.numpy.", "numpy.", "builtins.")):
        return value.name.rpartition(".")[2]
    return as_text(value) or ""


def make_dtype(m: Machine, call: Call) -> Value:
    return Data(identity=Identity(step=DTYPE))


def request(m: Machine, call: Call) -> None:
    """A JAX operation is given these arguments, or is itself a conversion to a type."""
    if m.closed:
        for name in (call.name.rpartition(".")[2], *map(type_name, call.values)):
            if name in WIDE and not m.dead and not m.expects_errors and not m.guards:
                m.wide_requests.append(WideType(m.at(call.node), name))


def mark(result: Data, call: Call, short: str, first: Value | None = None) -> None:
    """Record on a new array what the function that made it shows about its content."""
    integers = _gives_integers(call, short)
    axes = short in WITH_AXES or (
        short in ("array", "asarray") and isinstance(call.first, (ListValue, Seq))
    )
    axes |= short in KEEP_AXES and type(first) is Data and has_axes(first)
    axes |= short in REDUCTIONS and is_const(call.kwargs.get("keepdims"), True)
    zeros = short in ZEROS and call.name.startswith("jax.")  # NumPy's are there to be filled.
    floats = not integers and _gives_floats(call, short, first)
    if integers or axes or zeros or floats:
        is_typed = integers and (
            axes or short not in ("array", "asarray") or is_given(call.get(1, "dtype"))
        )
        traits = Traits(
            integers,
            axes,
            rows=_rows(call, short),
            largest=_largest(call, short) if integers else None,
            zeros=zeros,
            is_filled=short in ("zeros", "ones"),
            is_range=short == "arange",
            first=_start(call) if short == "arange" else None,
            lengths=_lengths(call) if short in CREATORS else (),
            floats=floats,
            is_typed=is_typed,
        )
        result.identity = Identity(step=traits)


def _gives_floats(call: Call, short: str, first: Value | None) -> bool:
    if call.is_open or "dtype" in call.kwargs:
        return False
    if short in ("zeros", "ones"):
        return len(call.args) == 1
    if not INTEGER_TYPES.isdisjoint(map(type_name, call.args)):
        return False
    if short in KEEP_FLOATS:
        return any(map(is_floating, call.args[1:] if short == "where" else [first or Data()]))
    return short in FLOATING


def _lengths(creator: Call) -> tuple[Identity | None, ...]:
    shape = creator.get(0, "shape") or Data()
    return tuple(n.identity if type(n) is Data else None for n in exact_items(shape) or [shape])


def _start(arange: Call) -> int | None:
    if arange.is_open or not arange.args:
        return None
    return as_int(arange.args[0]) if is_given(arange.get(1, "stop")) else 0


def _rows(call: Call, short: str) -> int | None:
    is_listed = short in ("array", "asarray", "stack") and len(call.args) == 1
    is_plain = is_listed and not call.is_open and call.kwargs.keys() <= {"dtype"}
    items = exact_items(call.first) if is_plain else None
    return len(items) if items else None


def _largest(call: Call, short: str) -> int | None:
    """A random draw is taken to reach its bound sooner or later."""
    if short in ("array", "asarray"):
        numbers = [as_int(item) for item in exact_items(call.first) or ()]
        return max(filter(None, numbers), default=None) if None not in numbers else None
    if short == "arange" and 0 < len(call.args) < 3 and call.kwargs.keys() <= {"dtype"}:
        start, stop = as_int(call.args[0]) if call.args[1:] else 0, as_int(call.args[-1])
        return stop - 1 if start is not None and stop is not None and start < stop else None
    stop = as_int(call.get(3, "maxval")) if short == "randint" else None
    return None if stop is None else stop - 1


def _gives_integers(call: Call, short: str) -> bool:
    if short in INTEGER_RESULTS or short in INTEGER_TYPES:
        return True
    position = {"array": 1, "asarray": 1, "zeros": 1, "ones": 1, "astype": len(call.args) - 1}
    dtype = call.get(position.get(short, -1), "dtype")
    if is_given(dtype) or call.is_open:
        return short in (*position, "arange", "full") and type_name(dtype) in INTEGER_TYPES
    if short not in ("array", "asarray", "arange"):
        return False
    parts = nodes(call.args)
    items = [part for part in parts if not isinstance(part, (ListValue, Seq))]
    is_whole = all(part.content.exact for part in parts if type(part) is ListValue)
    return (
        bool(items) and is_whole and all(type(i) in (Const, Data) and is_integral(i) for i in items)
    )
