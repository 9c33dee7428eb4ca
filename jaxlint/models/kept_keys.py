"""Spent keys that are handed on as if they were fresh."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from jaxlint.domain.context import Frame, Place
from jaxlint.domain.events import KeyKept, KeyReused
from jaxlint.domain.keys import Spend, are_seeded_apart
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import DictValue, FunctionNode, Instance
from jaxlint.domain.trees import children, exact_items, nodes
from jaxlint.domain.values import Data, Identity, Value
from jaxlint.models import seeds
from jaxlint.models.reuse import key_name, taken_at, unused_subkey
from jaxlint.models.spending import (
    COUNTER,
    is_convincing_alone,
    is_drawn_by_its_looks,
    is_likely_drawn,
)
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes

CALLED_AGAIN = regex(
    r"__call__|__next__|(\w*_)?(forward|step|sample|draw|next|act|action|ask|update|noise"
    r"|batch|augment|perturb|mutate|shuffle|execute|decode)(_\w*)?"
)
WHOLE_RUN = regex(r"_*(train|fit|main|\w+_loop|(run|start)_(training|experiment))")
NEXT_KEY = regex(r"(?i)^(?!.*sub).*(key|rng|seed|random)")
RESTARTS = regex(r"_*((set_|re)?seed|reset|(un)?bundle|load|restore|iter|setstate)(_\w*)?")
SEEDING = regex(r"\b(key|PRNGKey)\((\d+|([\w.]+\.)?seed)\)")
RECORDS = ("struct", "namedtuple")
Counts = Callable[[Spend], bool]


def _spent(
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
    is_certain = not on_every_path or _is_on_every_path(m, record)
    return record if is_certain and counts(record) else None


def _is_on_every_path(m: Machine, spent: Spend) -> bool:
    return all(guard in m.guards for guard in spent.guards)


def _spent_among(
    m: Machine, parts: list[Value], states: list[Value], since: int, counts: Counts
) -> list[Spend]:
    identities = [part.identity for part in parts if type(part) is Data]
    identities += [identity for part in states for identity in _unchanged_fields(m, part)]
    return [record for identity in identities if (record := _spent(m, identity, since, counts))]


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


def _receiver(frame: Frame) -> Instance | None:
    first = frame.arguments[0] if frame.arguments else None
    is_method = frame.function is not None and frame.function.class_scope is not None
    return first if is_method and type(first) is Instance else None


def returned(m: Machine, value: Value, node: Node) -> None:
    frame = m.frame
    if not m.spends or m.spends[-1].born < frame.born or frame.function is None:
        return
    # The forward rule of a `custom_vjp` returns its key to draw the same numbers again.
    is_forward = frame.function.node in m.run.residual_savers or "fwd" in frame.name.split("_")
    if is_forward or value is _receiver(frame):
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
        spent.how != "split" and made is not None and made.how == "fold" and _is_made(spent, since)
    )


def _is_made(spent: Spend, since: int) -> bool:
    made = spent.key.notes.derivation
    return made is not None and made.place.frame.born >= since


def _fields(value: Value, frame: Frame) -> Iterable[Value]:
    """A dataclass that the function has made holds a state, whether or not it is a pytree."""
    is_state = type(value) is Instance and value.cls.family == "dataclass"
    if type(value) is Instance and is_state and value.born > frame.born:
        return value.slots.values()
    return children(value)


def _is_no_next_key(m: Machine, spent: Spend, results: list[Value]) -> bool:
    frame, owner = m.frame, _receiver(m.frame)
    if owner and spent.key.identity in _held_keys(m, owner):
        # A record hands it to its successor. Any other object goes on holding it, as in JAX205.
        copies = (v for v in results if type(v) is Instance and v is not owner)
        return owner.cls.family not in RECORDS or not any(v.cls is owner.cls for v in copies)
    # A state that this function made has a key of its own, which a callee read from it.
    # Or it keeps a key for one draw beside the next, in a field that is not named as that is.
    is_new = spent.key.identity.born > frame.born or _is_made(spent, frame.born)
    field = spent.key.identity.step
    is_scratch = type(field) is str and not NEXT_KEY.search(field)
    return is_new and (is_scratch or taken_at(spent).frame.born > frame.born)


def _held_keys(m: Machine, owner: Instance) -> dict[Identity, str]:
    held = {v.identity: str(k) for k, v in owner.slots.items() if type(v) is Data}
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
    derivation, record = value.notes.derivation, _spent(m, value.identity, 0)
    if record and are_seeded_apart(record.key.notes.seed, value.notes.seed):
        return  # An equal key was made elsewhere, from the same seed.
    if record and previous.identity in (value.identity, derivation and derivation.parent):
        m.emit(KeyKept(m.at(node), key_name(record, m.frame), record.place, "stored"))
        m.note(value.identity, record._replace(reported=True))


def left_method(m: Machine) -> None:
    """A method that is called again and again must replace the stored key that it spends."""
    frame, owner = m.frame, _receiver(m.frame)
    if owner is None or m.spends[-1].born < frame.born or seeds.is_meant_to_repeat(frame):
        return
    # A plain record is made afresh with each key.
    if m.is_seen_in_script() or owner.cls.family in RECORDS:
        return
    for identity, name in _held_keys(m, owner).items():
        record = _spent(m, identity, frame.born, is_drawn_by_its_looks, on_every_path=False)
        if record is None:
            continue
        if record.how == "presumed" and not (_is_fixed(owner, name) and _draws_alike(record)):
            continue
        if _is_made(record, frame.born):
            _check_next_key(m, record)
            continue
        place = taken_at(record)
        if type(place.node) is ast.Attribute and place.node.attr in owner.slots.keys() - {name}:
            continue  # Two attributes were seeded alike, and the other one was spent.
        if not _is_drawn_once(record) and _is_left_behind(m, owner, name, record):
            m.emit(KeyReused(place, "stored", key_name(record, place.frame), place))
            m.note(identity, record._replace(reported=True))


def _is_fixed(owner: Instance, name: str) -> bool:
    """Whether nothing but the constructor can have set the attribute."""
    stored = scopes.stored_attributes(owner.cls.methods(constructors=False))
    return _is_its_own(owner, name) and name not in stored


def _is_its_own(owner: Instance, name: str) -> bool:
    """A base that is not seen may move its own keys on, but hardly one that the class sets."""
    cls = owner.cls
    return not cls.has_unknown_base or name in scopes.stored_attributes(cls.methods())


def _draws_alike(presumed: Spend) -> bool:
    """Whether an unresolved callee is named as a draw, and gets no counter or state to fold in."""
    if presumed.statement is None or presumed.by in ("apply", "apply_fn"):
        return False
    calls = (part for part in scopes.walk(presumed.statement) if type(part) is ast.Call)
    given = (a for call in calls for a in scopes.arguments(call))
    names = set(map(scopes.dotted_name, given)) - {""}
    is_threaded = not names.isdisjoint(map(scopes.dotted_name, scopes.targets(presumed.statement)))
    return not is_threaded and not any(map(COUNTER.fullmatch, names))


def _check_next_key(m: Machine, spent: Spend) -> None:
    """`self.key, subkey = split(self.key)`, and then a draw from the wrong half."""
    if unused_subkey(m, spent, spent, m.frame):
        place = taken_at(spent)
        m.emit(KeyKept(place, key_name(spent, place.frame), spent.place, "stored"))
        m.note(spent.key.identity, spent._replace(reported=True))


def _is_drawn_once(spent: Spend) -> bool:
    """What is drawn goes into a cache, or into an attribute that is tested for `None` first."""
    stores = scopes.targets(spent.statement) if spent.statement else ()
    stored = [scopes.dotted_name(target) for target in stores if type(target) is ast.Attribute]
    is_lazy = any(f"if {name} is None" in spent.place.source.text for name in stored)
    return is_lazy or any(seeds.is_cached(place.frame) for place in spent.place.outwards())


def _is_left_behind(m: Machine, owner: Instance, name: str, spent: Spend) -> bool:
    if _drops_the_next_key(spent) and not WHOLE_RUN.fullmatch(m.frame.name):
        # Another method that splits the key and stores a half gets the very same children.
        return _is_its_own(owner, name) and not _is_replaced_elsewhere(owner, name, _seeds_or_draws)
    is_certain = _is_on_every_path(m, spent) and not WHOLE_RUN.fullmatch(m.frame.name)
    if is_certain and _is_split_elsewhere(owner, name):
        return True
    is_repeated = CALLED_AGAIN.fullmatch(m.frame.name) and _is_on_every_path(m, spent)
    if not is_repeated or not _is_its_own(owner, name) or _calls_its_base(m.frame, owner):
        return False
    return not _is_replaced_elsewhere(owner, name, _only_seeds)


def _calls_its_base(frame: Frame, owner: Instance) -> bool:
    """A method that is not seen may move the key on."""
    if frame.function is None or not owner.cls.has_unknown_base:
        return False
    calls = (part for part in scopes.walk(frame.function.node) if type(part) is ast.Call)
    called = [scopes.dotted_name(call.func).rpartition(".") for call in calls]
    own = {*owner.cls.member_names, *scopes.stored_attributes(owner.cls.methods())}
    return any(name == "super" or (of == "self" and name not in own) for of, _, name in called)


def _is_split_elsewhere(owner: Instance, name: str) -> bool:
    """The class keeps this key to split subkeys off it, and so not to draw from it."""
    stores = _stores(owner.cls.methods(constructors=False), name)
    is_split = not all(map(_only_seeds, stores))
    return is_split and not _is_replaced_elsewhere(owner, name, _seeds_or_draws)


def _drops_the_next_key(spent: Spend) -> bool:
    """`key, subkey = split(self.key)` with `key` never read was meant to move the key on."""
    function = spent.place.frame.function
    if spent.how != "split" or function is None:
        return False
    splits = [s for s in scopes.own_statements(function.node) if type(s) is ast.Assign]
    bound = [scopes.bound_names(s) for s in splits if scopes.encloses(s, spent.place.node)]
    halves = bound[0] if bound and len(bound[0]) == 2 else ()
    names = (name for name in halves if name.startswith("_") or seeds.KEY_NAME.fullmatch(name))
    return "_" in halves or any(not scopes.reads(function.node, name) for name in names)


def _is_replaced_elsewhere(
    owner: Instance, name: str, is_no_help: Callable[[ast.stmt], bool]
) -> bool:
    methods = owner.cls.methods(constructors=False)
    calls = [
        node for method in methods for node in scopes.walk(method) if isinstance(node, ast.Call)
    ]
    copies = [c for c in calls if scopes.dotted_name(c.func).endswith(("replace", "tree_at"))]
    is_rebuilt = any(re.search(rf"\b{name}\b", ast.unparse(call)) for call in copies)
    # An immutable holder returns its successor.
    makers = (owner.cls.name, "type(self)", "self.__class__")
    is_rebuilt |= any(ast.unparse(c.func) in makers for c in calls if c.args or c.keywords)
    return is_rebuilt or not all(map(is_no_help, _stores(methods, name)))


def _stores(methods: list[FunctionNode], name: str) -> Iterator[ast.stmt]:
    for method in methods:
        if isinstance(method, ast.stmt) and name in scopes.stored_attributes([method]):
            body = scopes.statements(method.body, nested=True)
            for statement in body:
                is_store = any(getattr(t, "attr", None) == name for t in scopes.targets(statement))
                if is_store and not (RESTARTS.fullmatch(method.name) and _is_new(statement, body)):
                    yield statement


def _is_new(store: ast.stmt, body: list[ast.stmt]) -> bool:
    """Whether it stores a key that the method was given or has seeded, not one that it moved on."""
    value = getattr(store, "value", None)
    if type(value) is ast.Call:
        return scopes.dotted_name(value.func).endswith((".key", "PRNGKey"))
    root = value and scopes.root_name(value)
    return bool(root and not any(root.id in scopes.bound_names(other) for other in body))


def _only_seeds(store: ast.stmt) -> bool:
    """`self.key = jax.random.key(config.seed)`, which does not move it on."""
    return bool(SEEDING.search(ast.unparse(store)))


def _seeds_or_draws(store: ast.stmt) -> bool:
    """Also `self.key, subkey = split(self.key)`, which moves it on for that use alone.

    So does any other call that takes the key and gives the next.
    """
    match store:
        case ast.Assign([ast.Tuple(results)], ast.Call(callee, given)):
            names = [scopes.dotted_name(result) for result in results]
            threaded = [name for name in map(scopes.dotted_name, given) if name and name in names]
            is_split = scopes.dotted_name(callee).endswith("split")
            is_key = any(seeds.KEY_NAME.fullmatch(name.rpartition(".")[2]) for name in threaded)
            return bool(threaded) and "_" not in names if is_split else is_key
    return _only_seeds(store)
