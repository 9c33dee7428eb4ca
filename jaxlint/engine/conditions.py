"""Conditions: their truth, and what each outcome shows about a variable."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from jaxlint.domain.events import Use
from jaxlint.domain.machine import Arm, Machine
from jaxlint.domain.objects import Instance
from jaxlint.domain.values import NONE, Const, Data, Identity, Maybe, Value, is_none, present
from jaxlint.engine import paths
from jaxlint.models import typetests
from jaxlint.models.tracers import truth
from jaxlint.syntax.scopes import dotted_name


class Test(NamedTuple):
    known: bool | None
    subject: Identity
    negated: bool = False


def test(m: Machine, node: ast.expr, use: Use, operation: str) -> Test:
    if type(node) is ast.UnaryOp and type(node.op) is ast.Not:
        inner = test(m, node.operand, "boolean", "`not`")
        return Test(
            None if inner.known is None else not inner.known, inner.subject, not inner.negated
        )
    if type(node) is ast.BoolOp:
        return Test(_all_or_any(m, node, 0, use, operation), Identity())
    value = m.evaluate(node)
    inner_value = present(value)
    subject = inner_value.identity if isinstance(inner_value, Data | Instance) else Identity()
    return Test(truth(m, value, use, operation, node), subject)


def _all_or_any(m: Machine, node: ast.BoolOp, start: int, use: Use, operation: str) -> bool | None:
    goes_on = type(node.op) is ast.And
    name = "`and`" if goes_on else "`or`"
    for position in range(start, len(node.values)):
        operand, is_last = node.values[position], position == len(node.values) - 1
        outcome = test(m, operand, use if is_last else "boolean", operation if is_last else name)
        if outcome.known is None and not is_last:
            rest: list[bool | None] = []

            def evaluate_rest(position: int = position, rest: list[bool | None] = rest) -> Value:
                rest.append(_all_or_any(m, node, position + 1, use, operation))
                return NONE

            only_if(m, operand, outcome, goes_on, evaluate_rest)
            return rest[0] if rest[0] is (not goes_on) else None
        if outcome.known is not goes_on:
            return outcome.known
    return goes_on


def only_if(
    m: Machine, node: ast.expr, outcome: Test, holds: bool, arm: Arm, otherwise: Value = NONE
) -> Value:
    def skip() -> Value:
        return otherwise

    return branch(m, node, outcome, arm, skip) if holds else branch(m, node, outcome, skip, arm)


def branch(m: Machine, node: ast.expr, outcome: Test, if_true: Arm, if_false: Arm) -> Value:
    if outcome.known is not None:
        return if_true() if outcome.known else if_false()
    originals: dict[str, Value] = {}
    narrowed: dict[str, list[Value]] = {}
    scope = m.frame.scope
    untouched: dict[str, int] = {}
    survivors = [0]

    def arm(holds: bool, body: Arm) -> Arm:
        def run() -> Value:
            facts: dict[str, Value] = {}
            narrow(m, node, holds, facts)
            for name, value in facts.items():
                originals.setdefault(name, scope.slots.get(name) or value)
                m.store.write(scope, name, value)
                narrowed.setdefault(name, []).append(value)
            result = body()
            if not m.dead:
                survivors[0] += 1
                for name in originals:
                    value = scope.slots.get(name)
                    if value is not facts.get(name, originals[name]):
                        untouched[name] = 0
            return result

        return run

    result = paths.fork(
        m,
        [
            (paths.guard(outcome.subject, not outcome.negated, node), arm(True, if_true)),
            (paths.guard(outcome.subject, outcome.negated, node), arm(False, if_false)),
        ],
    )
    # What the two outcomes showed cancels out where they meet.
    for name, value in originals.items() if survivors[0] == 2 else ():
        if name not in untouched:
            m.store.write(scope, name, value)
    return result


def narrow(m: Machine, node: ast.expr, holds: bool, facts: dict[str, Value]) -> None:
    """Add to `facts` what the outcome shows about the variables that the test names."""

    def refine(target: ast.expr, change: Callable[[Value], Value]) -> None:
        if type(target) is ast.NamedExpr:
            target = ast.Name(target.target.id, ast.Load())
        if type(target) is ast.Name and target.id in m.frame.scope.slots:
            old = facts.get(target.id) or m.frame.scope.slots[target.id]
            if (new := change(old)) is not old:
                facts[target.id] = new

    match node:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            narrow(m, operand, not holds, facts)
        case ast.BoolOp(op=op, values=values) if holds == isinstance(op, ast.And):
            for operand in values:
                narrow(m, operand, holds, facts)
        case ast.Compare(
            left=left, ops=[ast.Is() | ast.IsNot() as op], comparators=[ast.Constant(value=None)]
        ):
            refine(left, (lambda value: NONE) if holds == isinstance(op, ast.Is) else present)
        case ast.Call(func=ast.Name(id="isinstance"), args=[subject, classes]):
            refine(subject, lambda value: typetests.narrowed(value, _classes(m, classes), holds))
        case ast.Call(func=function, args=[subject, *_]) if _asks_concreteness(
            dotted_name(function)
        ):
            refine(subject, lambda v: Data(identity=v.identity) if type(v) is Data else v)
        case ast.Name() | ast.NamedExpr() if holds:
            refine(node, present)


def _classes(m: Machine, node: ast.expr) -> Value:
    from jaxlint.domain.values import Seq

    if type(node) is ast.BinOp:
        return Seq((_classes(m, node.left), _classes(m, node.right)))
    return m.evaluate(node)


def _asks_concreteness(name: str) -> bool:
    return any(
        word in name.lower()
        for word in ("concrete", "trace", "is_static", "isscalar", "is_array", "jitted")
    )


def is_none_test(left: Value, right: Value) -> Value:
    """`left is right`."""
    if is_none(left):
        left, right = right, left
    if not is_none(right):
        both_flags = type(left) is Const and type(right) is Const and type(right.value) is bool
        return Const(left.value is right.value) if both_flags else Data("scalar")  # type: ignore[attr-defined]
    inner = present(left)
    if type(left) is Maybe or (type(left) is Data and left.kind in ("unknown", "tree")):
        subject = inner.identity.child(("is", None)) if isinstance(inner, Data | Instance) else None
        return Data("scalar", identity=subject)
    return Const(is_none(left))
