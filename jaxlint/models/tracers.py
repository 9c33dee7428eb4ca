"""Which values are traced, and what happens when an operation needs their content."""

import ast
from collections.abc import Iterable

from jaxlint.domain.context import Donation, Place
from jaxlint.domain.events import Concretised, DonatedUse, Use
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    Call,
    Class,
    DictValue,
    Function,
    Instance,
    ListValue,
    Transformed,
)
from jaxlint.domain.trees import leaves, nodes
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Seq,
    Slope,
    Tracer,
    Value,
    kind_of,
    present,
)
from jaxlint.models import special_methods, timing
from jaxlint.models.exclusion import are_exclusive
from jaxlint.models.host_paths import is_guarded
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax.scopes import (
    is_used_as_number,
    last_name,
)

ENDINGS = ("done", "terminated", "truncated")  # Of an episode.
CONTAINER = regex(r"(?i)mapping|dict|list|tuple|sequence|iterable|collection|set\b|tree")


def strongest(values: Iterable[Value]) -> Tracer | None:
    """The tracer that a result computed from these has: abstract before differentiated."""
    best: Tracer | None = None
    slope: Slope | None = None
    for value in values:
        tracer = value.tracer if type(value) is Data or type(value) is Instance else None
        if tracer and tracer is not best and tracer.trace.active:
            if best is None or _rank(tracer) > _rank(best):
                best = tracer
            if (new := tracer.slope) and new.trace.active and (slope is None or new.blocked):
                slope = new
    return with_slope(best, slope)


def with_slope(tracer: Tracer | None, slope: Slope | None) -> Tracer | None:
    if tracer is None:
        return slope and Tracer(slope.trace, "", slope)
    return tracer if tracer.slope is slope else Tracer(tracer.trace, tracer.argument, slope)


def slope_of(value: Value) -> Slope | None:
    tracer = value.tracer if type(value) is Data or type(value) is Instance else None
    return tracer.slope if tracer and tracer.slope and tracer.slope.trace.active else None


def without_slope(tracer: Tracer | None) -> Tracer | None:
    """The tracer of a result that has no derivative."""
    return with_slope(abstract(tracer), None)


def abstract(tracer: Tracer | None) -> Tracer | None:
    """The tracer, unless the value is only differentiated and so still has its content."""
    return None if tracer and tracer.trace.kind == "grad" else tracer


def _rank(tracer: Tracer) -> tuple[bool, bool, int]:
    return tracer.trace.kind != "grad", bool(tracer.argument), tracer.trace.born


def result_tracer(m: Machine, operands: Iterable[Value]) -> Tracer | None:
    """The tracer of a JAX operation's result. While staging, constants give tracers too."""
    tracer = strongest(operands)
    if m.staging and (tracer is None or tracer.trace.kind == "grad"):
        return Tracer(m.staging, *(tracer[1:] if tracer else ("",)))
    return tracer


def certain_tracer(value: Value, *, gradients: bool = False) -> Tracer | None:
    """The tracer of a value that cannot be static. Under bare `grad` only if `gradients`."""
    if type(value) is not Data or (value.kind not in ARRAY_KINDS and value.kind != "tree"):
        return None
    tracer = value.live_tracer
    return tracer if tracer and (gradients or tracer.trace.kind != "grad") else None


def is_traced_throughout(value: Value | None) -> bool:
    """A state that is assumed traced is assumed to have arrays alone, and no static field."""
    tracer = value.tracer if type(value) is Data and value.kind == "tree" else None
    return tracer is not None and tracer.trace.kind == "assumed"


def holds_tracer(values: Iterable[Value], *, gradients: bool = False) -> Tracer | None:
    for value in nodes(values):
        if tracer := certain_tracer(value, gradients=gradients):
            return tracer
    return None


def concretise(
    m: Machine,
    value: Value,
    use: Use,
    operation: str,
    node: Node,
    subject: Node | None = None,
    *,
    gradients: bool = False,
) -> bool:
    """Report that `operation` needs the content of `value`, if that holds a tracer."""
    if m.stopwatch:
        timing.read(m, [value])
    if not m.traces or type(value) is Const or (type(value) is Data and not value.tracer):
        return False
    tracer = holds_tracer([value], gradients=gradients)
    if tracer is None and type(value) is not Data:
        tracer = holds_tracer(_known_items(value), gradients=gradients)
    if tracer is None:
        return False
    if kind_of(value) == "tree" and special_methods.may_convert(m, use):
        return False
    is_caught = m.catches_since > m.traces[0].born or (
        m.catches_since and m.traces[0].kind == "shapes"
    )
    if is_caught or m.expects_errors:
        m.dead = True  # A deliberate probe, in the trace or of shapes: only its handler goes on.
    elif not is_guarded(m, tracer):
        place = m.at(node)
        m.emit(Concretised(place, tracer.trace, use, operation, m.at(subject or node), tracer))
    return True


def _known_items(value: Value) -> list[Value]:
    """What the sequences of unknown length in it are certain to hold."""
    contents = (part.content if type(part) is ListValue else part for part in nodes([value]))
    return [item for c in contents if type(c) is Seq and c.known for item in c.known.anywhere]


def needs_concrete(
    m: Machine,
    call: Call,
    value: Value | None,
    use: Use,
    operation: str,
    *,
    gradients: bool = False,
) -> bool:
    """`concretise`, for an argument of a call."""
    if value is None or not m.traces or type(value) is Const:
        return False
    return concretise(m, value, use, operation, call.node, call.node_of(value), gradients=gradients)


def truth(
    m: Machine, value: Value, use: Use, operation: str, node: Node, subject: Node | None = None
) -> bool | None:
    """What `bool(value)` is, if that is known."""
    if type(value) is Const:
        return bool(value.value)
    if type(value) is Data:
        if m.stopwatch:
            timing.read(m, [value])
        if value.tracer and (value.kind != "tree" or _is_flag(m, subject or node)):
            concretise(m, value, use, operation, node, subject)
        return None
    if type(value) is ListValue or type(value) is Seq:
        content = value.content if type(value) is ListValue else value
        # A list that an imported module owns may have been filled by code that is not seen.
        trusted = type(value) is not ListValue or value.born
        return bool(content.items) if type(content) is Seq and content.exact and trusted else None
    if type(value) is DictValue:
        known = value.content.rest is None and value.born
        return bool(value.content.known) if known else None
    if answer := special_methods.call(m, present(value), "__bool__", node):
        truth(m, answer, use, operation, node, subject)
    elif type(present(value)) is Data:
        truth(m, present(value), use, operation, node, subject)
    return True if isinstance(value, (Function, Class, Transformed)) else None


def _is_flag(m: Machine, node: Node) -> bool:
    """An argument that may be a pytree is a traced number if it is used as nothing else."""
    if last_name(node) in ENDINGS:
        return True
    name, scope = getattr(node, "id", ""), m.frame.scope
    frames = (place.frame for place in m.at(node).outwards())
    near = (f for f in frames if f.scope in (scope, scope.parent) and name in f.scope.slots)
    function = next((frame.function for frame in near), None)
    if function is None:
        return False
    given = (*function.node.args.args, *function.node.args.kwonlyargs)
    written = [ast.unparse(p.annotation) for p in given if p.arg == name and p.annotation]
    return not any(map(CONTAINER.search, written)) and is_used_as_number(function.node, name)


def use_buffers(m: Machine, values: Iterable[Value], node: Node) -> None:
    """An operation reads these arrays, so none may have been donated."""
    for leaf in leaves(values) if m.has_donated else ():
        donation: Donation | None = m.ledger.slots.get(leaf)
        if donation is None or are_exclusive(donation.guards, m.guards):
            continue
        # Far from the donation, a callback that was not followed may have rebound the array.
        near = [place.frame for place in donation.place.outwards()][:2]
        near = near if m.unfollowed == m.unfollowed_at_donation else near[:1]
        if m.closed or any(place.frame in near for place in m.at(node).outwards()):
            m.emit(DonatedUse(_handed_over(m.at(node), donation.place, leaf), donation.place))
        for key in [key for key, fact in m.ledger.slots.items() if fact is donation]:
            m.note(key)


def _handed_over(use: Place, donation: Place, array: Data) -> Place:
    """A helper that is given a deleted array is not at fault, but its caller is."""
    donors = [place.frame for place in donation.outwards()]
    while use.frame not in donors and use.frame.caller and array in leaves(use.frame.arguments):
        use = use.frame.caller
    return use
