"""Pallas, which traces a kernel with a Ref for each input, output and scratch buffer."""

from jaxlint.domain.context import Trace
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call, Partial, Transformed
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import NONE, Data, External, Tracer, Value
from jaxlint.models.arguments import begin
from jaxlint.models.boundary import run_under, signature
from jaxlint.models.tracers import result_tracer
from jaxlint.patterns import regex

PREFIX = "jax.experimental.pallas."
# Any other parameter may be a tuple of Refs, or a semaphore.
ONE_REF = regex(r"(\w+_)?ref")


def call_kernel(m: Machine, callee: Transformed, call: Call) -> Value:
    trace, found = begin(m, "checkpoint", callee, call), signature(callee.function)
    if found is not None:
        refs: list[Value] = [
            Data("ref", Tracer(trace, name)) if ONE_REF.fullmatch(name) else Data()
            for name in found.positional[: found.required]
        ]
        rest = Data() if found.variadic or found.required < len(found.positional) else None
        run_under(m, trace, callee.function, Call(call.node, refs, rest=rest))
    trace.active = False
    return Data("unknown", result_tracer(m, leaves(call.values)))


def _when(m: Machine, call: Call) -> Value:
    """`@pl.when(test)` runs the function that it decorates, on one path."""
    if len(call.args) < 2:
        return Partial(External(call.name), tuple(call.args), {})
    test = call.args[0]
    if type(test) is not Data or test.kind != "mask":  # A Python bool is tested while tracing.
        return m.either(
            [lambda: m.call(call.args[1], Call(call.node, [])), lambda: NONE], call.node
        )
    trace = Trace("branch", call.name, m.at(call.node), m.at(call.node))
    run_under(m, trace, call.args[1], Call(call.node, []))
    trace.active = False
    return NONE


MODELS: dict[str, Model] = {
    PREFIX + "program_id": lambda m, call: Data("array", result_tracer(m, ()), ()),
    PREFIX + "when": _when,
}
