"""Diffrax, whose solver traces the vector fields that it is given."""

from jaxlint.domain.context import Trace
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import nodes
from jaxlint.domain.values import NONE, Data, Foreign, Seq, Value
from jaxlint.models import spending
from jaxlint.models.boundary import parameter_tracer, run_under, traced
from jaxlint.models.tables import each
from jaxlint.models.tracers import result_tracer

CALLBACKS = "diffrax callbacks"  # The maker of whatever holds functions of `(t, y, args)`.
KEY_POSITIONS = {"diffrax.VirtualBrownianTree": 4, "diffrax.UnsafeBrownianPath": 1}


def _holder(m: Machine, call: Call) -> Value:
    given = (
        call.kwargs.get("fn")
        if call.name.endswith("SaveAt")
        else call.get(0, "vector_field", "cond_fn")
    )
    return Foreign(CALLBACKS, {"functions": Seq((given,) if given else ())})


def _functions(values: list[Value]) -> list[Value]:
    holders = [v for v in nodes(values) if type(v) is Foreign and v.maker == CALLBACKS]
    lists = [holder.options.get("functions") for holder in holders]
    return [function for listed in lists if type(listed) is Seq for function in listed.items]


def _several(m: Machine, call: Call) -> Value:
    return Foreign(CALLBACKS, {"functions": Seq(tuple(_functions(call.values)))})


def _brownian(m: Machine, call: Call) -> Value:
    spending.spend(m, call, call.get(KEY_POSITIONS[call.name], "key"), "draw")
    return Data()


def _solve(m: Machine, call: Call) -> Value:
    start, extra = call.get(5, "y0") or Data(), call.get(6, "args")
    for function in _functions(call.values):
        trace = Trace("loop", call.name, m.at(call.node), m.at(call.node))
        time, state, args = (parameter_tracer(trace, function, i) for i in range(3))
        given = [
            Data("array", time, ()),
            traced(m, start, state),
            traced(m, extra or (Data() if call.is_open else NONE), args, filtered=True),
        ]
        run_under(m, trace, function, Call(call.node, given))
        trace.active = False
    return Data("unknown", result_tracer(m, nodes(call.values)))


MODELS: dict[str, Model] = {
    **each(_holder, "ODETerm ControlTerm SaveAt SubSaveAt Event", "diffrax."),
    **dict.fromkeys(KEY_POSITIONS, _brownian),
    "diffrax.MultiTerm": _several,
    "diffrax.diffeqsolve": _solve,
}
