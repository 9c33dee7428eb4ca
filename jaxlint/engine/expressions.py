"""Evaluating expressions."""

import ast
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

from jaxlint.domain.join import join_all, loosen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import DictValue, ListValue, Scope
from jaxlint.domain.values import (
    NONE,
    TRUTH,
    Const,
    Data,
    Entries,
    External,
    Seq,
    Slice,
    Stream,
    Value,
    many,
    now,
    present,
)
from jaxlint.engine import (
    assignments,
    attributes,
    calls,
    conditions,
    functions,
    loops,
    names,
    operators,
    pauses,
    subscripts,
)
from jaxlint.models import captures, containers, data, kept_keys, shapes, texts, timing
from jaxlint.models.tracers import concretise

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
NO_ITEMS = Seq(())


def _attribute(m: Machine, node: ast.Attribute) -> Value:
    owner = m.evaluate(node.value)
    if type(owner) is External:  # The short way for the likes of `jnp.pi`.
        return attributes.external_attribute(owner, node.attr)
    if m.captures:
        captures.keep_to_field(m, owner, node.attr)
    if (
        type(owner) is Data
        and owner.kind == "tree"
        and node.attr in ("shape", "ndim", "dtype", "T")
    ):
        array = owner.as_kind("array")
        names.refine(m, node.value, owner, array)
        owner = array
    return attributes.load(m, owner, node.attr, node)


def _subscript(m: Machine, node: ast.Subscript) -> Value:
    return subscripts.load(m, m.evaluate(node.value), m.evaluate(node.slice), node)


def _slice(m: Machine, node: ast.Slice) -> Value:
    return Slice(
        tuple([m.evaluate(part) if part else NONE for part in (node.lower, node.upper, node.step)])
    )


def _items(m: Machine, nodes: list[ast.expr]) -> Seq:
    before, items = NO_ITEMS, []
    for node in nodes:
        if type(node) is not ast.Starred:
            items.append(m.evaluate(node))
        elif (content := m.elements(m.evaluate(node.value), node)).exact:
            items += content.items
        else:
            before = containers.concatenate(before, Seq(tuple(items)))
            before, items = containers.concatenate(before, content if content.items else many()), []
    plain = containers.bounded(tuple(items))
    return plain if before.exact else containers.concatenate(before, plain)


def _dict(m: Machine, node: ast.Dict) -> Value:
    content = Entries({})
    for key, item in zip(node.keys, node.values, strict=True):
        if key is None:
            content = containers.merged(m, content, m.evaluate(item), item)
        else:
            is_known, name = containers.dict_key(m, m.evaluate(key), key)
            value = m.evaluate(item)
            content = containers.with_entry(content, is_known, name, value)
    return DictValue(content)


def _binary(m: Machine, node: ast.BinOp) -> Value:
    return operators.binary(m, node.op, m.evaluate(node.left), m.evaluate(node.right), node)


def _unary(m: Machine, node: ast.UnaryOp) -> Value:
    if type(node.op) is not ast.Not:
        return operators.unary(m, node.op, m.evaluate(node.operand), node)
    outcome = conditions.test(m, node, "boolean", "`not`")
    if outcome.known is not None:
        return Const(outcome.known)
    step = conditions.NEGATION if outcome.negated else TRUTH
    return Data("scalar", identity=outcome.subject.child(step))


def _boolean(m: Machine, node: ast.BoolOp, start: int = 0) -> Value:
    goes_on = type(node.op) is ast.And
    for position, operand in enumerate(node.values[start:-1], start):
        value = m.evaluate(operand)
        events = len(m.run.events)
        outcome = conditions.test_value(
            m, value, "boolean", "`and`" if goes_on else "`or`", node, operand
        )
        if not goes_on and shapes.is_a_length(value):
            return value  # `size or fallback`, where the size is that of an array.
        if outcome.known is None:
            result = _undecided(m, node, position, value, outcome)
            return Data() if len(m.run.events) > events else result
        if outcome.known is not goes_on:
            return value
    return m.evaluate(node.values[-1])


def _undecided(
    m: Machine, node: ast.BoolOp, position: int, value: Value, outcome: conditions.Test
) -> Value:
    """The operand at `position` gave `value`, and those after it may or may not be evaluated."""
    goes_on, born = type(node.op) is ast.And, now()
    later: Value = NONE

    def rest() -> Value:
        nonlocal later
        later = _boolean(m, node, position + 1)
        return later

    otherwise = value if goes_on else present(value)
    result = conditions.only_if(m, node.values[position], outcome, goes_on, rest, otherwise)
    conditions.mark_junction(result, outcome, later, goes_on, born)
    return result


def _compare(m: Machine, node: ast.Compare) -> Value:
    left = m.evaluate(node.left)
    if len(node.ops) == 1:
        return operators.compare(m, node.ops[0], left, m.evaluate(node.comparators[0]), node)
    result: Value = Const(True)
    is_certain = True
    for op, comparator in zip(node.ops, node.comparators, strict=True):
        if concretise(m, result, "boolean", "a chained comparison", node):
            return Data()
        if type(result) is Const and not result.value:
            return result
        is_certain &= type(result) is Const
        right = m.evaluate(comparator)
        result, left = operators.compare(m, op, left, right, node), right
    return result if is_certain or type(result) is not Const else Data("scalar")


def _conditional(m: Machine, node: ast.IfExp) -> Value:
    outcome = conditions.test(m, node.test, "branch", "a conditional expression")
    born, kept = now(), conditions.kept_if_given(node)

    def arm(part: ast.expr) -> Value:
        return present(m.evaluate(part)) if part is kept else m.evaluate(part)

    result = conditions.branch(
        m, node.test, outcome, partial(arm, node.body), partial(arm, node.orelse)
    )
    if kept and outcome.known is None:
        conditions.mark_given(result, born)
    return result


def _named(m: Machine, node: ast.NamedExpr) -> Value:
    value = m.evaluate(node.value)
    scope = m.frame.scope
    while scope.is_comprehension and scope.parent:
        scope = scope.parent
    m.store.write(scope, node.target.id, value)
    return value


def _formatted(m: Machine, node: ast.JoinedStr) -> Value:
    shown = []
    for part in node.values:
        if type(part) is ast.FormattedValue:
            value = present(m.evaluate(part.value))
            if m.stopwatch:
                timing.read(m, [value])  # Before a later field reads the clock.
            has_spec = (
                part.format_spec is not None and part.conversion == -1 and type(value) is Data
            )
            # Python 3.11 gives the parts of an f-string unreliable positions.
            if not (
                has_spec and concretise(m, value, "python", "a format spec", node, gradients=True)
            ):
                shown.append(value)
    if known := texts.formatted(node, shown):
        return known
    return data.shown(m, shown) if m.traces or m.stopwatch else Data("text")


def _comprehension(m: Machine, node: Comprehension) -> Value:
    frame, outer = m.frame, m.frame.scope
    frame.scope = Scope(outer.source, outer)
    frame.scope.is_comprehension = True
    with m.running_early() if isinstance(node, ast.GeneratorExp) else nullcontext():
        content = _generate(m, node, 0)
    outer.captured |= frame.scope.captured
    frame.scope = outer
    if isinstance(node, ast.DictComp):
        return DictValue(containers.merged(m, Entries({}), content, node))
    if isinstance(node, ast.GeneratorExp):
        return Stream(content)
    return (
        ListValue(content)
        if isinstance(node, ast.ListComp)
        else ListValue(loosen(content), is_set=True)
    )


def _generate(m: Machine, node: Comprehension, level: int) -> Seq:
    if level == len(node.generators):
        if isinstance(node, ast.DictComp):
            return Seq((Seq((m.evaluate(node.key), m.evaluate(node.value))),))
        return Seq((m.evaluate(node.elt),))
    clause = node.generators[level]

    def body(item: Value) -> Value:
        assignments.assign(m, clause.target, item)
        return _filtered(m, node, level, 0)

    groups = loops.for_each(m, m.elements(m.evaluate(clause.iter), clause.iter), body, node)
    content = Seq((), groups.exact)
    for group in groups.items:
        content = containers.concatenate(
            content, group if type(group) is Seq else Seq((Data(),), False)
        )
    return content


def _filtered(m: Machine, node: Comprehension, level: int, position: int) -> Value:
    tests = node.generators[level].ifs
    if position == len(tests):
        return _generate(m, node, level + 1)
    outcome = conditions.test(m, tests[position], "branch", "a comprehension's `if`")
    rest = partial(_filtered, m, node, level, position + 1)
    return conditions.only_if(m, tests[position], outcome, True, rest, Seq(()))


def _yield(m: Machine, node: ast.Yield | ast.YieldFrom) -> Value:
    value = m.evaluate(node.value) if node.value else NONE
    if m.frame.yields is not None:
        kept_keys.returned(m, value, node)
        items = m.elements(value, node).items if isinstance(node, ast.YieldFrom) else [value]
        m.frame.yields += items
        pauses.note(m, join_all(items))
    return Data()


def _opaque(m: Machine, node: ast.Await | ast.Starred) -> Value:
    m.evaluate(node.value)
    return Data()


EXPRESSIONS: dict[type, Callable[[Machine, Any], Value]] = {
    **dict.fromkeys(ast.expr.__subclasses__(), lambda m, node: Data()),  # Unless listed below.
    ast.Attribute: _attribute,
    ast.Await: _opaque,
    ast.BinOp: _binary,
    ast.BoolOp: _boolean,
    ast.Call: calls.evaluate_call,
    ast.Compare: _compare,
    ast.Dict: _dict,
    ast.DictComp: _comprehension,
    ast.GeneratorExp: _comprehension,
    ast.IfExp: _conditional,
    ast.JoinedStr: _formatted,
    ast.Lambda: functions.make_function,
    ast.List: lambda m, node: ListValue(_items(m, node.elts)),
    ast.ListComp: _comprehension,
    ast.Name: names.load,
    ast.NamedExpr: _named,
    ast.Set: lambda m, node: ListValue(_items(m, node.elts), is_set=True),
    ast.SetComp: _comprehension,
    ast.Slice: _slice,
    ast.Starred: _opaque,
    ast.Subscript: _subscript,
    ast.Tuple: lambda m, node: _items(m, node.elts),
    ast.UnaryOp: _unary,
    ast.Yield: _yield,
    ast.YieldFrom: _yield,
}
