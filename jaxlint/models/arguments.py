"""Which arguments of a call a transform's options pick, and tracing the others."""

from jaxlint.domain.context import Trace, TraceKind
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Transformed
from jaxlint.domain.trees import constants
from jaxlint.domain.values import Data, Tracer, Value
from jaxlint.models.boundary import parameter_tracer, signature, traced

Picked = set[int | str]  # Positions and keywords.


def is_filtered(callee: Transformed) -> bool:
    """Whether the transform traces arrays alone, and leaves Python scalars static."""
    return callee.name.startswith("equinox.") or callee.name.endswith((".scan", ".vectorize"))


def is_real(callee: Transformed, call: Call) -> bool:
    """Whether the program makes this call, so that the count of its arguments means something."""
    return not call.is_supposed and call.node is not callee.place.node


def begin(m: Machine, kind: TraceKind, callee: Transformed, call: Call) -> Trace:
    return Trace(kind, callee.name, callee.place, m.at(call.node), guards=callee.guards)


def picked(callee: Transformed, numbers: str, names: str, call: Call) -> Picked | None:
    """What a pair of options such as `static_argnums` and `static_argnames` picks, if known."""
    by_number, by_name = (constants(callee.options.get(option)) for option in (numbers, names))
    if by_number is None or by_name is None or callee.is_open:
        return None
    found: Picked = {name for name in by_name if isinstance(name, str)}
    found |= {n if n >= 0 else n + len(call.args) for n in by_number if isinstance(n, int)}
    # Given alone, either option covers both ways of passing an argument.
    # Linen's `jit` always gives both, but a caller that is not seen is taken to know that.
    is_literal = callee.name == "flax.linen.jit" and is_real(callee, call) and not call.is_open
    if found and not (by_number and by_name) and not is_literal:
        parameters = signature(callee.function)
        if parameters is None or (parameters.variadic and not parameters.positional and by_name):
            return None
        for position, name in enumerate(parameters.positional):
            if position in found or name in found:
                found |= {position, name}
    return found


def parameter_name(function: Value, key: int | str) -> str:
    found = signature(function)
    if isinstance(key, str) or found is None or not 0 <= key < len(found.positional):
        return key if isinstance(key, str) else f"args[{key}]"
    return found.positional[key]


def traced_call(
    m: Machine, callee: Transformed, call: Call, trace: Trace, static: Picked | None
) -> Call:
    """The call as the function gets it. If the static arguments are not known, none is traced."""
    if static is None:
        given = {name: perhaps_traced(value) for name, value in call.kwargs.items()}
        unsure = call.with_args(list(map(perhaps_traced, call.args)), given)
        unsure.rest, unsure.written = call.rest and perhaps_traced(call.rest), call.written
        return unsure

    def argument(key: int | str, value: Value) -> Value:
        if key in static:
            return value
        tracer = (
            Tracer(trace, key) if isinstance(key, str) else parameter_tracer(trace, callee, key)
        )
        filtered = is_filtered(callee)
        floats_only = filtered and trace.kind == "grad"
        return traced(m, value, tracer, filtered=filtered, floats_only=floats_only)

    inner = call.with_args(
        [argument(position, value) for position, value in enumerate(call.args)],
        {name: argument(name, value) for name, value in call.kwargs.items()},
    )
    trace.arguments = [value for value in inner.values if value not in call.values]
    if call.rest:
        is_past_them = all(key < len(call.args) for key in static if isinstance(key, int))
        is_sure = not static or (is_past_them and signature(callee.function) is not None)
        inner.rest = argument("args", call.rest) if is_sure else perhaps_traced(call.rest)
    return inner


def perhaps_traced(value: Value) -> Value:
    """A NumPy array that a transform may have made a tracer of is no longer known to be one."""
    return value.as_kind("unknown") if type(value) is Data and value.kind == "numpy" else value
