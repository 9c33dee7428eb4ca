"""Spending a key, and telling which kind of fault a second use is."""

import ast
import re
from typing import Literal

from jaxlint.domain.context import Frame, Guard, Place, Repeat
from jaxlint.domain.events import KeyKept, KeyReused, KeyShared
from jaxlint.domain.keys import Spend
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue, Instance, ListValue
from jaxlint.domain.trees import children, leaves
from jaxlint.domain.values import Data, Identity, Maybe, Seq, Value, now, present
from jaxlint.models import seeds
from jaxlint.source import Node
from jaxlint.syntax import scopes

# Methods that store, show or check what they are given.
KEEPS_ITS_ARGUMENTS = re.compile(
    r"_*([A-Z]|(replace|append|extend|add|insert|put|set|get|pop|save|write|log|info|debug|record"
    r"|check|assert|validate|is|has|to|copy|format|store|register|create|evolve|tree|device|shard"
    r"|unflatten|constrain|cls|callback|update|fold|wrap|cast|convert|maybe|with|as)(_|$))"
)


def spend(m: Machine, value: Value, node: Node, how: Literal["draw", "split", "presumed"]) -> bool:
    """Record a use of a key. Returns whether it was used before."""
    key = present(value)
    if type(key) is not Data or key.kind in ("scalar", "text"):
        return False
    if any(trace.kind == "shapes" for trace in m.traces):
        return False
    new = Spend(key, how, m.at(node), m.guards, now())
    old: Spend | None = m.ledger.slots.get(key.identity)
    is_key = key.kind == "key" or how != "presumed"
    reported = reused = False
    if old and old.key.notes.seed is not key.notes.seed and old.key.notes.seed and key.notes.seed:
        seeds.drawn_again(m, old, new)
    elif old and (is_key or old.how != "presumed"):
        reused = True
        reported = old.reported or (_on_one_path(old, new) and _report_reuse(m, old, new))
    if is_key and not reused:
        reported = _report_sharing(m, new)
        if key.notes.seed and how != "split":
            seeds.drawn(m, new)
    m.note(key.identity, new._replace(reported=True) if reported else new)
    m.spends.append(new)
    return reused


def presume_spent(m: Machine, callee: str, call: Call) -> None:
    """A key handed to something that cannot be resolved is presumed to be drawn from."""
    if KEEPS_ITS_ARGUMENTS.match(callee):
        return
    for value in call.values:
        key = present(value)
        if type(key) is Data and (key.kind == "key" or _is_named_as_key(key, call)):
            spend(m, key, call.node_of(value), "presumed")


def spend_all(m: Machine, value: Value | None, call: Call) -> None:
    """Spend a key, or each distinct key in a dict of streams."""
    if value is not None:
        for leaf in {leaf.identity: leaf for leaf in leaves([value])}.values():
            if leaf.kind != "unknown" or leaf is present(value) or leaf.identity.step is None:
                spend(m, leaf, call.node_of(value), "draw" if leaf.kind == "key" else "presumed")


def _is_named_as_key(value: Data, call: Call) -> bool:
    """Such a use counts only once a `jax.random` call shows that the value is a key."""
    name = scopes.dotted_name(call.node_of(value)).rpartition(".")[2]
    return value.kind in ("unknown", "tree", "array") and bool(seeds.KEY_NAME.fullmatch(name))


def _on_one_path(first: Spend, second: Spend) -> bool:
    """False if the conditions that lead to the two uses may exclude each other."""
    own_first = [guard for guard in first.guards if guard not in second.guards]
    own_second = [guard for guard in second.guards if guard not in first.guards]
    return all(_compatible(a, b) for a in own_first for b in own_second)


def _compatible(first: Guard, second: Guard) -> bool:
    if first.subject is second.subject:
        return first.holds == second.holds
    tested = _operand(second.subject)
    independent = tested is not _operand(first.subject) and first.node is not second.node
    return independent and tested.born < first.born


def _operand(identity: Identity) -> Identity:
    while type(identity.step) is tuple and identity.parent is not None:
        identity = identity.parent
    return identity


def is_certain(spent: Spend, m: Machine) -> bool:
    return all(guard in m.guards for guard in spent.guards)


def _report_reuse(m: Machine, old: Spend, new: Spend) -> bool:
    if old.kept:
        m.emit(KeyKept(old.kept, old.place.text, old.place, "returned"))
        return True
    earlier = {id(place.frame): place for place in old.place.outwards()}
    second = next((p for p in new.place.outwards() if id(p.frame) in earlier), None)
    if second is None:
        return False
    first, taken = earlier[id(second.frame)], taken_at(new)
    name = key_name(new, second.frame)
    a, b = old.key.notes.derivation, new.key.notes.derivation
    if a and b and a.place != b.place and "fold" in (a.how, b.how):
        pattern: Literal["loop", "collision"] = "collision"
        if a.place.node is b.place.node and first.node is second.node:
            pattern = "loop"
        m.emit(KeyReused(second, pattern, name, first))
    elif taken.frame.depth > second.frame.depth and taken.node is taken_at(old).node:
        if seeds.is_meant_to_repeat(taken.frame):
            return False
        m.emit(KeyReused(taken, "stored", key_name(new, taken.frame), second))
    elif first.node is second.node:
        loops = [repeat.place for repeat in m.repeats if repeat.place.frame is second.frame]
        m.emit(KeyReused(second, "loop", name, loops[-1] if loops else first))
    elif unused := _unused_subkey(m, old, new, second.frame):
        m.emit(KeyReused(second, "unused", name, first, unused))
    else:
        m.emit(KeyReused(second, "twice", name, first))
    return True


def taken_at(spent: Spend, since: int = 0) -> Place:
    """The use in the innermost function that was not handed the key, but went and got it."""
    place = spent.place
    while place.frame.caller and place.frame.born > since and _was_given(place.frame, spent.key):
        place = place.frame.caller
    return place


def _was_given(frame: Frame, key: Data) -> bool:
    sources = {key.identity}
    identity = key.identity
    while identity.parent is not None and not _is_attribute(identity):
        identity = identity.parent
        sources.add(identity)
    given = list(frame.arguments)
    for value in given[:64]:
        if type(value) in (Seq, ListValue, DictValue, Maybe):
            given += children(value)
    return any(type(value) is Data and value.identity in sources for value in given)


def _is_attribute(identity: Identity) -> bool:
    return type(identity.step) is str


def key_name(spent: Spend, frame: Frame) -> str:
    """What `frame` calls the key."""
    if spent.place.frame is not frame:
        for name, value in frame.scope.slots.items():
            if type(value) is Data and value.identity is spent.key.identity:
                return str(name)
    return spent.place.text


def _unused_subkey(m: Machine, old: Spend, new: Spend, frame: Frame) -> str:
    """A fresh child or sibling of the reused key that the function names and never reads."""
    if frame.function is None:
        return ""
    parents = [new.key.identity] if old.how == "split" else []
    if new.key.notes.derivation:
        parents.append(new.key.notes.derivation.parent)
    for name, value in frame.scope.slots.items():
        derivation = value.notes.derivation if type(value) is Data else None
        if (
            derivation
            and derivation.parent in parents
            and derivation.place.frame is frame
            and value.identity not in m.ledger.slots
            and not str(name).startswith("_")
            and not scopes.reads(frame.function.node, str(name))
        ):
            return str(name)
    return ""


def is_invariant(identity: Identity, repeat: Repeat) -> bool:
    """Whether every item of a mapped or scanned body sees the same value."""
    pending: list[object] = [identity]
    while pending:
        node = pending.pop()
        if type(node) is Identity:
            if node.born > repeat.born or node in repeat.inputs:
                return False
            pending += [node.parent, node.step[-1] if type(node.step) is tuple else node.step]
    return True


def _report_sharing(m: Machine, spent: Spend) -> bool:
    for repeat in reversed(m.repeats):
        if repeat.kind == "body" and is_invariant(spent.key.identity, repeat):
            seed = spent.key.notes.seed
            if seed and seed.born > repeat.born:
                return False  # A constant seed, which `seeds` reports.
            if spent.how == "split" and spent.key.notes.derivation and _is_inside(spent, repeat):
                return False
            place = taken_at(spent, repeat.born)
            m.emit(KeyShared(place, key_name(spent, place.frame), repeat))
            return True
    return False


def _is_inside(spent: Spend, repeat: Repeat) -> bool:
    derivation = spent.key.notes.derivation
    return bool(
        derivation and derivation.how == "split" and derivation.place.frame.born > repeat.born
    )


def holder(frame: Frame) -> Instance | None:
    """The `self` of a method's frame."""
    first = frame.arguments[0] if frame.arguments else None
    is_method = frame.function is not None and frame.function.class_scope is not None
    return first if is_method and type(first) is Instance else None


def is_dropped(node: ast.AST, frame: Frame) -> bool:
    return isinstance(frame.statement, ast.Expr) and frame.statement.value is node
