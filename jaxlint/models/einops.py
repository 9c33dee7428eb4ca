"""Einops, which gives an array of the library that its operand belongs to."""

from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call
from jaxlint.domain.values import Data, Value, is_array
from jaxlint.models import arrays, dependence, flow, opaque
from jaxlint.models.tables import each
from jaxlint.models.tracers import certain_tracer, needs_concrete


def _call(m: Machine, call: Call) -> Value:
    first = call.first
    for length in call.kwargs.values():
        needs_concrete(m, call, length, "shape", f"`{call.name}`")
    is_of_jax = is_array(first) or certain_tracer(first, gradients=True)
    if type(first) is not Data or not is_of_jax or first.kind == "key":
        return opaque.call_unknown(m, call)
    flow.escape(m, call.values)  # The pattern is not read, so the layout is lost.
    is_mask = first.kind == "mask" and call.name.endswith(("rearrange", "repeat"))
    result = arrays.computed(m, call.args, call.node, "mask" if is_mask else "array")
    dependence.link(m, result, call.args, call.node)
    return result


MODELS: dict[str, Model] = each(_call, "einsum rearrange reduce repeat", "einops.")
