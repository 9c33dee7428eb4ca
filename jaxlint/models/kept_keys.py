"""Spent keys that are handed on as if they were fresh."""

import ast
import re

from jaxlint.domain.context import Frame, Place
from jaxlint.domain.events import KeyKept, KeyReused
from jaxlint.domain.keys import Spend
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Instance
from jaxlint.domain.trees import nodes
from jaxlint.domain.values import Data, Identity, Value
from jaxlint.models.spending import holder, is_certain, key_name, taken_at
from jaxlint.source import Node
from jaxlint.syntax import scopes

CALLED_AGAIN = re.compile(
    r"__call__|__iter__|__next__|(\w*_)?(forward|step|sample|draw|next|act|action|ask|update|noise"
    r"|batch|augment|perturb|mutate|shuffle)(_\w*)?"
)


def spent_inside(m: Machine, value: Value, since: int) -> tuple[list[Spend], bool]:
    """The keys in `value` that were spent after `since`, and whether it holds a fresh one too."""
    spent, has_fresh = [], False
    for node in nodes([value]):
        identities = _unchanged_fields(m, node)
        if type(node) is Data:
            identities.append(node.identity)
            has_fresh |= (
                node.kind == "key"
                and node.identity not in m.ledger.slots
                and (node.notes.derivation is not None or node.identity.born > since)
            )
        for identity in identities:
            record: Spend | None = m.ledger.slots.get(identity)
            if record and record.born > since and not record.reported and is_certain(record, m):
                if record.how != "presumed" or record.key.kind == "key":
                    spent.append(record)
    return spent, has_fresh


def _unchanged_fields(m: Machine, value: Value) -> list[Identity]:
    """The attributes read from a partly known object and not replaced since."""
    if not isinstance(value, Data | Instance) or not value.identity.children:
        return []
    replaced = value.slots if isinstance(value, Instance) else ()
    return [
        child
        for step, child in value.identity.children.items()
        if type(step) is str and step not in replaced and (child, "value") not in m.ledger.slots
    ]


def returned(m: Machine, value: Value, node: Node) -> None:
    frame = m.frame
    if not m.spends or m.spends[-1].born < frame.born or frame.function is None:
        return
    if value is holder(frame) or _saves_residuals(m, frame):
        return
    spent, has_fresh = spent_inside(m, value, frame.born)
    for record in spent:
        if record.kept or has_fresh:
            continue
        # A key that was only drawn from may be returned as a record of the draw.
        certain = record.how == "split" or _has_unseen_callers(m, frame)
        certain = certain and _comes_from_outside(record, frame)
        if certain:
            m.emit(KeyKept(m.at(node), key_name(record, frame), record.place, "returned"))
        m.note(record.key.identity, record._replace(kept=m.at(node), reported=certain))


def _comes_from_outside(record: Spend, frame: Frame) -> bool:
    seed = record.key.notes.seed
    return seed is None or seed.born < frame.born


def _saves_residuals(m: Machine, frame: Frame) -> bool:
    """The forward rule of a `custom_vjp` returns its key to draw the same numbers again."""
    is_registered = frame.function is not None and frame.function.node in m.run.residual_savers
    return is_registered or "fwd" in frame.name.split("_")


def _has_unseen_callers(m: Machine, frame: Frame) -> bool:
    return frame.function is not None and frame.function.node not in m.run.called_by_script


def carried(m: Machine, carry: Value, since: int, place: Place) -> None:
    """The body of a JAX loop has returned `carry` for its next pass."""
    spent, has_fresh = spent_inside(m, carry, since)
    for record in spent:
        if record.key.identity.born < since and not has_fresh or record.kept:
            m.emit(KeyKept(record.kept or place, record.place.text, record.place, "carried"))
            m.note(record.key.identity, record._replace(reported=True))


def stored(m: Machine, previous: Value | None, value: Value, node: Node) -> None:
    """An attribute that held the key `previous` is given `value`."""
    if not m.spends or type(value) is not Data or type(previous) is not Data:
        return
    record: Spend | None = m.ledger.slots.get(value.identity)
    derivation = value.notes.derivation
    replaces = previous.identity in (value.identity, derivation and derivation.parent)
    if record and replaces and not record.reported and is_certain(record, m):
        m.emit(KeyKept(m.at(node), key_name(record, m.frame), record.place, "stored"))
        m.note(value.identity, record._replace(reported=True))


def left_method(m: Machine) -> None:
    """A method that is called again and again must replace the stored key that it spends."""
    frame = m.frame
    if not m.spends or m.spends[-1].born < frame.born or not CALLED_AGAIN.fullmatch(frame.name):
        return
    owner = holder(frame)
    if owner is None or not _has_unseen_callers(m, frame):
        return
    held = {v.identity: str(k) for k, v in owner.slots.items() if type(v) is Data}
    held |= {identity: str(identity.step) for identity in _unchanged_fields(m, owner)}
    for identity, name in held.items():
        record: Spend | None = m.ledger.slots.get(identity)
        if record and record.born > frame.born and record.how != "presumed" and not record.reported:
            place = taken_at(record)
            if not _is_assigned_later(owner, name) and not owner.cls.has_unknown_base:
                m.emit(KeyReused(place, "stored", key_name(record, place.frame), place))
                m.note(identity, record._replace(reported=True))


def _is_assigned_later(owner: Instance, name: str) -> bool:
    methods = [
        statement
        for cls in owner.cls.lineage
        for statement in (cls.node.body if cls.node else ())
        if isinstance(statement, ast.FunctionDef) and statement.name not in ("__init__", "setup")
    ]
    rebuilt = any(
        isinstance(node, ast.keyword) and node.arg == name and isinstance(node.value, ast.Name)
        for method in methods
        for call in ast.walk(method)
        if isinstance(call, ast.Call) and "replace" in scopes.dotted_name(call.func)
        for node in call.keywords
    )
    return rebuilt or name in scopes.stored_attributes(methods)
