"""The keys that a loop picks by its count, and the constant indices that name the same keys.

`keys[i + 1]` is `keys[1]` on the first pass. A loop that goes as far as its split does has also
spent `keys[-1]`, however many there are.
"""

import ast
import operator
from collections.abc import Callable, Hashable
from typing import NamedTuple

from jaxlint.domain.array_traits import own_traits
from jaxlint.domain.context import Chosen, Guard, Repeat
from jaxlint.domain.key_arrays import MAX_NAMED, count_of
from jaxlint.domain.machine import Machine
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import COUNTER, Data, Identity, Value, term
from jaxlint.models.deduction import fails_at_zero
from jaxlint.models.key_validity import DERIVED
from jaxlint.models.reuse import is_invariant
from jaxlint.per_node import per_node
from jaxlint.syntax import lengths, scopes
from jaxlint.syntax.lengths import Count

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    name: getattr(operator, name) for name in ("add", "sub", "mul", "floordiv", "mod")
}
LAPS = (0, 1)  # The passes that the engine runs itself.
MAX_DEPTH = 8  # Of the arithmetic in an index.
FAR = 1009  # By this pass, an index that only seems to grow evenly has ceased to.
A_LATER_ONE = ("later", None)  # The step from a loop's first item to some other.
SHORTENING = ("pop", "popleft", "remove", "clear")


class Counter(NamedTuple):
    """What a loop counts with, on its present pass."""

    identity: Identity
    value: int
    stride: int  # 0 if it is not known.


def equal_keys(m: Machine, key: Data) -> list[Identity]:
    """The other identities that this key has, on this pass of a loop or on a later one."""
    keys, step = key.identity.parent, key.identity.step
    is_folded = type(step) is tuple and key.identity.operation == "fold"
    index = step[1] if type(step) is tuple and is_folded else step
    if keys is None or (type(index) is not Identity and keys.step != DERIVED):
        return []
    repeats = [repeat for repeat in m.repeats if _is_on_every_pass(m, repeat)]
    loops = [repeat for repeat in repeats if repeat.lap in LAPS]
    counters = {loop: counter for loop in loops if (counter := _counter(m, loop))}
    values = {counter.identity: counter.value for counter in counters.values()}
    values |= {counter: start for body in repeats for counter, start in body.counters.items()}
    position = _evaluated(index, values)
    if position is None or any(map(_asks_for_a_count, m.guards)):
        return []
    positions = [position]
    for loop in () if is_folded else loops:
        if loop.lap == 0 and (stride := _stride(m, loop, key, counters.get(loop))):
            positions += _reached(m, loop, key, position, stride)
    twins = map(keys.child, dict.fromkeys(positions))
    return [twin for twin in twins if twin is not key.identity]


def given_number(m: Machine, count: Value) -> Hashable:
    """Its `term`, or that of the number that a transform made it of. A carry only begins so."""
    number = own_traits(count).number
    is_carried = any(term(count) in repeat.inputs for repeat in m.repeats)
    return term(count) if number is None or is_carried else number


def is_passed_over(m: Machine, key: Data) -> bool:
    """Below `if i > 0`, the item of `enumerate(keys)` is not the first key."""
    return any(
        loop.lap == 0
        and _is_own(m, loop, key.identity)
        and (counter := _counter(m, loop)) is not None
        and counter.value == 0
        and any(guard.born > loop.born and fails_at_zero(guard) for guard in m.guards)
        for loop in m.repeats
    )


def as_a_split(whole: Value, item: Value, body: Repeat) -> Data | None:
    """`vmap(fold_in)(key, arange(n))` gives the keys of `split(key, n)`."""
    if type(item) is not Data or type(whole) is not Data or not (made := item.notes.derivation):
        return None
    step, keys = item.identity.step, item.identity.parent
    if type(step) is not tuple or step[0] != "fold" or body.counters.get(step[1]) != 0:
        return None
    if not is_invariant(made.parent, body):
        return None
    return Data(
        "key", whole.tracer, None, whole.notes._replace(seed=made.seed, derivation=made), keys
    )


def _is_on_every_pass(m: Machine, loop: Repeat) -> bool:
    return not any(
        guard.place.frame is loop.place.frame or type(guard.subject.step) is Chosen
        for guard in m.guards
        if guard.born > loop.born and not guard.is_required
    )


def _asks_for_a_count(guard: Guard) -> bool:
    """A test such as `i > 0` is left open on the first pass, though it fails there."""
    pending: list[object] = [guard.subject, *(subject for subject, _ in guard.parts)]
    for identity in pending:
        if type(identity) is Identity and len(pending) < 8 * MAX_DEPTH:
            if identity.step == COUNTER:
                return True
            step = identity.step
            pending += [identity.parent, step[-1] if type(step) is tuple and step else step]
    return False


def _walked(m: Machine, loop: Repeat) -> ast.expr | None:
    """The expression that gives the loop its items."""
    node = loop.place.node
    if isinstance(node, ast.For):
        return node.iter
    levels = [other for other in m.repeats if other.place == loop.place]
    clauses: list[ast.comprehension] = getattr(node, "generators", [])
    return clauses[levels.index(loop)].iter if len(levels) <= len(clauses) else None


def _counter(m: Machine, loop: Repeat) -> Counter | None:
    walked, first = _walked(m, loop), leaves([loop.item] if loop.item else [])[:1]
    counting = lengths.counting(walked) if walked and first else None
    if counting is None or getattr(first[0].identity.parent, "step", None) != COUNTER:
        return None
    start, stride = counting
    if stride is None and loop.lap:
        return None
    return Counter(first[0].identity, start + (stride or 0) * (loop.lap or 0), stride or 0)


def _evaluated(number: object, values: dict[Identity, int], depth: int = 0) -> int | None:
    if type(number) is not Identity:
        return number if type(number) is int else None
    if number in values or type(number.step) is not tuple or depth > MAX_DEPTH:
        return values.get(number)
    name = str(number.operation)
    if (operation := OPERATIONS.get(name.removeprefix("r"))) is None:
        return None
    parts = [_evaluated(part, values, depth + 1) for part in (number.parent, number.step[1])]
    left, right = reversed(parts) if name.startswith("r") else parts
    if left is None or right is None or (not right and name.endswith(("floordiv", "mod"))):
        return None
    return operation(left, right)


def _stride(m: Machine, loop: Repeat, key: Data, counter: Counter | None) -> int:
    """By how much the key's position grows with each pass; 0 unless it does so evenly."""
    if type(key.identity.step) is int:
        return _is_own(m, loop, key.identity)
    if counter is None or not _is_own(m, loop, counter.identity):
        return 0
    counts = (counter.value + counter.stride * lap for lap in (0, 1, FAR))
    first, second, far = (_evaluated(key.identity.step, {counter.identity: n}) for n in counts)
    if first is None or second is None or far != first + FAR * (second - first):
        return 0
    return max(second - first, 0)


def _is_own(m: Machine, loop: Repeat, item: Identity) -> bool:
    """Nested loops count with one identity, so only its name shows which of them is followed."""
    holders = [r for r in m.repeats if r.item and item in (x.identity for x in leaves([r.item]))]
    if holders[-1:] != [loop]:
        return False
    outer = (holder.place.node for holder in holders[:-1])
    return all(type(node) is ast.For and not _reads_its_item(node) for node in outer)


def _reads_its_item(loop: ast.For) -> bool:
    return any(scopes.reads(loop, name) for name in scopes.bound_names(loop))


def _reached(m: Machine, loop: Repeat, key: Data, first: int, stride: int) -> list[int]:
    """The positions of the further passes, if their number is known, or else that of the last."""
    walked, keys = _walked(m, loop), key.identity.parent
    if walked is None or keys is None or first < 0 or _may_leave_early(loop.place.node):
        return []
    total = _total(loop, key, keys)
    scope = loop.place.frame.scope
    names = (part.id for part in scopes.walk(walked) if type(part) is ast.Name)
    found = {n: scope.slots.get(n) or (scope.parent and scope.parent.slots.get(n)) for n in names}
    known = {n: total for n, v in found.items() if type(v) is Data and _are_all(v.identity, keys)}
    passes = lengths.length(walked, known)
    if (count := lengths.as_number(passes)) is not None:
        is_an_item = type(key.identity.step) is int  # Then a third pass may bring the third itself.
        laps = range(len(LAPS) + is_an_item, count)[-MAX_NAMED:]
        return [first + stride * lap for lap in laps]
    last = lengths.plus({"": first - stride}, passes, stride)
    from_the_end = lengths.as_number(lengths.plus(last, total, -1))
    # An index past the end is clamped to it.
    return [] if from_the_end is None else [min(from_the_end, -1)]


def _are_all(array: Identity, keys: Identity) -> bool:
    return array is keys or (
        keys.step == DERIVED and array.parent is keys and bool(count_of(array))
    )


@per_node
def _may_leave_early(loop: ast.AST) -> bool:
    return any(isinstance(part, (ast.Break, ast.Return)) for part in scopes.walk(loop))


def _total(loop: Repeat, key: Data, keys: Identity) -> Count:
    """How many keys the array holds, in the terms of the loop's function if that has split them."""
    if (count := count_of(keys)) is not None:
        return {"": count}
    made, unknown = key.notes.derivation, {"<all>": 1}
    if made is None or made.parent is not keys.parent or keys.step != DERIVED:
        return unknown
    frame, split = made.place
    if frame is not loop.place.frame or type(split) is not ast.Call:
        return unknown
    number = scopes.argument(split, 1, "num") if scopes.last_name(split.func) == "split" else None
    body = scopes.own_statements(frame.function.node) if frame.function else []
    between = [s for s in body if split.lineno < s.lineno < loop.place.node.lineno]
    if number is None or any(_may_change(statement, number) for statement in between):
        return unknown
    return lengths.amount(number, {})


def _may_change(statement: ast.stmt, number: ast.expr) -> bool:
    read = set(map(scopes.dotted_name, scopes.walk(number))) - {""}
    written = map(scopes.dotted_name, scopes.targets(statement))
    if type(statement) is ast.Delete or not read.isdisjoint(written):
        return True
    return any(scopes.last_name(call.func) in SHORTENING for call in scopes.calls_in(statement))
