"""What `jax.random` cannot take for a key or a seed, and a split that does not fit its names."""

import ast

from jaxlint.domain.array_traits import ARITHMETIC, Traits, own_traits
from jaxlint.domain.events import InvalidKey, MiscountedSplit
from jaxlint.domain.key_arrays import count_of
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import exact_items
from jaxlint.domain.values import Const, Data, Foreign, Value, is_none, is_number
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax.scopes import argument, dotted_name

DERIVED = ("derived", None)  # The step from a key to the array of all its children.
FLOAT_CLOCK = regex(r"time\.(time|perf_counter|monotonic)\(\)( *[*%] *\d+)*")


def check_argument(m: Machine, call: Call) -> None:
    """The call of a function that takes one key first."""
    key = call.get(0, "key")
    if key is not None and (what := _describe(m, key)):
        place = m.at(call.node_of(key))
        # A test on the way may have told a seed, or a batch of keys, from one key.
        if place.node is not call.node and not _may_have_been_tested(m, key, place.node):
            m.emit(InvalidKey(place, call.name, what))


def check_seed(m: Machine, call: Call, seed: Value) -> None:
    place = m.at(call.node_of(seed))
    is_float = type(seed) is Const and type(seed.value) is float
    if is_float and (place.node is call.node or _may_have_been_tested(m, seed, place.node)):
        return
    if is_float or FLOAT_CLOCK.fullmatch(place.text) or _is_a_time(m, seed):
        written = dotted_name(getattr(call.node, "func", call.node)) if call.written else ""
        m.emit(InvalidKey(place, written or call.name, "a float"))


def _is_a_time(m: Machine, seed: Value) -> bool:
    """A clock's reading in seconds, or a multiple of one."""
    if m.stopwatch is None or type(seed) is not Data or seed.kind != "scalar":
        return False
    identity = seed.identity
    while identity.parent and identity.operation in ARITHMETIC:
        identity = identity.parent
    reading = m.stopwatch.readings.get(identity)
    if reading is None or any(guard.born > reading.born for guard in m.guards):
        return False  # A test may have asked for its type.
    return bool(FLOAT_CLOCK.fullmatch(reading.place.text))


def _describe(m: Machine, key: Value) -> str:
    if type(key) is Data:
        if key.kind != "key":
            return ""
        if count := count_of(key.identity):
            return f"an array of {count} key{'s' * (count != 1)}"
        return "an array of keys" if _is_a_new_batch(m, key) else ""
    if type(key) is Foreign and key.maker == "rngs":
        return "a set of streams"
    if is_none(key):
        return "None" if m.closed else ""  # Otherwise a default, which callers replace.
    if is_number(key):
        return "a number"
    items = exact_items(key)
    return "a sequence of numbers" if items and all(map(is_number, items)) else ""


def _is_a_new_batch(m: Machine, keys: Data) -> bool:
    """Of unknown length. One from a caller may have been mapped by a transform that is not read."""
    if keys.identity.step == DERIVED and (split := keys.notes.derivation):
        return split.place.frame is m.frame
    return keys.identity.born > m.frame.born and own_traits(keys) == Traits(has_axes=True)


def _may_have_been_tested(m: Machine, key: Value, node: Node) -> bool:
    if type(key) is Data:
        split = key.notes.derivation
        is_own = split is not None and split.place.frame is m.frame
        return not is_own and bool(m.guards)
    return not _is_literal(node) and (bool(m.guards) or not m.closed)


def _is_literal(node: Node) -> bool:
    return isinstance(node, (ast.Constant, ast.Tuple, ast.List))


def is_single(key: Data) -> bool:
    """Whether it is certainly no batch: it comes straight from a seed, `fold_in` or `split`."""
    identity, made = key.identity, key.notes.derivation
    if identity.operation in ("seed", "fold"):
        return True
    if made is None or identity.parent is None or identity.parent.parent is not made.parent:
        return False  # It is no item of the split itself, but perhaps of a reshaped copy.
    # A count that is not written out may be a shape.
    split = made.place.node
    return type(identity.step) is int and (_states_its_count(split) or _counts_by_length(split))


def _counts_by_length(split: Node) -> bool:
    match argument(split, 1, "num") if type(split) is ast.Call else None:
        case ast.Call(ast.Name("len")):
            return True
    return False


def check_unpacking(m: Machine, keys: Data, names: int, node: Node) -> None:
    count, split = count_of(keys.identity), keys.notes.derivation
    # Elsewhere, the count may come from a default that callers replace.
    if count is not None and split and (m.closed or _states_its_count(split.place.node)):
        m.emit(MiscountedSplit(m.at(node), count, names, split.place))


def _states_its_count(split: Node) -> bool:
    if not isinstance(split, ast.Call):
        return False
    counts = [*split.args[1:], *(k.value for k in split.keywords if k.arg != "key")]
    return all(isinstance(count, ast.Constant) for count in counts)
