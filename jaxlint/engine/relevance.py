"""Which functions are worth entering, and which calls worth following, outside a script.

An entry point can show a fault only if it deals with JAX. Following a call from there adds
something only if the arguments bring knowledge with them, or if the callee makes or spends
something that the caller may misuse. Both are judged from the function's text, which is cheap.
"""

import re
from functools import cached_property

from jaxlint.domain.machine import Machine, Run
from jaxlint.domain.objects import (
    Bound,
    Call,
    Class,
    DictValue,
    Function,
    Instance,
    ListValue,
    Partial,
    Scope,
    Transformed,
)
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import children
from jaxlint.domain.values import Const, Data, External, Foreign, Maybe, Seq, Value
from jaxlint.engine import budgets
from jaxlint.models import opaque
from jaxlint.syntax import scopes

LIBRARIES = ("jax", "flax", "equinox", "optax", "haiku", "chex", "numpyro", "distrax", "diffrax")
KEYS = ("rng", "random.", "PRNG")
UPDATES = (".at[", "replace(", "tree_at", "apply_updates", "apply_gradients")
TRANSFORMS = ("jit", "vmap", "pmap", "grad", "scan(", "_loop(", "cond(", "shard", "remat", "pallas")
ARRAYS = ("jnp.", "jax", "lax.", "xp.", "Array")
WRAPS = (
    "jit(",
    "jit,",
    "jit\n",
    "vmap(",
    "pmap(",
    "grad(",
    "optax.",
    " def ",
    "return lambda",
    "return partial",
    "return functools",
)
IN_PLACE = re.compile(r"[\]+*/-] ?= |out=|\.sort\(|\.fill|shuffle")
EFFECTS = ("print(", "time.", "global ", "next(", ".append(")
STORED = re.compile(r"self\.(\w+)\s*(?::[^=\n]*|[-+*/|])?=(?!=)")
CALLABLES = (Function, Bound, Partial, Transformed)
CONTAINERS = (Seq, ListValue, DictValue, Maybe)


class Traits:
    """What a function's text shows. It depends on nothing else, so every file's check shares it."""

    def __init__(self, function: Function) -> None:
        node, source = function.node, function.closure.source
        self._file = source.text
        self.text = "\n".join(source.lines[node.lineno - 1 : node.end_lineno]).lstrip()
        self.is_generator = "yield" in self.text and scopes.is_generator(node)
        self.is_placeholder = scopes.is_placeholder(node, is_method=bool(function.class_scope))

    def has(self, words: tuple[str, ...]) -> bool:
        return any(map(self.text.__contains__, words))

    @cached_property
    def handles_keys(self) -> bool:
        """Most things called `key` are not PRNG keys, unless the file deals in those."""
        is_named = "key" in self.text or "seed" in self.text
        return self.has(KEYS) or (is_named and ("random" in self._file or "PRNG" in self._file))

    @cached_property
    def makes(self) -> bool:
        """Whether it may give back a transformed function, a closure or an updated copy."""
        return self.has(WRAPS) or (self.text.count("\n") < 12 and self.has(UPDATES))

    @cached_property
    def works_in_place(self) -> bool:
        return bool(IN_PLACE.search(self.text))

    @cached_property
    def acts_under_trace(self) -> bool:
        return self.has(ARRAYS) or self.has(EFFECTS)

    @cached_property
    def stored(self) -> list[str]:
        return STORED.findall(self.text)


def traits_of(function: Function) -> Traits:
    known = function.node.__dict__  # Kept on the node, to live exactly as long as its tree.
    traits: Traits | None = known.get("traits")
    if traits is None:
        traits = known["traits"] = Traits(function)
    return traits


def cues(module: Scope, *, is_test: bool) -> tuple[str, ...]:
    """The words by which a function of this file shows that it deals with JAX."""
    own = [str(name) for name, value in module.slots.items() if _is_of_jax(value, is_test)]
    if is_test:  # A test that computes eagerly shows its own faults when it runs.
        return (*UPDATES, *TRANSFORMS, *own)
    text = module.source.text
    loops = ("for ", "while ", "time.") if "jit" in text or "optax" in text else ()
    donations = ("self.",) if "donate" in text else ()
    stores = ("] = ", "] += ") if "jnp." in text else ()
    return (*UPDATES, *ARRAYS, *own, *loops, *donations, *stores, "jit", "vmap")


def _is_of_jax(value: Value, is_test: bool) -> bool:
    if type(value) is External:
        return not is_test and value.name.startswith(LIBRARIES)
    if type(value) is Class:
        return not is_test and (value.is_frozen or value.family == "nnx")
    if type(value) is Data:
        return not is_test and value.kind in ("array", "key")
    return type(value) is Transformed or (type(value) is Foreign and not is_test)


def is_worth_entering(run: Run, function: Function, words: tuple[str, ...]) -> bool:
    if run.steps < budgets.FREE_STEPS and not run.is_test and "jax" in run.source.text:
        return True
    traits = traits_of(function)
    return traits.has(words) or (run.checks_keys and traits.handles_keys)


def is_thorough(m: Machine, function: Function) -> bool:
    """A script follows all its own calls, and at first every other."""
    is_own = function.closure.source is m.run.source
    return m.closed and (is_own or m.run.steps < budgets.THOROUGH_STEPS)


def is_worth_following(m: Machine, function: Function, traits: Traits, call: Call) -> bool:
    run = m.run
    if (m.frame.depth == m.entry_depth and not m.closed) or function.closure.parent is not None:
        return True  # A closure has more to go on than its arguments.
    if run.steps < budgets.FREE_STEPS and function.closure.source is run.source:
        return True
    if traits.makes or (run.checks_keys and traits.handles_keys):
        return True
    if m.traces and traits.acts_under_trace:
        return True
    return any(_tells(value, traits, 0) for value in call.values)


def _tells(value: Value, traits: Traits, depth: int) -> bool:
    if type(value) is Data:
        is_changed = value.kind in ("array", "mask") and traits.works_in_place
        return value.kind == "key" or value.tracer is not None or is_changed
    if type(value) is Const:
        return False
    if type(value) is Instance:
        fields = value.slots.values() if depth == 0 else ()
        return bool(value.tracer) or any(type(v) is Data and v.tracer for v in fields)
    if isinstance(value, CONTAINERS):
        return depth < 2 and any(_tells(child, traits, depth + 1) for child in children(value))
    return isinstance(value, CALLABLES)


def pass_over(m: Machine, function: Function, traits: Traits, call: Call) -> Value:
    """Forget whatever the call might have changed."""
    m.truncated = True
    owner = call.args[0] if call.args and function.class_scope else None
    if type(owner) is Instance:
        for name in traits.stored:
            if name in owner.slots:
                m.store.write(owner, name, MISSING)
    return opaque.call_unknown(m, call)
