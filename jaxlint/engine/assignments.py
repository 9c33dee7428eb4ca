"""Assignment in all its forms, and updates that nobody can see."""

import ast

from jaxlint.domain.array_traits import has_axes, is_read_only
from jaxlint.domain.events import ItemAssignment
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Instance, ListValue
from jaxlint.domain.trees import item_at
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Seq,
    Value,
    is_array,
    kind_of,
    many,
    present,
)
from jaxlint.engine import (
    annotations,
    attributes,
    item_stores,
    lost_updates,
    names,
    operators,
    overwritten,
    subscripts,
    successors,
)
from jaxlint.engine.traits import SUCCESSOR_PREFIXES
from jaxlint.models import captures, containers, key_validity
from jaxlint.models.tracers import ENDINGS, abstract
from jaxlint.syntax.scopes import dotted_name, last_name

OUTCOMES = (*ENDINGS, "obs", "next_obs", "reward")


def assign(m: Machine, target: ast.expr, value: Value) -> None:
    if type(target) is ast.Name:
        update = m.last_update if m.last_update and m.last_update.copy is value else None
        if update:
            lost_updates.check_rebinding(m, target, update.operation)
        if target.id.startswith(SUCCESSOR_PREFIXES):
            successors.check(m, target)
        names.bind(m, target.id, value, target)
        if update:
            overwritten.check(m, update.operation)
    elif isinstance(target, (ast.Tuple, ast.List)):
        _unpack(m, target, value)
    elif isinstance(target, ast.Attribute):
        owner = m.evaluate(target.value)
        attributes.store(m, owner, target.attr, value, target)
        lost_updates.check_store(m, target, owner)
    elif isinstance(target, ast.Subscript):
        owner = m.evaluate(target.value)
        item_stores.store(m, owner, m.evaluate(target.slice), value, target)
        lost_updates.check_store(m, target, owner)


def _unpack(m: Machine, target: ast.Tuple | ast.List, value: Value) -> None:
    value, count = present(value), len(target.elts)
    kinds = list(map(type, target.elts))
    star = kinds.index(ast.Starred) if ast.Starred in kinds else count
    if type(value) is Data and value.kind in ("unknown", "tree"):
        content = many(
            Data(value.kind, value.tracer, None, value.notes.of_a_part(), value.identity)
        )
    else:
        content = m.elements(value, target)
    fits = len(content.items) == count if star == count else len(content.items) >= count - 1
    if content.exact and not fits:
        if type(value) is Data and value.kind == "key" and star == count:
            key_validity.check_unpacking(m, value, count, target)
        content = many()
    for position, part in enumerate(target.elts):
        if type(part) is ast.Starred:
            rest = Seq(content.items[star : len(content.items) - (count - star - 1)])
            rest = rest if content.exact else many(item_at(content, ("rest", star)))
            assign(m, part.value, ListValue(rest))
        else:
            item = item_at(content, position if position < star else position - count)
            if type(value) is Data and star == count:
                item = annotations.item_of(m, value, item, Const(position))
            assign(m, part, _as_named(m, item, part) if m.staging else item)


def _as_named(m: Machine, item: Value, target: ast.expr) -> Value:
    """An environment's `step` that is given tracers computes these from them."""
    if type(item) is not Data or item.kind != "unknown" or not abstract(item.live_tracer):
        return item
    called = getattr(getattr(m.frame.statement, "value", None), "func", target)
    is_a_step = last_name(called) in ("step", "step_env") and dotted_name(target) in OUTCOMES
    return item.as_kind("tree") if is_a_step else item


def augmented(m: Machine, node: ast.AugAssign) -> None:
    target = node.target
    if isinstance(target, ast.Subscript):
        owner, index = m.evaluate(target.value), m.evaluate(target.slice)
        old = Data() if is_array(present(owner)) else subscripts.load(m, owner, index, target)
        item_stores.store(m, owner, index, _updated(m, node, old), target, type(node.op).__name__)
        lost_updates.check_store(m, target, owner)
    elif isinstance(target, ast.Attribute):
        owner = m.evaluate(target.value)
        new = _updated(m, node, attributes.load(m, owner, target.attr, target))
        attributes.store(m, owner, target.attr, new, target)
        lost_updates.check_store(m, target, owner)
    else:
        old = names.load(m, target)
        new = _updated(m, node, old)
        if is_array(new) and kind_of(present(old)) in (*ARRAY_KINDS, "tree"):
            lost_updates.check_name(m, target)
        names.bind(m, target.id, new, target)


def _updated(m: Machine, node: ast.AugAssign, old: Value) -> Value:
    operand, old = m.evaluate(node.value), present(old)
    if type(old) is ListValue and type(node.op) is ast.Add:
        added = m.elements(operand, node.value)
        content = containers.concatenate(containers.content_of(old), added)
        containers.change_list(m, old, content, [added], node.target, grows=True)
        return old
    if type(old) is Instance and old.cls.find(
        own := f"__i{operators.ARITHMETIC[type(node.op)][0]}__"
    ):
        return m.call_method(old, own, node, operand)
    # NumPy gives way to a JAX operand: the name then gets a new array, and the old one is kept.
    may_be_of_jax = is_array(operand) or (type(operand) is Data and operand.tracer is not None)
    is_in_place = not may_be_of_jax and not isinstance(node.target, ast.Subscript)
    if type(old) is Data and is_read_only(old) and has_axes(old) and is_in_place:
        m.emit(ItemAssignment(m.at(node), type(node.op).__name__, through_numpy=True))
        return old
    if type(old) is Data and old.kind == "numpy" and old.shape and is_in_place:
        captures.rebind_array(m, old, node.target)
        return old
    return operators.binary(m, node.op, old, operand, node)
