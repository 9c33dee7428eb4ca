"""A callback runs later, on the host. Its arguments are concrete by then, but not its closure."""

import ast

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function, Partial
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import Data, Value
from jaxlint.models import flow, recompiling
from jaxlint.models.tracers import certain_tracer, concretise, result_tracer
from jaxlint.syntax import scopes

OPERATION = "a callback"
READ_THE_CONTENT = ("print", "float", "int", "np.array", "np.asarray")


def call_back(m: Machine, call: Call) -> Value:
    flow.settle(call.values)
    if m.traces and call.name.endswith(("pure_callback", "io_callback")):
        m.traces[0].calls_back = True
    function = call.get(0, "callback")
    function = function.function if type(function) is Partial else function
    if m.staging and m.staging.kind != "assumed" and type(function) is Function:
        _check_closure(m, function, call)
    return Data("unknown", result_tracer(m, leaves(call.values[1:])))


def _check_closure(m: Machine, function: Function, call: Call) -> None:
    if function.closure.source is not m.frame.scope.source:
        return
    for name in recompiling.free_names(function.node):
        value = recompiling.look_up(function.closure, name)
        tracer = value and certain_tracer(value)
        if value and tracer and tracer.trace.stages and (read := _content_read(function, name)):
            concretise(m, value, "python", OPERATION, call.node, read)
            return


def _content_read(function: Function, name: str) -> ast.Name | None:
    """Its shape and its type are still there after the trace."""
    parents = scopes.parents_in(function.node)
    if any(type(n) is ast.Name and n.id == name and type(n.ctx) is ast.Store for n in parents):
        return None  # A comprehension has a variable of that name.
    defaults = set(scopes.walk(function.node.args))  # These are evaluated during the trace.
    for read in (read for read in scopes.reads(function.node, name) if read not in defaults):
        match parents[read]:
            case ast.BinOp() | ast.FormattedValue() | ast.Dict():
                return read
            case ast.Compare(_, [op]) if type(op) not in (ast.Is, ast.IsNot, ast.In, ast.NotIn):
                return read
            case ast.Call(callee) if scopes.dotted_name(callee) in READ_THE_CONTENT:
                return read
    return None
