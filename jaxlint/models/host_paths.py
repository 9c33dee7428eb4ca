"""Conditions that may keep every tracer off a path, so that host code on it is no fault."""

import ast

from jaxlint.domain.context import Frame, Guard, Place, Trace
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    Function,
)
from jaxlint.domain.values import Data, Tracer
from jaxlint.models import asking
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import spellings
from jaxlint.syntax.scopes import (
    assigned_values,
    bound_names,
    dotted_name,
    encloses,
    last_result,
    parents_in,
    walk,
)

# A condition that mentions one of these may have told tracers from concrete values.
TELLS_TRACERS_APART = regex(
    r"[Tt]racer|[Cc]oncrete|(is|not)_?trac|(_|\b)tracing|\btraced\b|jitted|disable_jit"
    r"|\b(np|onp|numpy)\.ndarray|== object\b|\)\.__module__|str\(type\("
)
TYPE_OF = regex(r"\btype\((\w+)\)")
ASKS_FOR_A_TYPE = regex(r"\b(isinstance|type)\(")
ASKS_FOR_AN_ARRAY = regex(r"isinstance\(.*\b(jax\.Array|jnp\.ndarray)")
IS_OF_JAX = regex(r"(^|[._])(?i:(is|use|using|has)_jax(_|$)|is_array(_like)?$)")
IS_JAX_ARRAY = "is a JAX array"  # The step of an undecided test, wherever its answer is kept.
JAX_BACKEND = regex(r"jnp|jax\.numpy|'jax'")
OTHER_BACKEND = regex(r"o?np|numpy|'(numpy|torch|pytorch|tensorflow|tf|cupy|autograd)'")
MAX_VALUES = 16  # A variable with more holds data, and not the answer to a test.
EQUALITIES = (ast.Eq, ast.NotEq, ast.Is, ast.IsNot)
ABOUT_DTYPE = regex(r"dtype.*\b(u?int|bool|complex)|iscomplexobj")


def is_guarded(m: Machine, tracer: Tracer) -> bool:
    if tracer.trace.is_rebuilding and _conditions(m, tracer.trace):
        return True  # The first construction may well have settled what it tests.
    if tracer.trace.kind == "layer" and any(_supposes_none(g, tracer.trace) for g in m.guards):
        return True
    return is_for_eager_calls(m, tracer.trace) or any(
        _picks_a_dtype(m, guard.place, tracer) or _fills_a_gap(m, guard, tracer.trace)
        for guard in _conditions(m, tracer.trace)
    )


def is_for_eager_calls(m: Machine, within: Trace | Frame) -> bool:
    """Whether a condition within the trace or the call has told JAX's values from others."""
    return any(
        _tells_tracers_apart(guard.place)
        or any(_picks_another_backend(guard, t) for t in {guard.test, asking.question(guard)})
        or (type(within) is Trace and _drops_an_argument(guard, within))
        for guard in _conditions(m, within)
    )


def _tells_tracers_apart(test: Place) -> bool:
    text, variables = _spelt_out(test), test.frame.scope.slots
    asked = (variables.get(name) for name in TYPE_OF.findall(text))
    return bool(TELLS_TRACERS_APART.search(text)) or any(getattr(v, "tracer", None) for v in asked)


def _spelt_out(test: Place) -> str:
    """The condition, and the tests whose answers are kept in the variables that it names."""
    named = dict.fromkeys(part.id for part in walk(test.node) if type(part) is ast.Name)
    assigned = assigned_values(test.frame.function.node) if test.frame.function else {}
    values = [
        test.node,
        *(value for name in named for value in assigned.get(name, [])[:MAX_VALUES]),
    ]
    answers = (text for text in map(ast.unparse, values[1:]) if ASKS_FOR_A_TYPE.search(text))
    helpers = (_predicate(test, part) for value in values for part in _operands(value))
    kept = spellings.respelt(" ".join([*answers, *helpers]), test.source)
    return f"{asking.wording(test)} {kept}"


def _operands(test: ast.AST) -> list[ast.AST]:
    if type(test) is ast.BoolOp:
        return [operand for part in test.values for operand in _operands(part)]
    if type(test) is ast.Call and dotted_name(test.func) == "bool" and test.args:
        return _operands(test.args[0])
    return _operands(test.operand) if type(test) is ast.UnaryOp else [test]


def _predicate(at: Place, call: ast.AST) -> str:
    """`Tracer`, if it calls a function of the file whose result asks for one."""
    callee = at.frame.scope.module.slots.get(dotted_name(getattr(call, "func", call)))
    answer = (
        last_result(callee.node) if type(callee) is Function and type(call) is ast.Call else None
    )
    return "Tracer" if answer and "Tracer)" in ast.unparse(answer) else ""


def _conditions(m: Machine, within: Trace | Frame) -> list[Guard]:
    return [g for g in m.guards if g.born > within.born and isinstance(g.place.node, ast.expr)]


def _picks_another_backend(guard: Guard, test: Node) -> bool:
    """No tracer takes the `else` of `xp is jnp` or `is_jax(x)`, or the body of `xp is np`."""
    if guard.subject.step == IS_JAX_ARRAY:
        return not guard.holds
    if type(test) is ast.BoolOp and type(test.op) is ast.And:  # `enabled and isinstance(...)`
        *flags, last = test.values
        has_failed = not guard.holds and all(type(flag) is ast.Name for flag in flags)
        return has_failed and bool(ASKS_FOR_AN_ARRAY.match(ast.unparse(last)))
    if type(test) is not ast.Compare or type(test.ops[0]) not in EQUALITIES:
        asked = dotted_name(test.func if type(test) is ast.Call else test)
        return not guard.holds and bool(IS_OF_JAX.search(asked))
    # The guard's subject is the equality, however it is written.
    backend = OTHER_BACKEND if guard.holds else JAX_BACKEND
    sides = map(ast.unparse, (test.left, test.comparators[0]))
    named = [side for side in sides if JAX_BACKEND.fullmatch(side) or OTHER_BACKEND.fullmatch(side)]
    return bool(named and backend.fullmatch(named[-1]))


def _picks_a_dtype(m: Machine, test: Place, tracer: Tracer) -> bool:
    """A helper's branch for other numbers than real floats may serve only its eager callers."""
    statement, function = m.frame.statement, m.frame.function
    if test.frame is not m.frame or m.frame.depth <= tracer.trace.call.frame.depth + 1:
        return False
    if statement is None or function is None or not ABOUT_DTYPE.search(asking.wording(test)):
        return False
    branch = parents_in(function.node).get(test.node)
    return type(branch) is ast.If and encloses(branch, statement)


def _supposes_none(guard: Guard, trace: Trace) -> bool:
    """Whether a callee of the traced function takes something unknown to be absent."""
    is_below = guard.place.frame.depth > trace.call.frame.depth + 1
    return is_below and guard.holds and guard.subject.step == ("is", None)


def _fills_a_gap(m: Machine, guard: Guard, trace: Trace) -> bool:
    """`if size is None: size = int(...)` serves eager callers, and a traced one may pass one."""
    if guard.place.frame is not m.frame or not _supposes_none(guard, trace):
        return False
    absent = dotted_name(getattr(asking.question(guard), "left", guard.test))
    return m.frame.statement is not None and absent in bound_names(m.frame.statement)


def _drops_an_argument(guard: Guard, trace: Trace) -> bool:
    """Whether what it takes to be absent is an argument that the traced function requires."""
    if not _supposes_none(guard, trace):
        return False
    frames = (place.frame for place in guard.place.outwards())
    entry = next((f for f in frames if f.depth == trace.call.frame.depth + 1), guard.place.frame)
    defaults = entry.function.defaults if entry.function else {}
    required = (value for name, value in entry.scope.slots.items() if name not in defaults)
    return any(type(v) is Data and v.identity is guard.subject.parent for v in required)
