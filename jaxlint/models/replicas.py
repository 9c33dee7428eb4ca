"""Copies of one model under `pmap`, which drift apart unless they share their gradients."""

from jaxlint.domain.context import Replicas, Trace
from jaxlint.domain.events import UnsharedGradient
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Transformed
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import Value
from jaxlint.models.reuse import EVALUATION
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import spellings

# Local steps that are averaged afterwards do as well.
OF_THE_MODEL = regex(r"grad|update|param|weight|delta|^(new_)?(train_)?state$")
WEIGHTS = regex(r"param|weight|model|theta|variables")
OF_THE_LOG = regex(r"loss|metric|value|acc|info")
OWN_TO_EACH = regex(r"ensemble|member|seed|model|task|client|latent")
AVERAGES_WEIGHTS = regex(
    r"p(mean|sum)\(\s*(x=)?[\w.]*(params|weights|state)\s*,"
    rf"|(params|weights){spellings.IS_SET}\w*(average|sync)\w*\("
)
STARTS_APART = regex(r"(create|init)\w*\)?\(\s*[\w.]*random\.split\(")
REPLICATES = regex(r"(?<!un)replicated?\(\s*[\w.]*(state|params|model)\b")


def _running(m: Machine) -> Replicas | None:
    return next((trace.replicas for trace in m.traces if trace.replicas), None)


def differentiated(m: Machine, trace: Trace, gradient: Value, primal: Node) -> None:
    """A collective or a custom rule within the loss may have shared it already."""
    replicas = _running(m)
    if replicas and not trace.exchanges and WEIGHTS.search(m.at(primal).text):
        replicas.gradients += [leaf.identity for leaf in leaves([gradient])]


def mapped(m: Machine, trees: list[Value], result: Value) -> None:
    """A gradient that `tree.map` has scaled or clipped is still the device's own."""
    replicas = _running(m)
    if replicas and _holds_one(replicas, trees):
        replicas.gradients += [leaf.identity for leaf in leaves([result])]


def _holds_one(replicas: Replicas, values: list[Value]) -> bool:
    return any(leaf.identity in replicas.gradients for leaf in leaves(values))


def combined(m: Machine, call: Call) -> None:
    """The call is of a collective."""
    if (replicas := _running(m)) and (operand := call.get(0, "x")):
        text = m.at(call.node_of(operand)).text
        is_named = not call.written or OF_THE_MODEL.search(text)
        is_mapped = any(repeat.kind == "leaves" for repeat in m.repeats)
        replicas.share |= bool(is_named) or is_mapped or _holds_one(replicas, [operand])
        replicas.combine = True
        replicas.average |= call.name.endswith("pmean") and bool(OF_THE_LOG.search(text))


def applied(m: Machine, gradient: Value | None, call: Call) -> None:
    """The call gives this to an optimizer. An inner step of meta-learning is each task's own."""
    if m.differentiating:
        return
    if (replicas := _running(m)) and gradient and _holds_one(replicas, [gradient]):
        replicas.steps.append(m.at(call.node_of(gradient)))


def report(m: Machine, trace: Trace, callee: Transformed) -> None:
    """Members of an ensemble have their own weights, which no call has replicated."""
    replicas = trace.replicas
    if replicas is None or replicas.share or trace.axes is None or m.run.is_test:
        return
    text = spellings.usual_text(callee.place.source)
    if (
        not replicas.steps
        or any(map(OWN_TO_EACH.search, trace.axes))
        or AVERAGES_WEIGHTS.search(text)
    ):
        return
    if any(EVALUATION.search(step.frame.name) for step in replicas.steps):
        return  # Each device adapts to a task of its own, and keeps nothing.
    if REPLICATES.search(text) or (replicas.average and not STARTS_APART.search(text)):
        m.emit(UnsharedGradient(replicas.steps[0], trace, min(trace.axes, default="")))
