"""Spending a key: which uses count, and when two of them lie on one path."""

import ast
import re
from functools import lru_cache
from typing import Literal

from jaxlint.domain.array_traits import own_traits
from jaxlint.domain.context import Frame, Place
from jaxlint.domain.keys import Rows, Spend, are_seeded_apart, seed_behind
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Instance
from jaxlint.domain.trees import exact_items, leaves
from jaxlint.domain.values import Data, Identity, Value, is_array, is_const, now, present
from jaxlint.models import key_sweeps, resplitting, reuse, seeds, tables
from jaxlint.models.exclusion import is_made_on_first_use, on_one_path
from jaxlint.models.key_validity import DERIVED
from jaxlint.patterns import regex
from jaxlint.syntax import scopes

# Callables that store, show or check what they are given.
KEEPS_ITS_ARGUMENTS = regex(
    r"_*([A-Z]|(replace|append|extend|add|insert|put|set|get|pop|save|write|log|info|debug|record"
    r"|check|assert|validate|is|has|to|copy|format|store|register|create|evolve|tree|device|shard"
    r"|unflatten|constrain|cls|initialize_carry|callback|metrics?|fold|wrap|cast|convert|maybe|with|as"
    r"|print|tabulate|summary)(_|$))"
)
# Callables whose name says that they draw.
DRAWS = regex(
    r"sampl|step|reset|(?<![a-z])(ask|act)|policy|init|draw|kernel|propos|generat|nois|random"
    r"|rollout|mutat|augment|drop|explor|simulat|integrat|transition|shuffle|^apply$",
    re.IGNORECASE,
)
GETS_A_DRAW = regex(r"_*(get_(\w+_)?(action|sample|noise|random)|add_(\w+_)?noise)")
PURPOSE = "(init|step|reset|act|action|noise|dropout|sample|sampling)"
SURE_KEY_NAME = regex(
    rf"_?(sub_?)?(key|p?rng(_?key)?)\d?|random_key|{PURPOSE}_(key|rng)|(key|rng)_{PURPOSE}"
)
# Attention, tables and searches have keys of their own.
OTHER_KEYS = regex(r"(?i)quer[yi]|value|table|cache|hash|look_?up|search|find|compar|cmp|\b[qv]\b")
COUNTER = regex(r"[\w.]*?(\b|_)(i|idx|index|it|iteration|step|count|counter|epoch)")
# The half of a split that is kept for later, whether or not anything needs it.
CARRIED = regex(r"(rng|key|rng_key)$|(next|new)_")
# Not `rng` or `seed`, which are as often NumPy's.
KEY_KEYWORDS = tables.names("key rng_key prng_key random_key")
# The value of each keyword that turns randomness off.
SWITCHES = {
    **dict.fromkeys(("train", "training", "is_train", "is_training"), False),
    **dict.fromkeys(("enable_dropout", "stochastic"), False),
    **dict.fromkeys(("deterministic", "inference", "greedy"), True),
}
HOST_GENERATORS = (
    "default_rng",
    "RandomState",
    "random.Generator",
    "numpy.random import",
    "Random(",
)
ADVANCED = regex(r"next\((?:[\w.]*\.)?(\w+)\)")
MADE_A_SEQUENCE = regex(r"\b(\w+) *[:=](?=[^=]*(?:Rng|Key|PRNG)Seq)")
How = Literal["draw", "split", "presumed"]


def spend(
    m: Machine, call: Call, value: Value | None, how: How, by: str = "", *, draws: bool = False
) -> bool:
    """Record that the call uses this key. Returns whether the key's children count as new."""
    key = value and present(value)
    if value is None or type(key) is not Data or key.kind in ("scalar", "text"):
        return False
    if any(trace.kind == "shapes" for trace in m.traces):
        return False
    if m.repeats and m.guards and key_sweeps.is_passed_over(m, key):
        key = key.renamed(key.identity.child(key_sweeps.A_LATER_ONE))
    if how == "presumed" and _has_children(key):
        key = key.as_kind("key")
    by = by or call.name.rpartition(".")[2]
    draws = draws or how != "presumed" or bool(DRAWS.search(by))
    place, rows = m.at(call.node_of(value)), _rows(by, call)
    if place.node is call.node and (named := _as_named(place, value)).frame is not m.frame:
        place = named
    is_single, statement = _picks_one(by, call), m.frame.statement
    new = Spend(key, how, by, place, m.guards, now(), rows, draws, is_single, statement, call.node)
    # A mapped function sees one key, and spends all those that it stands for.
    identities = [key.identity, *(i for r in m.repeats for i in r.stands_for.get(key.identity, ()))]
    identities += key_sweeps.equal_keys(m, key) if m.repeats else ()
    old: Spend | None = next(filter(None, map(m.ledger.slots.get, identities)), None)
    if m.traces and m.traces[0].is_rehearsal:
        new = new._replace(rehearsal=m.traces[0].born)
    if old and old.rehearsal != new.rehearsal:
        old = None  # Numbers that nothing reads repeat no others.
    is_run_again = old is not None and old.call is new.call and not old.reported
    if old and is_run_again and is_made_on_first_use(old.guards, new.guards, m.repeats):
        old = None
    if old and how == "split" and resplitting.takes_another_child(old, new):
        old = None
    reported = reused = False
    reported_in: tuple[ast.AST | None, ...] = ()
    if old and are_seeded_apart(seed_behind(old.key), seed_behind(key)):
        seeds.drawn_again(m, old, new)
    elif old and _is_convincing(m, old, new):
        reused, uses = True, reuse.meeting(old, new)
        function = uses[1].frame.function if uses else None
        holder, reported_in = function.node if function else None, old.reported_in
        if old.reported and (not reported_in or holder in reported_in):
            reported = True
        elif on_one_path(old.guards, new.guards) and reuse.report(m, old, new, uses):
            reported, reported_in = True, (*reported_in, holder)
    if not reused and m.repeats and is_drawn_by_its_looks(new) and not _comes_with_a_counter(new):
        reported = reuse.report_sharing(m, new)
    if not reused and key.notes.seed and how != "split" and is_convincing_alone(new):
        seeds.drawn(m, new)
    for identity in identities:
        m.note(identity, new._replace(reported=reported, reported_in=reported_in))
    m.spends.append(new)
    return reused or reported


def _as_named(call: Place, value: Value) -> Place:
    """A wrapper passes on its `*args`, among which a key has the name that its caller gave it."""
    for outer in call.outwards():
        given = scopes.arguments(outer.node) if type(outer.node) is ast.Call else []
        for argument in given:
            if type(argument) is ast.Name and outer.frame.scope.slots.get(argument.id) is value:
                return Place(outer.frame, argument)
        own = outer.frame.function and outer.frame.function.node.args
        if not (own and own.vararg and ast.Starred in map(type, given)):
            break
    return call


def _rows(sampler: str, call: Call) -> Rows | None:
    rows = call.get(1, "x", "a") if sampler in ("permutation", "shuffle", "choice") else None
    if type(rows) is not Data or rows.kind == "scalar":
        return None
    is_named = bool(scopes.dotted_name(call.node_of(rows)))
    return Rows(rows.identity, is_named, own_traits(rows).is_range)


def _picks_one(sampler: str, call: Call) -> bool:
    if sampler not in ("choice", "randint"):
        return False
    shape = call.get(tables.SAMPLERS[sampler], "shape")
    return not call.is_open and (shape is None or exact_items(shape) == ())


def is_convincing_alone(spent: Spend) -> bool:
    return spent.how != "presumed" or (spent.key.kind == "key" and spent.draws)


def is_likely_drawn(spent: Spend) -> bool:
    """Whether a key went to a callee of any name, with nothing beside it to fold in."""
    if is_convincing_alone(spent):
        return True
    name = scopes.dotted_name(spent.place.node).rpartition(".")[2]
    call = spent.call
    if type(call) is not ast.Call or spent.place.node is call:
        return False
    if _comes_with_a_counter(spent):
        return False
    is_named = spent.key.kind == "key" or bool(SURE_KEY_NAME.fullmatch(name))
    return is_named and not _may_be_another_key(spent)


def _comes_with_a_counter(spent: Spend) -> bool:
    """Whether a callee that is not seen gets a count too, which it may fold into the key."""
    if spent.how != "presumed" or type(spent.call) is not ast.Call:
        return False
    named = (keyword.value for keyword in spent.call.keywords if keyword.arg)  # Not `**step`.
    return any(is_a_counter(scopes.dotted_name(given)) for given in (*spent.call.args, *named))


def is_a_counter(written: str) -> bool:
    """`rng_step` is the key for a step, and no count of them."""
    return bool(COUNTER.fullmatch(written)) and not seeds.is_key_name(written.rpartition(".")[2])


def _is_named_as_a_draw(spent: Spend) -> bool:
    """Whether both the callee and its argument are, and that is no generator of NumPy's."""
    written = scopes.dotted_name(spent.place.node)
    if not is_array(spent.key) and not _is_no_generator(written, spent.place.source.text):
        return False
    # An object is often given a generator that was made elsewhere.
    is_named = written != "self.rng" and SURE_KEY_NAME.fullmatch(written.rpartition(".")[2])
    return spent.draws and bool(is_named) and not _may_be_another_key(spent)


@lru_cache(maxsize=64)
def _is_no_generator(name: str, file: str) -> bool:
    """Nobody calls one of NumPy's a key, and a sequence of keys shows under its name."""
    if "jax" not in file or ("key" not in name and any(maker in file for maker in HOST_GENERATORS)):
        return False
    return name.rpartition(".")[2] not in _sequences(file)


@lru_cache(maxsize=8)
def _sequences(file: str) -> frozenset[str]:
    lines = (line for line in file.splitlines() if "Seq" in line)
    made = (name for line in lines for name in MADE_A_SEQUENCE.findall(line))
    return frozenset((*ADVANCED.findall(file), *made))


def _may_be_another_key(spent: Spend) -> bool:
    is_vague = spent.key.kind != "key" and scopes.dotted_name(spent.place.node).endswith("key")
    return is_vague and bool(spent.call and OTHER_KEYS.search(ast.unparse(spent.call)))


def _is_asked_for(spent: Spend) -> bool:
    """Whether a callee of any name takes it by a keyword. Equinox's layers all do, mostly idly."""
    keywords = (k.arg for k in getattr(spent.call, "keywords", ()) if k.value is spent.place.node)
    keyword = next(keywords, None)
    if keyword not in KEY_KEYWORDS or "jax" not in spent.place.source.text:
        return False
    receivers = (owner for place in spent.place.outwards() for owner in place.frame.arguments[:1])
    if any(type(owner) is Instance and owner.cls.family == "equinox" for owner in receivers):
        return False
    # A plain `key=key` is as often a name, or a function to sort by.
    is_plain = keyword == scopes.dotted_name(spent.place.node).rpartition(".")[2] == "key"
    return (is_array(spent.key) or not is_plain) and is_likely_drawn(spent)


def is_drawn_by_its_looks(spent: Spend) -> bool:
    """Enough for a use that is repeated. A training step mostly folds its count into the key."""
    if is_convincing_alone(spent):
        return True
    return "train" not in spent.by and (_is_named_as_a_draw(spent) or _is_asked_for(spent))


def _is_convincing(m: Machine, old: Spend, new: Spend) -> bool:
    """A presumed use counts beside a certain one; two need telling names or a spare key."""
    if old.how != "presumed" and new.how != "presumed":
        return True
    seed = new.key.notes.seed
    if seed and seed.is_literal and seeds.is_meant_to_repeat(seed.place.frame) and not m.closed:
        return False  # A dummy key, for a shape check or a benchmark.
    if old.how == new.how and _are_of_a_model(old, new):
        return False
    if old.how != new.how:
        return True
    if old.call is new.call and _comes_with_a_counter(new):
        return False
    if (spare := reuse.unused_subkey(m, old, new, new.place.frame)) and not CARRIED.match(spare):
        return True
    if old.place.node is new.place.node and is_drawn_by_its_looks(new):
        return True
    return all(is_convincing_alone(use) or _is_named_as_a_draw(use) for use in (old, new))


def _are_of_a_model(old: Spend, new: Spend) -> bool:
    """`apply` often gets the key of `init` or of another `apply`: many a model draws nothing."""
    names = (old.by, new.by)
    is_pair = "apply" in names and all(name == "apply" or "init" in name for name in names)
    return is_pair and old.place.node is not new.place.node


def presume_spent(m: Machine, callee: str, call: Call, *, draws: bool = False) -> None:
    """A key handed to something that cannot be resolved is presumed to be drawn from."""
    keys = [value for value in call.values if may_be_key(m, call, value)]
    if not keys:
        return
    may_keep = not draws and KEEPS_ITS_ARGUMENTS.match(callee) and not _gets_a_draw(callee, call)
    if may_keep or is_dropped(call.node, m.frame):
        return
    if not draws and (_only_relays(callee, call) or is_switched_off(call)):
        return
    if not draws and _is_a_network(callee, call):
        return
    handed: set[Identity] = set()
    for value in keys:
        if type(key := present(value)) is Data and key.identity not in handed:
            handed.add(key.identity)
            spend(m, call, value, "presumed", callee, draws=draws)


def is_switched_off(call: Call) -> bool:
    """Whether a keyword of the call asks for no randomness."""
    return any(is_const(v, SWITCHES[name]) for name, v in call.kwargs.items() if name in SWITCHES)


def is_switched_on(call: Call) -> bool:
    return any(
        is_const(v, not SWITCHES[name]) for name, v in call.kwargs.items() if name in SWITCHES
    )


def _only_relays(callee: str, call: Call) -> bool:
    """A wrapper shows `*args, **kwargs` to a logger or a checker, whatever is among them."""
    node = call.node
    if type(node) is not ast.Call or set(map(type, node.args)) != {ast.Starred}:
        return False
    return any(not k.arg for k in node.keywords) and not DRAWS.search(callee)


def _is_a_network(callee: str, call: Call) -> bool:
    """As Haiku's `apply`, `critic(params, key, x)` must have a key whether or not it draws."""
    written = [scopes.dotted_name(argument) for argument in getattr(call.node, "args", ())[:3]]
    has_the_form = len(written) == 3 and written[0].endswith("params")
    return has_the_form and seeds.is_key_name(written[1]) and not DRAWS.search(callee)


def _gets_a_draw(callee: str, call: Call) -> bool:
    """One that is given a literal seed is mostly wanted for its other results."""
    seeded = (value.notes.seed for value in call.values if type(value) is Data)
    return bool(GETS_A_DRAW.match(callee)) and not any(seed and seed.is_literal for seed in seeded)


def is_known_key(m: Machine, value: Value | None) -> bool:
    """By its making or its annotation, or because `jax.random` has taken it for one."""
    if type(value) is not Data:
        return False
    earlier: Spend | None = m.ledger.slots.get(value.identity)
    is_drawn_from = earlier is not None and earlier.how != "presumed"
    return value.kind == "key" or is_drawn_from or _has_children(value)


def _has_children(key: Data) -> bool:
    """It has been split, or something has been folded into it."""
    return DERIVED in (key.identity.children or ())


def may_be_key(m: Machine, call: Call, argument: Value) -> bool:
    """A use of what is only named as a key counts once `jax.random` shows that it is one."""
    if type(value := present(argument)) is not Data:
        return False
    if value.kind not in ("unknown", "tree", "array"):
        return value.kind == "key"
    node = call.node_of(argument)
    node = _as_named(m.at(node), argument).node if node is call.node else node
    return seeds.is_named_as_a_key(node) or is_known_key(m, value)


def spend_streams(m: Machine, call: Call, streams: Value | None, how: How) -> None:
    """Spend a key, or each distinct key in Linen's dict of streams."""
    for key in {leaf.identity: leaf for leaf in leaves([streams] if streams else [])}.values():
        spend(
            m, call, key if key is streams and how == "draw" else key.as_kind("key"), how, "dropout"
        )


def forget_construction(m: Machine, skeleton: Value | None) -> None:
    """The weights that this object drew are replaced by stored ones, so they repeat nothing."""
    for spent in m.spends if type(skeleton) is Instance else ():
        frames = (place.frame for place in spent.place.outwards())
        is_of_it = any(f.name == "__init__" and f.arguments[:1] == (skeleton,) for f in frames)
        latest: Spend | None = m.ledger.slots.get(spent.key.identity)
        if is_of_it and latest and latest.born == spent.born:
            m.note(spent.key.identity)


def is_dropped(node: ast.AST, frame: Frame) -> bool:
    return isinstance(frame.statement, ast.Expr) and frame.statement.value is node
