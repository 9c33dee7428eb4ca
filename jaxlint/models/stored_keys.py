"""A method that spends its object's key and leaves it there for the next call."""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from jaxlint.domain.context import Frame
from jaxlint.domain.events import KeyKept, KeyReused
from jaxlint.domain.keys import Spend
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Class, FunctionNode, Instance
from jaxlint.domain.values import Identity
from jaxlint.models import asking, class_text, seeds
from jaxlint.models.kept_keys import (
    RECORDS,
    held_keys,
    is_made,
    is_on_every_path,
    receiver_of,
    spend_since,
)
from jaxlint.models.reuse import key_name, taken_at, unused_subkey
from jaxlint.models.spending import (
    is_a_counter,
    is_drawn_by_its_looks,
)
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.syntax import scopes

CALLED_AGAIN = regex(
    r"__call__|__next__|(\w*_)?(forward|step|sample|draw|next|act|action|ask|update|noise"
    r"|batch|augment|perturb|mutate|shuffle|execute|decode)(_\w*)?"
)
RECENT = 64  # Older uses are not looked at on each `return`, so that a long method stays cheap.
WHOLE_RUN = regex(r"_*(train|fit|main|\w+_loop|(run|start)_(training|experiment))")
RESTARTS = regex(r"_*((set_|re)?seed|reset|(un)?bundle|load|restore|iter|set_?state)(_\w*)?")
OFFERED_KEY = regex(r"p?rng(_?key)?|(rand(om)?_?)?key")
SEEDING = regex(r"\b(key|PRNGKey)\((\d+|[\w.]*seed)\)")


def left_method(m: Machine) -> None:
    """A method that is called again and again must replace the stored key that it spends."""
    frame, owner = m.frame, receiver_of(m.frame)
    if owner is None or m.spends[-1].born < frame.born or seeds.is_meant_to_repeat(frame):
        return
    # A plain record is made afresh with each key.
    if m.is_seen_in_script() or owner.cls.family in RECORDS:
        return
    for identity, name in (_split_for_good(m, owner) | held_keys(m, owner)).items():
        record = spend_since(m, identity, frame.born, is_drawn_by_its_looks, on_every_path=False)
        if record is None:
            continue
        if record.how == "presumed" and not (_is_fixed(owner, name) and _draws_alike(record)):
            continue
        if is_made(record, frame.born) or _is_stored_since(record, frame):
            _check_next_key(m, record)
            continue
        place = taken_at(record)
        if type(place.node) is ast.Attribute and place.node.attr in owner.slots.keys() - {name}:
            continue  # Two attributes were seeded alike, and the other one was spent.
        if not _is_drawn_once(record) and _is_left_behind(m, owner, name, record):
            m.emit(KeyReused(place, "stored", key_name(record, place.frame), place))
            m.note(identity, record._replace(reported=True))


def _spent_in_this_call(m: Machine) -> Iterator[Spend]:
    """The latest first."""
    return takewhile(lambda spent: spent.born > m.frame.born, reversed(m.spends[-RECENT:]))


def check_passed_over(m: Machine) -> None:
    """A function never reads the key that it is given, and spends one from a state instead."""
    frame, function = m.frame, m.frame.function
    if function is None or m.spends[-1].born < frame.born:
        return
    for spent in _spent_in_this_call(m):
        node = spent.place.node
        is_held = type(node) is ast.Attribute and spent.key.identity.born < frame.born
        if not (is_held and spent.place.frame is frame and _ignores_its_key(function.node)):
            continue
        if not (record := spend_since(m, spent.key.identity, frame.born)):
            continue
        # To move it on, the function would name it again.
        if len(re.findall(rf"\b{scopes.last_name(node)}\b", _body_text(function.node))) == 1:
            m.emit(KeyReused(spent.place, "stored", spent.place.text, spent.place))
            m.note(spent.key.identity, record._replace(reported=True))


@per_node
def _ignores_its_key(function: FunctionNode) -> bool:
    given = (parameter.arg for parameter in (*function.args.args, *function.args.kwonlyargs))
    keys = [name for name in given if OFFERED_KEY.fullmatch(name)]
    return bool(keys) and not any(scopes.reads(function, name) for name in keys)


def _is_stored_since(spent: Spend, frame: Frame) -> bool:
    """Whether it is one of several keys that the method has put there, each on its own path."""
    return spent.key.identity.parent is None and spent.key.identity.born > frame.born


def _split_for_good(m: Machine, owner: Instance) -> dict[Identity, str]:
    """A later call that is not seen is no excuse for a split whose next key is dropped."""
    if m.frame.function is None:
        return {}
    first: dict[str, Spend] = {}
    for spent in _spent_in_this_call(m):
        holder, _, name = scopes.dotted_name(spent.place.node).rpartition(".")
        if holder == "self" and spent.place.frame is m.frame:
            first[name] = spent
    return {
        spent.key.identity: name
        for name, spent in first.items()
        if name in _declared(owner.cls)  # Any other may be a property.
        and _drops_the_next_key(spent)
        and not _is_replaced_elsewhere(owner, name, _seeds_or_draws)
        and name not in scopes.stored_attributes([m.frame.function.node])
    }


@class_text.per_class
def _declared(cls: Class) -> set[str]:
    """The attributes that its methods assign, or that its body annotates."""
    bodies = (s for base in cls.lineage if base.node for s in base.node.body)
    fields = (scopes.dotted_name(s.target) for s in bodies if type(s) is ast.AnnAssign)
    return class_text.stored(cls).union(fields)


def _is_fixed(owner: Instance, name: str) -> bool:
    """Whether nothing but the constructor can have set the attribute."""
    return _is_its_own(owner, name) and name not in class_text.reassigned(owner.cls)


def _is_its_own(owner: Instance, name: str) -> bool:
    """A base that is not seen may move its own keys on, but hardly one that the class sets."""
    return not owner.cls.has_unknown_base or name in _declared(owner.cls)


def _draws_alike(presumed: Spend) -> bool:
    """Whether an unresolved callee is no `apply`, and gets no counter or state to fold in."""
    if presumed.statement is None or presumed.by in ("apply", "apply_fn"):
        return False
    calls = scopes.calls_in(presumed.statement)
    given = (a for call in calls for a in scopes.arguments(call))
    names = set(map(scopes.dotted_name, given)) - {""}
    is_threaded = not names.isdisjoint(map(scopes.dotted_name, scopes.targets(presumed.statement)))
    return not is_threaded and not any(map(is_a_counter, names))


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
    is_lazy = any(
        f"if {name} is None" in spent.place.source.text
        or any(f"{name} is None" in asking.wording(guard.place) for guard in spent.guards)
        for name in stored
    )
    return is_lazy or any(seeds.is_cached(place.frame) for place in spent.place.outwards())


def _is_left_behind(m: Machine, owner: Instance, name: str, spent: Spend) -> bool:
    if _drops_the_next_key(spent) and not WHOLE_RUN.fullmatch(m.frame.name):
        # Another method that splits the key and stores a half gets the very same children.
        return _is_its_own(owner, name) and not _is_replaced_elsewhere(owner, name, _seeds_or_draws)
    is_certain = is_on_every_path(m, spent) and not WHOLE_RUN.fullmatch(m.frame.name)
    if is_certain and _is_split_elsewhere(owner, name):
        return True
    is_repeated = bool(CALLED_AGAIN.fullmatch(m.frame.name)) and is_on_every_path(m, spent)
    # A loader mostly shuffles under a switch, and is iterated once in each epoch.
    is_repeated |= m.frame.name == "__iter__" and spent.by in ("permutation", "shuffle")
    if not is_repeated or not _is_its_own(owner, name) or _calls_its_base(m.frame, owner):
        return False
    return not _is_replaced_elsewhere(owner, name, _only_seeds)


def _calls_its_base(frame: Frame, owner: Instance) -> bool:
    """A method that is not seen may move the key on."""
    if frame.function is None or not owner.cls.has_unknown_base:
        return False
    calls = scopes.calls_in(frame.function.node)
    called = [scopes.dotted_name(call.func).rpartition(".") for call in calls]
    own = {*owner.cls.member_names, *class_text.stored(owner.cls)}
    return any(name == "super" or (of == "self" and name not in own) for of, _, name in called)


def _is_split_elsewhere(owner: Instance, name: str) -> bool:
    """The class keeps this key to split subkeys off it, and so not to draw from it."""
    is_split = not all(map(_only_seeds, _stores(owner, name)))
    return is_split and not _is_replaced_elsewhere(owner, name, _seeds_or_draws)


def _drops_the_next_key(spent: Spend) -> bool:
    """`key, subkey = split(self.key)` with `key` never read was meant to move the key on."""
    function = spent.place.frame.function
    if spent.how != "split" or function is None:
        return False
    splits = [s for s in scopes.own_statements(function.node) if type(s) is ast.Assign]
    bound = [scopes.bound_names(s) for s in splits if scopes.encloses(s, spent.place.node)]
    # Of more parts, only the first is meant as the next key.
    parts = bound[0][: 2 if len(bound[0]) == 2 else 1] if bound and len(bound[0]) > 1 else ()
    names = (name for name in parts if name.startswith("_") or seeds.is_key_name(name))
    return "_" in parts or any(_is_only_moved_on(function.node, name, splits) for name in names)


def _is_only_moved_on(function: FunctionNode, name: str, assignments: list[ast.Assign]) -> bool:
    """Whether nothing reads the variable but statements such as `key, other = split(key)`."""
    steps = (s for s in assignments if name in scopes.bound_names(s) and len(scopes.targets(s)) > 1)
    moved = {read for step in steps for read in scopes.reads(step, name)}
    return moved.issuperset(scopes.reads(function, name))


def _is_replaced_elsewhere(
    owner: Instance, name: str, is_no_help: Callable[[ast.stmt], bool]
) -> bool:
    if re.search(rf"\b{name}\b", class_text.copying_calls(owner.cls)):
        return True
    stores = list(_stores(owner, name))
    # A class that moves its key on in place does not rely on its successors for that.
    is_rebuilt = all(map(_only_seeds, stores)) and class_text.makes_its_successor(owner.cls)
    return is_rebuilt or not all(map(is_no_help, stores))


def _stores(owner: Instance, name: str) -> Iterator[ast.stmt]:
    for method in class_text.reassigned(owner.cls).get(name, ()):
        if isinstance(method, ast.stmt) and not _helps_to_construct(owner, method.name):
            body = scopes.statements(method.body, nested=True)
            for statement in body:
                is_store = any(getattr(t, "attr", None) == name for t in scopes.targets(statement))
                if is_store and not (RESTARTS.fullmatch(method.name) and _is_new(statement, body)):
                    yield statement


def _helps_to_construct(owner: Instance, name: str) -> bool:
    return bool(seeds.BUILDS.search(name)) and name in class_text.called_by_constructors(owner.cls)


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
        case ast.Assign([ast.Tuple(results)], ast.Call(callee) as call):
            given = scopes.arguments(call)
            names = [scopes.dotted_name(result) for result in results]
            threaded = [name for name in map(scopes.dotted_name, given) if name and name in names]
            is_split = scopes.dotted_name(callee).endswith("split")
            is_key = any(seeds.is_key_name(name.rpartition(".")[2]) for name in threaded)
            return bool(threaded) and "_" not in names if is_split else is_key
        case ast.Assign(_, ast.Subscript(ast.Name(keys), ast.Constant(0))):
            return keys.endswith(("keys", "rngs"))  # The others are handed out.
    return _only_seeds(store)


@per_node
def _body_text(function: FunctionNode) -> str:
    return "\n".join(map(ast.unparse, function.body if type(function.body) is list else []))
