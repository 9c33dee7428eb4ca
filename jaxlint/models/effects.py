"""Output and hidden inputs under a trace."""

import ast
import re
from collections.abc import Iterable

from jaxlint.domain.context import Trace
from jaxlint.domain.events import (
    HostInput,
    HostRandomness,
    OuterIterator,
    Output,
)
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import NO_NOTES, NONE, Data, Notes, Value
from jaxlint.models import timing
from jaxlint.models.host_paths import is_for_eager_calls
from jaxlint.models.tracers import holds_tracer, use_buffers
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.source import Node
from jaxlint.syntax import scopes
from jaxlint.syntax.outlines import shows_only_outlines

# Deeper than this below the traced function, a static effect is taken for a library's bookkeeping.
NEAR = 2
ABOUT_TRACING = regex(r"trac(e|ing)|compil|\bjit", re.IGNORECASE)
INITIALISES = regex(r"(?i)initializers\.constant$|\.(param|get_parameter|get_state)$")
# These run the function on every call, and only a tracer that escapes them is a fault.
RERUN = ("grad", "vmap", "layer", "shard_map", "assumed", "shapes")
CHECKIFY = "jax.experimental.checkify.checkify"  # So does this, though it stages the function.
MAPPED = ("vmap", "shard_map")  # Yet within a call, one run serves all their items.


def depth_in(m: Machine, trace: Trace) -> int:
    return m.frame.depth - trace.call.frame.depth


def frozen_by(m: Machine, born: int | None = None, *, also: tuple[str, ...] = ()) -> Trace | None:
    """The innermost trace, begun after `born`, that runs Python once for many executions."""
    if any(trace.kind == "shapes" for trace in m.traces):
        return None
    for trace in reversed(m.traces):
        once = (trace.kind not in RERUN and trace.name != CHECKIFY) or trace.kind in also
        if once and (born is None or born < trace.born):
            return trace
    return None


def output(m: Machine, call: Call, *, is_log: bool = False) -> Value:
    use_buffers(m, call.values, call.node)
    if not m.traces or is_for_eager_calls(m, m.traces[0]) or _precedes_a_raise(m):
        return NONE
    shown = [leaf.live_tracer for leaf in leaves(call.values) if leaf.kind == "text"]
    tracer = holds_tracer(call.values) or next(filter(None, shown), None)
    if tracer and tracer.trace.kind != "grad":
        m.emit(Output(m.at(call.node), tracer.trace, "tracer"))
    elif trace := frozen_by(m):
        # Deeper in a model, a message is about how the model is built, not about each pass.
        near = depth_in(m, trace) <= (1 if is_log else 3)
        line = m.at(call.node).source.line(call.node.lineno)
        deliberate = ABOUT_TRACING.search(line) or shows_only_outlines(call.node)
        # A helper's conditional message is a warning about its static arguments.
        is_warning = depth_in(m, trace) > 1 and any(guard.born > trace.born for guard in m.guards)
        in_body = trace.kind in ("loop", "branch") and near and not (deliberate or is_warning)
        m.emit(Output(m.at(call.node), trace, "body" if in_body else "static"))
    return NONE


def _precedes_a_raise(m: Machine) -> bool:
    """Such a message is about an error while tracing, and so comes at the right time."""
    function = m.frame.function
    return function is not None and m.frame.statement in _before_raises(function.node)


@per_node
def _before_raises(function: scopes.FunctionNode) -> set[ast.stmt]:
    lines = scopes.own_statements(function)
    owners = [*lines, *(handler for line in lines for handler in getattr(line, "handlers", ()))]
    blocks = (getattr(owner, arm, ()) for owner in owners for arm in ("body", "orelse"))
    return {s for block in blocks if block and type(block[-1]) is ast.Raise for s in block[:-1]}


def staged_output(m: Machine, call: Call) -> Value:
    """`jax.debug.print` fills in its arguments when it runs, but its text is made while tracing."""
    text = call.get(0, "fmt")
    tracer = text.live_tracer if type(text) is Data and text.kind == "text" else None
    if tracer and tracer.trace.kind != "grad":
        m.emit(Output(m.at(call.node), tracer.trace, "format"))
    return Data()


def host_randomness(m: Machine, node: Node, seeded_at: int | None) -> None:
    trace = frozen_by(m, seeded_at, also=(*MAPPED, "layer"))  # A layer is presumed to be jitted.
    if trace and not _is_needed_once(m, node) and not is_for_eager_calls(m, trace):
        m.emit(HostRandomness(m.at(node), trace))


def _is_needed_once(m: Machine, draw: Node) -> bool:
    """A number that goes straight into a name, or into a parameter's first value."""
    function, statement = m.frame.function, m.frame.statement
    parts = scopes.walk(statement or draw)
    if any(type(part) is ast.FormattedValue and part.value is draw for part in parts):
        return True
    if draw in _in_initializers(statement or draw):
        return True
    names = scopes.bound_names(statement) if statement else []
    if function is None or len(names) != 1:
        return False
    reads = scopes.reads(function.node, names[0])
    return bool(reads) and all(read in _in_initializers(function.node) for read in reads)


@per_node
def _in_initializers(code: ast.AST) -> set[ast.AST]:
    calls = scopes.calls_in(code)
    initial = (call for call in calls if INITIALISES.search(scopes.dotted_name(call.func)))
    return {part for call in initial for part in scopes.walk(call)}


def host_input(m: Machine, call: Call) -> Value:
    if not m.traces and call.name in timing.CLOCKS:
        return timing.read_clock(m, call.node)
    trace = frozen_by(m)
    return Data(notes=Notes(host_input=HostInput(m.at(call.node), trace))) if trace else Data()


def host_notes(operands: Iterable[Value]) -> Notes:
    """What is computed on the host from a reading of the clock is such a reading too.

    Likewise for a number that was cut off from its gradient.
    """
    for operand in operands:
        if type(operand) is Data and (operand.notes.host_input or operand.notes.cut):
            return Notes(host_input=operand.notes.host_input, cut=operand.notes.cut)
    return NO_NOTES


def freeze_host_input(m: Machine, values: Iterable[Data]) -> None:
    """These values reach a JAX operation or the result of a trace."""
    for value in values:
        if value.notes.host_input and value.notes.host_input.trace.active:
            m.emit(value.notes.host_input)


def advance_iterator(m: Machine, born: int, node: Node) -> None:
    # A branch or a checkpoint stands for one execution, so one item is all it should take.
    repeated = [t for t in m.traces if t.born > born and t.kind in ("loop", "jit", "vmap", "pmap")]
    if repeated and frozen_by(m, born, also=MAPPED):
        trace = repeated[-1]
        if m.closed or (depth_in(m, trace) <= NEAR and trace.kind != "vmap"):
            m.emit(OuterIterator(m.at(node), trace))
