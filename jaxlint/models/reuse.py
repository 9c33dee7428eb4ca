"""Which kind of fault a key's second use is, and in which function it lies."""

import ast
from collections.abc import Container
from itertools import islice

from jaxlint.domain.context import Frame, Place, Repeat
from jaxlint.domain.events import KeyKept, KeyReused, KeyShared
from jaxlint.domain.keys import Spend
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import DictValue, Instance, ListValue
from jaxlint.domain.trees import children
from jaxlint.domain.values import Data, Identity, Maybe, Seq
from jaxlint.models import resplitting, seeds, shared_on_purpose
from jaxlint.models.questions import ANSWER
from jaxlint.models.tables import names
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes

NOISE = names(
    "Dropout bernoulli categorical cauchy gumbel laplace logistic multivariate_normal normal "
    "truncated_normal uniform"
)
SAMPLES_AN_ACTION = regex(r"(sample|get|select)_action|sample_and_log_prob|^sample$")
EVALUATION = regex(r"(\b|_)(eval|val|valid|test|fixed|plot|preview|viz)(uat\w+|ation)?(\b|_)")
TWIN = regex(r"(\b|_)(target|ema|reference|teacher)(\b|_)")
STAND_IN = regex(r"(?i)dummy|placeholder")
BUILDS = regex(r"init|create")
LOADS_WEIGHTS = regex(r"(from|load|restore)_(pretrained|checkpoint)")
UNDOING = regex(r"^(inverse_|invert_|undo_|un)|_inverse$")
MAKERS = ("fold_in", "key", "PRNGKey")
MISHAP = regex(r"OSError|IOError|Timeout|Connection|HTTP|Empty|StopIteration|EOF")
MAX_SEARCHED = 64
MAX_VARIABLES = 256  # The newest, among which a spare key is looked for.


def meeting(old: Spend, new: Spend) -> tuple[Place, Place] | None:
    """The two uses as they stand in the innermost function that sees both."""
    earlier = {id(place.frame): place for place in old.place.outwards()}
    second = next((place for place in new.place.outwards() if id(place.frame) in earlier), None)
    return second and (earlier[id(second.frame)], second)


def report(m: Machine, old: Spend, new: Spend, uses: tuple[Place, Place] | None) -> bool:
    """Report the reuse at the `meeting` of its uses, unless it is an idiom."""
    if old.kept:
        m.emit(KeyKept(old.kept, key_name(old, old.kept.frame), old.place, "returned"))
        return True
    if uses is None or shared_on_purpose.pairs_rows(old, new) or _makes_a_twin(uses[1]):
        return False
    if any(_loads_weights(use, spent) for use, spent in zip(uses, (old, new), strict=True)):
        return False
    first, second = uses
    if _is_also_a_stream(old, new):
        return False
    name = key_name(new, second.frame)
    if (
        STAND_IN.search(name)
        or _undoes(old, new, second.frame)
        or shared_on_purpose.is_idiom(first, second)
    ):
        return False
    taken, taken_before = _fetched_at(new, second.frame), _fetched_at(old, second.frame)
    loops = [
        repeat
        for repeat in m.repeats
        if repeat.place.frame is second.frame and repeat.kind != "body"
    ]
    is_same_call = _is_one_call(first.node, second.node)
    a, b = old.key.notes.derivation, new.key.notes.derivation
    # Two indices, or two numbers that are folded in, have turned out to be equal.
    one, other = old.key.identity, new.key.identity
    are_apart = one is not other and one.parent is not None and one.parent is other.parent
    if is_same_call and loops and loops[-1].kind == "leaves":
        if shared_on_purpose.picks_rows(new):
            return False
        inside = taken_at(new, loops[-1].born)
        m.emit(KeyShared(inside, key_name(new, inside.frame), loops[-1]))
    elif new.how == "split" and old.place.node is not taken.node and _hands_out(taken):
        m.emit(KeyReused(taken, "twice", taken.text, old.place))
    elif a and b and "fold" in (a.how, b.how) and (a.place.node is not b.place.node or are_apart):
        m.emit(KeyReused(second, "collision", name, first))
    elif are_apart and is_same_call:
        m.emit(KeyReused(second, "twice", name, first))
    elif (
        is_same_call
        and _was_made_within(old, second.frame)
        and not _was_made_within(new, second.frame)
    ):
        # The key does move on, but each call hands the next one a key that it has spent.
        m.emit(KeyReused(new.place, "twice", key_name(new, new.place.frame), old.place))
    elif taken.frame.depth > second.frame.depth and taken.node is taken_before.node:
        if seeds.repeats_on_purpose(m, taken_before.frame, taken.frame):
            return False
        m.emit(KeyReused(taken, "stored", key_name(new, taken.frame), second))
    elif is_same_call and _is_for_evaluation(name, new, second):
        return False
    elif is_same_call and loops:  # Without one, the call has been given the key twice.
        if _retries(loops[-1], old):
            return False
        # One pass of an inner loop may have made the key that the outer loop's next repeats.
        repeating = [loop for loop in loops if loop.born < old.born] or loops
        m.emit(KeyReused(second, "loop", name, repeating[-1].place))
    elif unused := unused_subkey(m, old, new, second.frame):
        m.emit(KeyReused(second, "unused", name, first, unused))
    else:
        m.emit(KeyReused(second, "twice", name, first))
    return True


def _is_also_a_stream(old: Spend, new: Spend) -> bool:
    """Linen folds a name into a stream's key, so one call may give the module that key as well.

    The streams of `apply` are spent after the module has run, and those of `init` before.
    """
    for stream, draw, method in ((new, old, "apply"), (old, new, "init")):
        called = getattr(getattr(stream.call, "func", None), "attr", "")
        if stream.by == "dropout" and called == method and draw.call is not stream.call:
            return any(place.node is stream.call for place in draw.place.outwards())
    return False


def _was_made_within(spent: Spend, caller: Frame) -> bool:
    """Whether the call from `caller` that spent the key had also split it off."""
    made, call = spent.key.notes.derivation, _below(spent, caller)[-1:]
    return bool(made and call and any(p.frame is call[0].frame for p in made.place.outwards()))


def _is_one_call(first: Node, second: Node) -> bool:
    """A call that is followed on one pass, and not on the next, then stands for its argument."""
    given = scopes.arguments(first) if type(first) is ast.Call else []
    return first is second or (type(second) is ast.Name and second in given)


def _undoes(old: Spend, new: Spend, caller: Frame) -> bool:
    """The inverse of a random rotation or shuffle must draw the same numbers."""
    first, second = ([p.frame.name for p in _below(spent, caller)[-1:]] for spent in (old, new))
    return first != second and first == [UNDOING.sub("", name) for name in second]


def _hands_out(split: Place) -> bool:
    """A source of keys that returns the very key that it keeps is at fault, not its callers."""
    function = split.frame.function
    last = function.node.body[-1] if function and isinstance(function.node.body, list) else None
    kept = scopes.dotted_name(last.value) if type(last) is ast.Return and last.value else ""
    return "." in kept and kept == scopes.dotted_name(split.node)


def _is_for_evaluation(name: str, spent: Spend, call: Place) -> bool:
    """A training loop evaluates on a fixed key, so that its scores can be compared."""
    now_and_then = any(guard.place.frame is call.frame for guard in spent.guards)
    # Within an evaluation, each episode needs a key of its own.
    if (made := spent.key.notes.derivation) and not EVALUATION.search(call.frame.name):
        node = made.place.node
        parents = scopes.arguments(node)[:1] if type(node) is ast.Call else []
        name = " ".join([name, *map(scopes.dotted_name, parents)])
    return bool(EVALUATION.search(name) or (now_and_then and EVALUATION.search(call.text)))


def _retries(loop: Repeat, earlier: Spend) -> bool:
    """The loop goes round only after an error, and one that new numbers would not mend."""
    node = loop.place.node
    if loop.born > earlier.born or not isinstance(node, (ast.For, ast.While)):
        return False
    flags = {n.id for n in scopes.walk(getattr(node, "test", node)) if type(n) is ast.Name}

    def ends(statement: ast.stmt) -> bool:
        is_set = type(node) is ast.While and type(getattr(statement, "value", 0)) is ast.Constant
        is_flag = is_set and not flags.isdisjoint(scopes.bound_names(statement))
        return is_flag or isinstance(statement, (ast.Break, ast.Return))

    attempt = node.body[-1]
    if type(attempt) is not ast.Try or not ends((attempt.orelse or attempt.body)[-1]):
        return False
    if ast.Continue in map(type, scopes.statements([*node.body[:-1], *attempt.body])):
        return False
    return all(h.type and MISHAP.search(ast.unparse(h.type)) for h in attempt.handlers)


def _makes_a_twin(use: Place) -> bool:
    """A target network, or an average of weights, is meant to start as a copy of the model."""
    statement = use.frame.statement
    bound = [ast.unparse(target) for target in scopes.targets(statement)] if statement else []
    if statement is None or not BUILDS.search(ast.unparse(statement)):
        return False
    keywords = (part for part in scopes.walk(statement) if type(part) is ast.keyword)
    bound += [part.arg or "" for part in keywords if scopes.encloses(part.value, use.node)]
    return any(map(TWIN.search, bound))


def _loads_weights(use: Place, spent: Spend) -> bool:
    """What a loader draws only gives a model its shape, and is replaced by stored weights."""
    return any(LOADS_WEIGHTS.search(place.frame.name) for place in _below(spent, use.frame))


def _below(spent: Spend, caller: Frame) -> list[Place]:
    """The use as it stands in each call that `caller` has led to, the innermost first."""
    return [place for place in spent.place.outwards() if place.frame.depth > caller.depth]


def taken_at(spent: Spend, since: int = 0) -> Place:
    """The use in the innermost function that was not handed the key, but went and got it."""
    place = spent.place
    while place.frame.caller and place.frame.born > since and _was_given(place.frame, spent.key):
        place = place.frame.caller
    return place


def _fetched_at(spent: Spend, caller: Frame) -> Place:
    """As `taken_at`, but an object made within the call from `caller` only passes its key along."""
    inside = _below(spent, caller)
    scopes_inside = [place.frame.scope for place in inside]
    for place in inside:
        # A closure of a function on the way has only what that function had.
        if place.frame.function and place.frame.function.closure in scopes_inside:
            continue
        if not _was_given(place.frame, spent.key, made_after=inside[-1].frame.born):
            return place
    return (inside and inside[-1].frame.caller) or spent.place


def _was_given(frame: Frame, key: Data, made_after: int | None = None) -> bool:
    identity = key.identity
    sources = {identity}
    while identity.parent is not None and type(identity.step) is not str:
        identity = identity.parent
        sources.add(identity)
    given = list(frame.arguments)
    for value in given:
        if len(given) >= MAX_SEARCHED:
            break
        if type(value) in (Seq, ListValue, DictValue, Maybe):
            given += children(value)
        elif type(value) is Instance and made_after and value.identity.born > made_after:
            given += value.slots.values()
    # An array of keys names its items itself.
    return any(
        type(value) is Data and not sources.isdisjoint([value.identity, *_items(value)])
        for value in given
    )


def _items(keys: Data) -> list[Identity]:
    return list((keys.identity.children or {}).values()) if keys.kind == "key" else []


def key_name(spent: Spend, frame: Frame) -> str:
    """What `frame` calls the key."""
    node = spent.place.node
    is_named = not isinstance(node, ast.Call) or scopes.dotted_name(node.func).endswith(MAKERS)
    if spent.place.frame is frame and is_named:
        return spent.place.text
    scope, identity = frame.scope, spent.key.identity
    for slots in (scope.slots, scope.parent.slots if scope.parent else {}):
        for name, value in slots.items():
            if type(value) is Data and value.identity is identity:
                return str(name)
    if spent.place.frame is not frame and (held := _as_attribute(identity, frame)):
        return held
    return spent.place.text if is_named else "key"


def _as_attribute(key: Identity, frame: Frame) -> str:
    """`self.key`, if the function's first argument holds it."""
    name, owner = next(iter(frame.scope.slots.items()), ("", None))
    if type(owner) is not Instance or frame.function is None:
        return ""
    held = (slot for slot, v in owner.slots.items() if type(v) is Data and v.identity is key)
    attribute = next(held, key.step if key.parent is owner.identity else None)
    return f"{name}.{attribute}" if type(attribute) is str else ""


def unused_subkey(m: Machine, old: Spend, new: Spend, frame: Frame) -> str:
    """A fresh child or sibling of the reused key that the function names and never reads."""
    if frame.function is None:
        return ""
    parents = [new.key.identity] if old.how == "split" else []
    if new.key.notes.derivation:
        parents.append(new.key.notes.derivation.parent)
    for name, value in reversed([*islice(reversed(frame.scope.slots.items()), MAX_VARIABLES)]):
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


def is_invariant(identity: Identity, repeat: Repeat, alike: Container[Identity] = ()) -> bool:
    """Whether every item of a mapped or scanned body sees the same value, as it does `alike`."""
    pending: list[object] = [identity]
    while pending:
        node = pending.pop()
        if type(node) is Identity and node not in alike:
            # What is derived is as young as its youngest part, and those are looked at in turn.
            is_derived = node.parent and node.step is not ANSWER
            is_new = node.born > repeat.born and not (alike and is_derived)
            if is_new or node in repeat.inputs:
                return False
            pending += [node.parent, *(node.step[-1:] if type(node.step) is tuple else [node.step])]
    return True


def _is_the_same_in(m: Machine, key: Data, repeat: Repeat) -> bool:
    """An inner loop counts through the same numbers for each item of an outer one.

    In a branch it is mostly an evaluation, which keeps its key so that scores can be compared.
    """
    inner = {count for body in m.repeats if body.born > repeat.born for count in body.counters}
    branches = (t for t in m.traces if t.kind == "branch" and t.born > repeat.born)
    is_now_and_then = any(branch.born < m.repeats[-1].born for branch in branches)
    return is_invariant(key.identity, repeat, () if is_now_and_then else inner - repeat.inputs)


def _is_initial(m: Machine, key: Data, repeat: Repeat) -> bool:
    """The body closes over the key that its carry started as. Only the carry is traced by it."""
    loop = next((t for t in m.traces if t.kind == "loop" and t.place == repeat.place), None)
    if loop is None or (key.tracer and key.tracer.trace.born >= loop.born):
        return False
    leaf, owner = key.identity, key.identity.parent
    if owner in repeat.inputs and type(leaf.step) is str:
        leaf = owner
    # A field of a field has no tracer even in the carry, as it may be static.
    return leaf in repeat.inputs and leaf.born < loop.born and leaf.parent not in repeat.inputs


def report_sharing(m: Machine, spent: Spend) -> bool:
    """Report a key that a mapped or scanned body spends although all its items share it."""
    key, bodies = spent.key, (r for r in reversed(m.repeats) if r.kind == "body")
    shared = (r for r in bodies if _is_the_same_in(m, key, r) or _is_initial(m, key, r))
    repeat = next(shared, None)
    if repeat is None or resplitting.takes_a_computed_child(spent):
        return False
    is_once = any(trace.is_for_one_pass and trace.born > repeat.born for trace in m.traces)
    if is_once and "vmap" not in repeat.name:
        return False
    if (seed := spent.key.notes.seed) and seed.born > repeat.born:
        return seeds.shared_by_body(m, seed, spent)
    # Candidates are often mapped over one key, so that all are judged on the same episodes or
    # batch. Without a script to show otherwise, only noise drawn close by counts.
    depth = spent.place.frame.depth - repeat.call_depth
    is_noise = spent.by in NOISE or spent.is_single or bool(SAMPLES_AN_ACTION.search(spent.by))
    is_noise &= depth <= 2
    if "vmap" in repeat.name and not m.closed and not is_noise:
        return spent.how == "split"
    since = repeat.born
    if not _is_the_same_in(m, key, repeat):  # The body seems to have been given it, and was not.
        begun = (place.frame.born for place in spent.place.outwards())
        since = min((born for born in begun if born > since), default=since)
    place = taken_at(spent, since)
    if spent.how == "presumed" and STAND_IN.search(key_name(spent, place.frame)):
        return False
    m.emit(KeyShared(place, key_name(spent, place.frame), repeat))
    return True
