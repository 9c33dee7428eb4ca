"""Conditions: their truth, and what each outcome shows about a variable."""

import ast
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from jaxlint.domain.array_traits import Traits, own_traits
from jaxlint.domain.context import Guard, Place, Truth
from jaxlint.domain.events import Use
from jaxlint.domain.machine import Arm, Machine
from jaxlint.domain.members import member_of
from jaxlint.domain.objects import Instance
from jaxlint.domain.record import slotted
from jaxlint.domain.values import (
    COUNTER,
    NONE,
    TRUTH,
    Const,
    Data,
    Identity,
    Maybe,
    Value,
    is_none,
    now,
    present,
)
from jaxlint.engine import annotations, paths
from jaxlint.models import key_truth, typetests
from jaxlint.models.deduction import deduce, on_a_later_pass
from jaxlint.models.effects import NEAR
from jaxlint.models.questions import as_tested
from jaxlint.models.tracers import truth
from jaxlint.source import Node
from jaxlint.syntax.optional import HAS_JAX, asks_for_a_type_checker
from jaxlint.syntax.scopes import dotted_name, is_bound_once, last_name, named_by


@slotted
class Test:
    """The truth of a condition; if that is not known, it is the truth of `subject`."""

    known: bool | None
    subject: Identity
    negated: bool = False
    parts: tuple[Truth, ...] = ()  # They all hold if, and only if, `subject` is `whole`.
    whole: bool = True

    def guard(self, holds: bool, place: Place, born: int, is_required: bool = False) -> Guard:
        truth = holds != self.negated
        is_whole = bool(self.parts) and truth is self.whole
        fields = self.subject, truth, place, born, self.parts, is_whole, is_required
        return tuple.__new__(Guard, fields)

    def truths(self, holds: bool) -> tuple[Truth, ...]:
        truth = holds != self.negated
        return self.parts if self.parts and truth is self.whole else ((self.subject, truth),)


class Junction(NamedTuple):
    """As the step of an identity with no parent: the result of an `and` or an `or`."""

    parts: tuple[Truth, ...]
    whole: bool


Facts = dict[str, Value]  # What a test shows about variables.
MAX_PARTS = 16  # Flags that are made of each other would double theirs with each line.
NEGATION = ("not", None)


def test(m: Machine, node: ast.expr, use: Use, operation: str) -> Test:
    if type(node) is ast.UnaryOp and type(node.op) is ast.Not:
        inner = test(m, node.operand, "boolean", "`not`")
        known = None if inner.known is None else not inner.known
        return Test(known, inner.subject, not inner.negated, inner.parts, inner.whole)
    if type(node) is ast.BoolOp:
        return _all_or_any(m, node, 0, use, operation)
    if m.frame.function and asks_for_a_type_checker(node):
        return Test(False, Identity())  # Only what it defines at the top level is of use.
    value = m.evaluate(node)
    outcome = test_value(m, value, use, operation, node, node)
    is_a_flag = outcome.known is None and type(node) is ast.Name
    if is_a_flag and (HAS_JAX.fullmatch(last_name(node)) or getattr(value, "name", "") == "jax"):
        return Test(True, outcome.subject)
    return outcome


def test_value(
    m: Machine, value: Value, use: Use, operation: str, node: Node, subject: Node
) -> Test:
    known, inner = truth(m, value, use, operation, node, subject), present(value)
    if known is not None or not isinstance(inner, (Data, Instance)):
        return Test(known, Identity())
    key_truth.check(m, inner, node, subject)
    outcome = _of_identity(inner.identity)
    holds = deduce(paths.known_conditions(m), outcome.subject)
    if holds is None and m.in_second_pass:
        holds = on_a_later_pass(outcome.subject, m.run.constants.child(COUNTER))
    outcome.known = None if holds is None else holds != outcome.negated
    return outcome


def _of_identity(identity: Identity) -> Test:
    negated = False
    while identity.parent and identity.step in (NEGATION, TRUTH):
        identity, negated = identity.parent, negated != (identity.step == NEGATION)
    if type(identity.step) is Junction:
        return Test(None, identity, negated, *identity.step)
    return Test(None, as_tested(identity), negated)


def mark_junction(result: Value, first: Test, rest: Value, whole: bool, since: int) -> None:
    """Let a flag such as `slow = debug or eager` show, when it is tested, what it was made of."""
    if type(result) is not Data or type(rest) is not Data:
        return
    if result.identity.step is None and result.identity.born > since:
        parts = first.truths(whole) + _of_identity(rest.identity).truths(whole)
        result.identity.step = Junction(parts, whole) if len(parts) <= MAX_PARTS else None


def _all_or_any(m: Machine, node: ast.BoolOp, start: int, use: Use, operation: str) -> Test:
    goes_on = type(node.op) is ast.And
    rest: list[Test] = []

    def test_from(position: int) -> Value:
        rest.append(_all_or_any(m, node, position, use, operation))
        return NONE

    for position, operand in enumerate(node.values[start:-1], start):
        outcome = test(m, operand, "boolean", "`and`" if goes_on else "`or`")
        if outcome.known is None:
            only_if(m, operand, outcome, goes_on, partial(test_from, position + 1))
            if rest[0].known is None:
                parts = outcome.truths(goes_on) + rest[0].truths(goes_on)
                return Test(None, Identity(), False, parts, goes_on)
            return outcome if rest[0].known is goes_on else rest[0]
        if outcome.known is not goes_on:
            return outcome
    return test(m, node.values[-1], use, operation)


def only_if(
    m: Machine, node: ast.expr, outcome: Test, holds: bool, arm: Arm, otherwise: Value = NONE
) -> Value:
    def skip() -> Value:
        return otherwise

    return branch(m, node, outcome, arm, skip) if holds else branch(m, node, outcome, skip, arm)


def branch(m: Machine, node: ast.expr, outcome: Test, if_true: Arm, if_false: Arm) -> Value:
    if outcome.known is not None:
        return if_true() if outcome.known else if_false()
    place, born = m.at(node), now()
    yes, no = outcome.guard(True, place, born), outcome.guard(False, place, born)
    if_so, if_not = narrow(m, node, True), narrow(m, node, False)
    if not if_so and not if_not:
        return paths.fork(m, ((yes, if_true), (no, if_false)))
    return _fork_narrowed(m, (yes, if_so, if_true), (no, if_not, if_false))


def _fork_narrowed(m: Machine, *arms: tuple[Guard, Facts, Arm]) -> Value:
    (yes, if_so, if_true), (no, if_not, if_false) = arms
    scope = m.frame.scope
    originals = {name: scope.slots[name] for name in (*if_so, *if_not)}
    untouched: list[set[str]] = []  # For each arm that goes on, the variables that it left alone.

    def arm(facts: Facts, body: Arm) -> Value:
        for name, value in facts.items():
            m.store.write(scope, name, value)
        result = body()
        if not m.dead and originals:
            start = originals | facts
            untouched.append({name for name in start if scope.slots.get(name) is start[name]})
        return result

    result = paths.fork(
        m, ((yes, lambda: arm(if_so, if_true)), (no, lambda: arm(if_not, if_false)))
    )
    # What the two outcomes showed cancels out where they meet.
    for name in untouched[0] & untouched[1] if len(untouched) == 2 else ():
        m.store.write(scope, name, originals[name])
    for facts, left_alone in zip((if_so, if_not), untouched, strict=False):
        for name in facts.keys() - left_alone if len(untouched) == 2 else ():
            if facts[name] is NONE:
                mark_given(scope.slots.get(name), yes.born)
    return result


def mark_given(joined: Value | None, since: int) -> None:
    """A fallback has taken the place of `None`, whatever else the value may be."""
    if type(joined) is Data and joined.identity.step is None and joined.identity.born > since:
        joined.identity.step = Traits(is_given=True)


def kept_if_given(node: ast.IfExp) -> ast.expr | None:
    """The first `a.b` of `a.b if a.b is not None else c`."""
    match node.test:
        case ast.Compare(subject, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
            kept = node.orelse if type(op) is ast.Is else node.body
            return kept if dotted_name(subject) == dotted_name(kept) != "" else None
    return None


def require(m: Machine, node: ast.expr, outcome: Test, holds: bool) -> None:
    """As `branch` where the other arm only raises, which needs no second path."""
    if outcome.known is not None:
        m.dead |= outcome.known is not holds
    elif not m.dead:
        for name, value in narrow(m, node, holds).items():
            m.store.write(m.frame.scope, name, value)
        paths.assume(m, outcome.guard(holds, m.at(node), now(), is_required=True))


def narrow(m: Machine, node: ast.expr, holds: bool) -> Facts:
    """What the outcome of a test shows about the local variables that it names."""
    if type(node) is ast.UnaryOp and type(node.op) is ast.Not:
        return narrow(m, node.operand, not holds)
    if type(node) is ast.BoolOp:
        facts: Facts = {}
        for part in node.values if holds == (type(node.op) is ast.And) else ():
            facts |= narrow(m, part, holds)
        return facts
    if type(node) is ast.Compare:
        op, other = node.ops[0], node.comparators[-1]
        if type(other) is ast.Constant and other.value is None and type(op) in (ast.Is, ast.IsNot):
            is_absent = holds == (type(op) is ast.Is)
            return _refined(m, node.left, (lambda _: NONE) if is_absent else present)
    elif type(node) is ast.Call:
        if len(node.args) == 2 and dotted_name(node.func) == "isinstance":
            subject, classes = node.args
            return _refined(m, subject, partial(_of_type, m, classes, holds))
    elif type(node) is ast.Name and (test := _type_test_behind(m, node)):
        return narrow(m, test, holds)
    elif holds:
        return _refined(m, node, present)
    return {}


def _type_test_behind(m: Machine, flag: ast.Name) -> ast.Call | None:
    """`is_norm = isinstance(layer, Norm)`, where nothing else binds either name."""
    function, value = m.frame.function, m.frame.scope.slots.get(flag.id)
    if function is None or type(value) is not Data or value.identity.operation != "isinstance":
        return None
    match named_by(flag, function.node):
        case ast.Call(ast.Name("isinstance"), [ast.Name(subject), _]) as test:
            return test if is_bound_once(subject, function.node) else None
    return None


def _of_type(m: Machine, node: ast.expr, holds: bool, value: Value) -> Value:
    classes = m.evaluate(node)
    narrowed = typetests.narrowed(value, classes, holds)
    # Further down, such a test mostly picks a special case that this caller never brings.
    is_near = m.frame.depth <= m.entry_depth + NEAR
    return annotations.as_shown_by(narrowed, classes) if holds and is_near else narrowed


def _refined(m: Machine, node: ast.expr, change: Callable[[Value], Value]) -> Facts:
    target = node.target if type(node) is ast.NamedExpr else node
    if type(target) is not ast.Name or (old := m.frame.scope.slots.get(target.id)) is None:
        return {}
    new = change(old)
    return {} if new is old else {target.id: new}


def is_none_test(left: Value, right: Value) -> Value:
    """`left is right`."""
    if is_none(left):
        left, right = right, left
    if not is_none(right):
        if left is right and type(left) in (Const, Data):  # An enum's member, or a sentinel.
            return Const(True)
        if type(left) is Const and type(right) is Const and type(right.value) is bool:
            return Const(left.value is right.value)
        if type(left) is Const and type(right) is Const and left.value != right.value:
            return Const(False)
        if member_of(left) and member_of(right):
            return Const(True)
        asked = present(left)
        if type(asked) is Data and type(right) is Const:
            return Data("scalar", identity=as_tested(asked.identity).child(("is", right.value)))
        return Data("scalar")
    if own_traits(left).is_given:
        return Const(False)
    inner = present(left)
    # An argument that a transform traces is taken to be there, unless it defaults to `None`.
    if type(left) is Maybe or (type(left) is Data and left.kind == "unknown"):
        return Data(
            "scalar",
            identity=as_tested(inner.identity).child(("is", None))
            if isinstance(inner, (Data, Instance))
            else None,
        )
    return Const(is_none(left))
