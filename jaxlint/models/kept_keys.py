"""Spent keys that are handed on as if they were fresh."""

import ast
from collections.abc import Callable, Iterable
from functools import partial

from jaxlint.domain.context import Frame, Place
from jaxlint.domain.events import KeyKept
from jaxlint.domain.keys import Spend, are_seeded_apart
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import DictValue, Instance
from jaxlint.domain.trees import children, exact_items, nodes
from jaxlint.domain.values import Data, Identity, Value, present
from jaxlint.models import class_text
from jaxlint.models.reuse import key_name, taken_at
from jaxlint.models.spending import (
    is_convincing_alone,
    is_drawn_by_its_looks,
    is_likely_drawn,
)
from jaxlint.patterns import regex
from jaxlint.source import Node

OWN_KEY = regex(r"_?((p?rng|random)_)?key|_?p?rng")
NEXT_KEY = regex(r"(?i)^(?!.*sub).*(key|rng|seed|random)")
RECORDS = ("struct", "namedtuple")
Counts = Callable[[Spend], bool]


def spend_since(
    m: Machine,
    identity: Identity,
    since: int,
    counts: Counts = is_convincing_alone,
    *,
    on_every_path: bool = True,
) -> Spend | None:
    """The use of this key after `since`."""
    record: Spend | None = m.ledger.slots.get(identity)
    if record is None or record.born < since or record.reported or record.rehearsal:
        return None
    is_certain = not on_every_path or is_on_every_path(m, record)
    return record if is_certain and counts(record) else None


def is_on_every_path(m: Machine, spent: Spend) -> bool:
    return all(guard in m.guards for guard in spent.guards)


def _spent_among(
    m: Machine, parts: list[Value], states: list[Value], since: int, counts: Counts
) -> list[Spend]:
    identities = [part.identity for part in parts if type(part) is Data]
    identities += [identity for part in states for identity in _unchanged_fields(m, part)]
    return [
        record for identity in identities if (record := spend_since(m, identity, since, counts))
    ]


def _has_fresh_key(m: Machine, parts: list[Value], since: int) -> bool:
    """Beside a fresh key, a spent one is a record of what was drawn."""
    keys = [part for part in parts if type(part) is Data and part.kind == "key"]
    return any(
        key.identity not in m.ledger.slots and (key.notes.derivation or key.identity.born > since)
        for key in keys
    )


def _unchanged_fields(m: Machine, value: Value) -> list[Identity]:
    """The attributes read from a partly known object and not replaced since."""
    if not isinstance(value, (Data, Instance)) or not value.identity.children:
        return []
    replaced = value.slots if isinstance(value, Instance) else ()
    return [
        child
        for step, child in value.identity.children.items()
        if type(step) is str and step not in replaced and (child, "value") not in m.ledger.slots
    ]


def receiver_of(frame: Frame) -> Instance | None:
    first = frame.arguments[0] if frame.arguments else None
    is_method = frame.function is not None and frame.function.class_scope is not None
    return first if is_method and type(first) is Instance else None


def returned(m: Machine, value: Value, node: Node) -> None:
    frame = m.frame
    if not m.spends or m.spends[-1].born < frame.born or frame.function is None:
        return
    # The forward rule of a `custom_vjp` returns its key to draw the same numbers again.
    is_forward = frame.function.node in m.run.residual_savers or "fwd" in frame.name.split("_")
    if is_forward or value is receiver_of(frame):
        return
    loop = m.repeats[-1] if m.repeats else None
    if loop and loop.name.endswith(".scan") and frame.caller == loop.place:
        value = (exact_items(value) or [value])[0]  # What is stacked is a record, and no next key.
    # The next key stands in the result, or in a state inside it; a deeper one is something else's.
    states = [value, *_fields(value, frame)]
    holders = [value] if type(value) is DictValue else states
    parts = [value, *(inner for holder in holders for inner in _fields(holder, frame))]
    if _has_fresh_key(m, nodes(parts), frame.born):
        return
    for record in _spent_among(m, parts, states, frame.born, partial(_is_used_up, m)):
        if _is_no_next_key(m, record, states):
            continue
        seed = record.key.notes.seed
        # A key that was only drawn from may be returned as a record: a script shows if it is.
        is_fault = record.how == "split" or not m.is_seen_in_script()
        is_fault &= (seed is None or seed.born < frame.born) and record.kept is None
        is_fault &= not _moves_on_by_folding(record, frame.born)
        if is_fault:
            m.emit(KeyKept(m.at(node), key_name(record, frame), record.place, "returned"))
        m.note(
            record.key.identity, record._replace(kept=record.kept or m.at(node), reported=is_fault)
        )


def _is_used_up(m: Machine, spent: Spend) -> bool:
    """Names suffice, but not for a model, which may not draw. A loop's carry is judged later."""
    is_of_a_model = spent.by == "apply" or "init" in spent.by
    return is_convincing_alone(spent) or (
        not m.repeats and not is_of_a_model and spent.draws and is_drawn_by_its_looks(spent)
    )


def _moves_on_by_folding(spent: Spend, since: int) -> bool:
    """After `key = fold_in(key, i)` and a draw, the next pass only folds the spent key."""
    made = spent.key.notes.derivation
    return (
        spent.how != "split" and made is not None and made.how == "fold" and is_made(spent, since)
    )


def is_made(spent: Spend, since: int) -> bool:
    made = spent.key.notes.derivation
    return made is not None and made.place.frame.born >= since


def _fields(value: Value, frame: Frame) -> Iterable[Value]:
    """A dataclass or a custom pytree that the function has made holds a state."""
    is_state = type(value) is Instance and (value.cls.family == "dataclass" or _flattens(value))
    if type(value) is Instance and is_state and value.born > frame.born:
        return value.slots.values()
    return children(value)


def _flattens(value: Instance) -> bool:
    return value.cls.family == "plain" and value.cls.find("tree_flatten") is not None


def _is_no_next_key(m: Machine, spent: Spend, results: list[Value]) -> bool:
    frame, owner = m.frame, receiver_of(m.frame)
    if owner and spent.key.identity in held_keys(m, owner):
        # A record hands it to its successor. Any other object goes on holding it, as in JAX205.
        copies = (v for v in results if type(v) is Instance and v is not owner)
        is_record = owner.cls.family in (*RECORDS, "equinox") or _flattens(owner)
        return not is_record or not any(v.cls is owner.cls for v in copies)
    # A state that this function made has a key of its own, which a callee read from it.
    # Or it keeps a key for one draw beside the next, in a field that is not named as that is.
    is_new = spent.key.identity.born > frame.born or is_made(spent, frame.born)
    field = spent.key.identity.step
    is_scratch = type(field) is str and not NEXT_KEY.search(field)
    return is_new and (is_scratch or taken_at(spent).frame.born > frame.born)


def held_keys(m: Machine, owner: Instance) -> dict[Identity, str]:
    slots = ((name, present(value)) for name, value in owner.slots.items())
    held = {value.identity: str(name) for name, value in slots if type(value) is Data}
    return held | {identity: str(identity.step) for identity in _unchanged_fields(m, owner)}


def carried(m: Machine, carry: Value, since: int, loop: Place) -> None:
    """The body of a JAX loop has returned `carry` for its next pass."""
    parts = nodes([carry])
    if _has_fresh_key(m, parts, since):
        return
    # There is no reason to carry a key but to move it on, so any callee's use of it counts.
    for record in _spent_among(m, parts, parts, since, is_likely_drawn):
        if _moves_on_by_folding(record, since):
            continue
        place = record.kept or loop
        m.emit(KeyKept(place, key_name(record, place.frame), record.place, "carried"))
        m.note(record.key.identity, record._replace(reported=True))


def stored(m: Machine, previous: Value | None, value: Value, node: Node) -> None:
    """An attribute or item that held the key `previous` is given `value`."""
    if not m.spends or type(value) is not Data or type(previous) is not Data:
        return
    derivation, record = value.notes.derivation, spend_since(m, value.identity, 0)
    if record and are_seeded_apart(record.key.notes.seed, value.notes.seed):
        return  # An equal key was made elsewhere, from the same seed.
    if record and previous.identity in (value.identity, derivation and derivation.parent):
        m.emit(KeyKept(m.at(node), key_name(record, m.frame), record.place, "stored"))
        m.note(value.identity, record._replace(reported=True))


def _is_moved_on(owner: Instance, name: str) -> bool:
    """Whether a method stores a half of this key's split in its place."""
    storing = class_text.reassigned(owner.cls).get(name, ())
    return any(
        f"split(self.{name}" in ast.unparse(method).replace("(key=", "(") for method in storing
    )


def initialised(m: Machine, owner: Instance, name: str, value: Value, node: Node) -> None:
    """A constructor stores a state, or a key that other methods split. It must be fresh."""
    held: list[tuple[object, Value]] = []
    if type(value) is Instance and value.born > m.frame.born and value.cls.name.endswith("State"):
        held += value.slots.items()
    elif type(value) is Data and OWN_KEY.fullmatch(name) and _is_moved_on(owner, name):
        held.append((name, value))
    for field, key in held:
        record = spend_since(m, key.identity, m.frame.born) if type(key) is Data else None
        if record and record.how == "split" and OWN_KEY.fullmatch(str(field)):
            m.emit(KeyKept(m.at(node), key_name(record, m.frame), record.place, "stored"))
            m.note(record.key.identity, record._replace(reported=True))
