"""`x[i] = v` and `del x[i]`, which a JAX array forbids."""

import ast
import re

from jaxlint.domain.array_traits import Traits, is_read_only
from jaxlint.domain.events import ItemAssignment
from jaxlint.domain.join import join, loosen
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import CONTENT, DictValue, Instance, ListValue
from jaxlint.domain.trees import exact_items, item_at
from jaxlint.domain.values import (
    ARRAY_KINDS,
    Const,
    Data,
    Entries,
    Identity,
    Indexer,
    Seq,
    Slice,
    Value,
    as_int,
    as_text,
    is_array,
    is_none,
    kind_of,
    present,
    term,
)
from jaxlint.engine.subscripts import parts_of
from jaxlint.engine.traits import WORD, traits_of
from jaxlint.models import (
    asking,
    bags,
    captures,
    class_text,
    containers,
    data,
    fields,
    frozen_dicts,
    kept_keys,
    linen,
    nnx_state,
    opaque,
    optimizers,
    refs,
    timing,
    writes,
)
from jaxlint.models.effects import depth_in
from jaxlint.models.host_paths import is_for_eager_calls
from jaxlint.models.tracers import certain_tracer, concretise
from jaxlint.patterns import regex
from jaxlint.syntax import scopes, spellings

CONTAINER = regex(r"(?i)(\w+\.)*(list|dict|(mutable)?(sequence|mapping))\b")
ASKS_FOR_A_DICT = regex(r"isinstance\((\w+), .*(dict|Dict|Mapping)")
TABLE = regex(r"[Dd]ict\[[Tt]uple\b")
TABLE_ALIAS = regex(r"(?m)^(\w+)[: \w]*= *[\w.]*[Dd]ict\[[Tt]uple\b")
LISTED = regex(r"(^|_)(params|weights|biases|layers|states|caches|grads|list)$")
VAGUE = ("unknown", "tree")


def _is_immutable_array(
    m: Machine, owner: Data, index: Value, value: Value, node: ast.Subscript
) -> bool:
    if any(kind_of(part) == "text" for part in parts_of(index)):
        return False  # Whatever an annotation says, this is a dict.
    # An argument that may be a pytree is an array if it is indexed as only an array can be.
    # A plain number may index a list, so it counts only in the transformed function itself.
    is_direct = owner.tracer is not None and depth_in(m, owner.tracer.trace) == 1
    is_direct &= not _comes_from_jax(owner)
    # A carry, or a part of an argument, that is given anything but a number may well be a list.
    is_carry = owner.tracer is not None and owner.tracer.trace.kind in ("loop", "checkpoint")
    is_part = is_carry or owner.identity.parent is not None
    if is_direct and kind_of(value) != "scalar":
        is_direct = not is_part and not _is_named_as_a_list(m, node.value)
    is_direct &= not isinstance(value, (Seq, ListValue, DictValue))
    may_be_list = isinstance(value, (Seq, ListValue)) or (is_part and kind_of(value) in VAGUE)
    is_numeric = (
        type(index) is Seq
        or (type(index) is Slice and not may_be_list)
        or certain_tracer(index)
        or (as_int(index) is not None and is_direct)
    )
    if linen.is_linen_weight(owner):
        return True
    is_shown = owner.kind == "tree" and bool(is_numeric)
    is_shown |= _comes_from_jax(owner) and _is_for_an_array(index, node)
    if owner.kind not in ARRAY_KINDS and not is_shown:
        return False
    if is_for_eager_calls(m, m.frame) or _is_a_fallback(m) or _is_keyed_like_a_dict(m, node):
        return False
    if owner.kind == "tree" and (is_none(value) or _is_declared_a_container(m, node.value)):
        return False
    if owner.kind == "tree" and type(index) is Seq and _takes_a_table(m):
        return False
    is_whole = (type(index) is Const and index.value is ...) or exact_items(index) == ()
    return not refs.may_be_ref(m, owner, node.value, suggestive=is_whole)


def _comes_from_jax(value: Data) -> bool:
    """It is the result of a transform, or one of several that were unpacked from that."""
    identity = value.identity
    whole = identity.parent if type(identity.step) is int and identity.parent else identity
    return value.kind in VAGUE and type(whole.step) is Traits and whole.step.is_of_jax


def _is_for_an_array(index: Value, node: ast.Subscript) -> bool:
    """No list or dict takes a mask, or an index with several axes."""
    has_axes = type(index) is Seq and any(type(p) is Slice or is_array(p) for p in index.items)
    return has_axes or type(node.slice) is ast.Compare or kind_of(index) == "mask"


def _is_a_fallback(m: Machine) -> bool:
    """The handler of a `try` that has first tried the update that JAX's arrays take."""
    failed = (g.place.node for g in m.guards if g.place.frame is m.frame and not g.holds)
    return any(type(node) is ast.Try and ".at[" in ast.unparse(node.body[0]) for node in failed)


def _is_keyed_like_a_dict(m: Machine, node: ast.Subscript) -> bool:
    """Its index runs over something that a test has just shown to be a dict."""
    loops = (r.place.node for r in m.repeats if r.place.frame is m.frame)
    walked = {
        root.id
        for loop in loops
        if type(loop) is ast.For and scopes.dotted_name(node.slice) in scopes.bound_names(loop)
        if (root := scopes.root_name(getattr(loop.iter, "func", loop.iter)))
    }
    asked = (asking.wording(g.place) for g in m.guards if g.holds and walked)
    tests = map(ASKS_FOR_A_DICT.search, asked)
    return any(test and test[1] in walked for test in tests)


def _takes_a_table(m: Machine) -> bool:
    """Whether the function is given a dict whose keys are tuples, by an annotation or its alias."""
    given = m.frame.function.node.args.args if m.frame.function else ()
    written = " ".join(ast.unparse(p.annotation) for p in given if p.annotation)
    aliases = TABLE_ALIAS.findall(m.frame.scope.source.text) if written else ()
    return bool(TABLE.search(written)) or not set(aliases).isdisjoint(WORD.findall(written))


def _is_named_as_a_list(m: Machine, node: ast.expr) -> bool:
    name, function = getattr(node, "id", ""), m.frame.function
    if function is None or not LISTED.search(name):
        return False
    sums = (part for part in scopes.walk(function.node) if type(part) is ast.BinOp)
    return all(name not in map(scopes.dotted_name, (part.left, part.right)) for part in sums)


def _is_declared_a_container(m: Machine, node: ast.expr) -> bool:
    given = m.frame.function.node.args if m.frame.function else None
    return any(
        p.arg == getattr(node, "id", "")
        and p.annotation
        and CONTAINER.match(ast.unparse(p.annotation))
        for p in ((*given.args, *given.kwonlyargs) if given else ())
    )


def _is_presumed_array(m: Machine, owner: Data, index: Value, node: ast.Subscript) -> bool:
    """An argument of a library function that computes with JAX alone, indexed as an array."""
    function = m.frame.function
    if function is None or owner.kind != "unknown" or owner not in m.frame.arguments:
        return False
    if not m.run.is_library or m.closed or m.frame.depth != m.entry_depth + 1:
        return False
    if not _is_for_an_array(index, node) or not traits_of(function).computes_with_jax_alone:
        return False
    is_typed = any(
        p.arg == getattr(node.value, "id", "") and scopes.declared_type(p)
        for p in function.node.args.args
    )
    # What the file converts elsewhere begins as something else.
    name, text = getattr(node.value, "id", ""), spellings.usual_text(function.closure.source)
    if re.search(rf"{name}{spellings.IS_SET}jnp\.(as)?array\({name}", text):
        return False
    if traits_of(function).has((f"jnp.asarray({name})", f"jnp.array({name})")):
        return False
    return not is_typed and not m.guards and not refs.may_be_ref(m, owner, node.value)


def _is_made_a_dict(m: Machine, node: ast.expr) -> bool:
    """`self.cache`, of an object whose making was not seen, but whose class shows what it is."""
    owner = kept_keys.receiver_of(m.frame)
    holder, _, name = scopes.dotted_name(node).partition(".")
    return bool(owner and holder == "self" and class_text.makers(owner.cls).get(name) == {"dict"})


def store(
    m: Machine, owner: Value, index: Value, value: Value, node: ast.Subscript, operator: str = "="
) -> None:
    owner, index = present(owner), present(index)
    if m.steps_taken:
        optimizers.stored(m, value)
    if type(owner) is Data and owner.kind == "variable":
        nnx_state.changed(m, owner, node)
    if isinstance(owner, (DictValue, ListValue)):
        fields.check_container(m, owner, node.value, node)
    if type(owner) is DictValue:
        previous = owner.content.known.get(term(index))
        kept_keys.stored(m, previous, value, node)
        containers.store(m, owner, index, value, node, accumulates=writes.reads_itself(m, node))
    elif type(owner) is ListValue:
        _store_in_list(m, owner, index, value, node)
    elif type(owner) is Instance and owner.cls.find("__setitem__"):
        m.call_method(owner, "__setitem__", node, index, value)
    elif type(owner) is Instance and bags.is_attribute_dict(owner):
        bags.store_item(m, owner, index)
    elif type(owner) is Indexer and refs.is_surely_an_array(m, owner.array, node.value):
        m.emit(ItemAssignment(m.at(node), operator, through_at=True))
    elif type(owner) is Data and _is_immutable_array(m, owner, index, value, node):
        m.emit(ItemAssignment(m.at(node), operator))
    elif type(owner) is Data and _is_presumed_array(m, owner, index, node):
        m.emit(ItemAssignment(m.at(node), operator, is_presumed=True))
    elif type(owner) is Data and is_read_only(owner):
        m.emit(ItemAssignment(m.at(node), operator, through_numpy=True))
    elif type(owner) is Data and owner.kind == "numpy":
        operation = "storing into a NumPy array"
        failed = concretise(m, index, "numpy", operation, node, node.slice) or concretise(
            m,
            value,
            "numpy",
            operation,
            node,
            getattr(m.frame.statement, "value", None),
            gradients=True,
        )
        if not failed:
            writes.outer_write(m, owner, None, [], node, accumulates=writes.reads_itself(m, node))
            captures.rebind_array(m, owner, node)
    elif type(owner) is Data and owner.kind != "ref":
        frozen_dicts.check_store(m, owner, node)
        if type(index) is Slice:
            timing.read(m, [value])  # A buffer of the host needs its content.
        if holder := opaque.owner_of_namespace(m, node.value):
            bags.store_item(m, holder, index, value)
        if as_text(index) is not None or _is_made_a_dict(m, node.value):
            writes.outer_write(
                m, owner, None, [value], node, accumulates=writes.reads_itself(m, node)
            )
        if type(index) is Const:
            data.store_part(m, owner.identity, index.value, value)
        else:
            opaque.forget_parts(m, owner.identity)


def _store_in_list(
    m: Machine, owner: ListValue, index: Value, value: Value, node: ast.Subscript
) -> None:
    content, position = owner.content, as_int(index)
    if type(index) is Data:
        concretise(m, index, "index", "a list index", node, node.slice)
    if (
        content.exact
        and position is not None
        and -len(content.items) <= position < len(content.items)
    ):
        items = list(content.items)
        items[position] = value
        content = Seq(tuple(items))
    else:
        added = Data() if type(index) is Slice else value
        content = Seq((join(item_at(loosen(content), Identity()), added),), exact=False)
        stored = () if type(index) is Slice else (value,)
        content = containers.partly_known(
            content, stored * (position == 0), stored * (position == -1), stored
        )
    containers.change_list(m, owner, content, [value], node, grows=writes.reads_itself(m, node))


def delete(m: Machine, owner: Value, index: Value, node: ast.Subscript) -> None:
    owner = present(owner)
    if type(owner) is Data and owner.kind in ARRAY_KINDS:
        m.emit(ItemAssignment(m.at(node), "del"))
    elif type(owner) is DictValue and type(index) is Const:
        known = {key: item for key, item in owner.content.known.items() if key != index.value}
        m.store.write(owner, CONTENT, Entries(known, owner.content.rest))
    elif type(owner) is ListValue:
        m.store.write(owner, CONTENT, containers.reordered(owner.content))
    else:
        m.unseen_changes += 1
        opaque.forget(m, owner)
