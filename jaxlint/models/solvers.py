"""Solvers and samplers, which trace the function that they are given."""

from jaxlint.domain.context import Trace, TraceKind
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import exact_items, leaves, map_leaves
from jaxlint.domain.values import Data, Value
from jaxlint.models import arrays, opaque
from jaxlint.models.boundary import parameter_tracer, run_under, signature, traced
from jaxlint.models.tables import names
from jaxlint.models.tracers import result_tracer

# The function comes first. It is called on something like the argument at this position.
OPERANDS = {
    "jax.numpy.apply_along_axis": 2,
    "jax.lax.custom_root": 1,
    "jax.scipy.optimize.minimize": 1,
    **dict.fromkeys(names("bicgstab cg gmres", "jax.scipy.sparse.linalg."), 1),
    **dict.fromkeys(names("fixed_point least_squares minimise root_find", "optimistix."), 2),
    **dict.fromkeys(names("blackjax.hmc blackjax.nuts"), -1),
}


def _solve(m: Machine, call: Call) -> Value:
    function, operand = call.first, call.get(OPERANDS[call.name], "y0") or Data()
    found = signature(function)
    if found and found.required and not m.jit_disabled:
        trace = Trace("loop", call.name, m.at(call.node), m.at(call.node))
        like = map_leaves(operand, lambda leaf: Data(leaf.kind) if type(leaf) is Data else leaf)
        argument = traced(m, like, parameter_tracer(trace, function, 0))
        run_under(m, trace, function, Call(call.node, [argument], {}, Data(), True))
        trace.active = False
    if not call.name.startswith("jax."):
        return opaque.call_unknown(m, call)
    is_array = call.name.startswith("jax.numpy.")
    return Data("array" if is_array else "unknown", result_tracer(m, leaves(call.values)))


def _call_on_arrays(m: Machine, call: Call, kind: TraceKind, function: Value, count: int) -> None:
    if signature(function) and not m.jit_disabled:
        trace = Trace(kind, call.name, m.at(call.node), m.at(call.node))
        args: list[Value] = [
            Data("array", parameter_tracer(trace, function, i)) for i in range(count)
        ]
        run_under(m, trace, function, Call(call.node, args, {}, Data(), True))
        trace.active = False


def _piecewise(m: Machine, call: Call) -> Value:
    """Unlike NumPy's, it traces each piece, on one item at a time."""
    for piece in exact_items(call.get(2, "funclist")) or ():
        _call_on_arrays(m, call, "branch", piece, 1)
    return arrays.call_function(m, call)


def _from_function(m: Machine, call: Call) -> Value:
    """It maps the function over each index."""
    shape = exact_items(call.get(1, "shape")) or ()
    _call_on_arrays(m, call, "vmap", call.get(0, "function") or Data(), len(shape))
    return arrays.call_function(m, call)


MODELS: dict[str, Model] = {
    **dict.fromkeys(OPERANDS, _solve),
    "jax.numpy.fromfunction": _from_function,
    "jax.numpy.piecewise": _piecewise,
}
