"""Options, arguments and results that a transform rejects."""

import re
from collections.abc import Iterable

from jaxlint.domain.array_traits import has_axes
from jaxlint.domain.context import Trace
from jaxlint.domain.events import Concretised, Event
from jaxlint.domain.hazards import UnhashableStatic, UnknownParameter, Untraceable
from jaxlint.domain.layouts import Mesh, Sharding
from jaxlint.domain.machine import Machine
from jaxlint.domain.members import member_of
from jaxlint.domain.objects import (
    FILTERED,
    REGISTERED,
    UNSEEN,
    Bound,
    Call,
    Class,
    DictValue,
    Function,
    Instance,
    ListValue,
    Partial,
    Transformed,
)
from jaxlint.domain.trees import children, constants, is_static
from jaxlint.domain.values import (
    Const,
    Data,
    External,
    Foreign,
    Method,
    Seq,
    Stream,
    Value,
    is_array,
    kind_of,
    present,
)
from jaxlint.models import recompiling, tables
from jaxlint.models.arguments import Picked, is_real, parameter_name, picked
from jaxlint.models.boundary import signature
from jaxlint.models.precision import DTYPE
from jaxlint.models.tracers import holds_tracer
from jaxlint.patterns import regex
from jaxlint.source import Source
from jaxlint.syntax import scopes

NEVER_TRACED: dict[type, str] = {Stream: "an iterator", Mesh: "a mesh", Sharding: "a sharding"}
MAX_DEPTH = 5
REGISTERS_A_VARIABLE = regex(
    r"register_(pytree|dataclass|static)\w*\(\s*(\w+=)?([a-z_]\w*\s*[,)]|type\(|self\.__class__)"
)
ACTIVATION = regex(
    r"flax\.(linen|nnx)\.(elu|gelu|leaky_relu|relu|sigmoid|silu|softplus|swish|tanh)"
)
CALLABLE_FIELDS = {"MLP": ("activation", "final_activation"), "Lambda": ("fn",)}
LAYERS_WITH_WEIGHTS = tables.names(
    "Conv Conv1d Conv2d Conv3d Embedding GRUCell LSTMCell Linear MLP MultiheadAttention",
    "equinox.nn.",
)
COUNT_POSITIONS = ("jax.checkpoint", "flax.linen.remat")
INFERENCE_FLAG = "its `inference` flag"
MAY_REGISTER = regex(r"register|[Pp]y[Tt]ree")


def has_unknown_parameter(m: Machine, callee: Transformed) -> bool:
    """`jit` holds its static and donated arguments against the signature when it wraps."""
    if callee.name == "jax.pmap":
        return _lacks_static_position(m, callee)
    if callee.name not in ("jax.jit", "flax.nnx.jit") or not _has_plain_signature(callee.function):
        return False
    found = signature(callee.function)
    if found is None:
        return False
    events = len(m.run.events)
    args, count = found.function.node.args, len(found.positional)
    named = (*found.positional, *(a.arg for a in args.kwonlyargs), *_bound_keywords(callee))
    for kind in ("static", "donate"):
        for number in constants(callee.options.get(f"{kind}_argnums")) or ():
            if type(number) is int and not found.variadic and not -count <= number < count:
                m.emit(UnknownParameter(callee.place, f"{kind}_argnums", number, found.positional))
        for name in constants(callee.options.get(f"{kind}_argnames")) or ():
            if type(name) is str and args.kwarg is None and name not in named:
                m.emit(UnknownParameter(callee.place, f"{kind}_argnames", name, named))
    return len(m.run.events) > events


def _lacks_static_position(m: Machine, callee: Transformed) -> bool:
    option, found = "static_broadcasted_argnums", signature(callee.function)
    if found is None or found.variadic or not _has_plain_signature(callee.function):
        return False
    numbers = constants(callee.options.get(option)) or ()
    missing = [n for n in numbers if type(n) is int and n >= len(found.positional)]
    if missing:
        m.emit(UnknownParameter(callee.place, option, missing[0], found.positional))
    return bool(missing)


def lacks_static_argument(m: Machine, callee: Transformed, call: Call) -> bool:
    """`checkpoint` holds its static positions against the call, and looks at no keyword."""
    found = signature(callee.function) if callee.name in COUNT_POSITIONS else None
    if found is None or call.rest or not is_real(callee, call) or m.guards:
        return False
    for number in constants(callee.options.get("static_argnums")) or ():
        if type(number) is int and number >= len(call.args):
            m.emit(UnknownParameter(m.at(call.node), "static_argnums", number, found.positional))
            return True
    return False


def _has_plain_signature(function: Value) -> bool:
    while isinstance(function, (Transformed, Partial, Bound, Function)):
        if isinstance(function, Function):
            if function.wrapped is None:
                return True
            if "__signature__" in function.closure.source.text:
                return False  # The wrapper may announce parameters of its own.
            function = function.wrapped
        elif (isinstance(function, Transformed) and not function.name.startswith("jax.")) or (
            isinstance(function, Partial) and (function.is_open or function.is_pytree)
        ):
            return False
        else:
            function = function.function
    return False


def _bound_keywords(callee: Transformed) -> list[str]:
    """A keyword given to `partial` makes it, and all that follow it, keyword-only."""
    function: Value = callee
    while isinstance(function, (Transformed, Partial, Bound)):
        if isinstance(function, Partial) and function.kwargs:
            inner = signature(function.function)
            return list(inner.positional[len(function.args) :]) if inner else []
        function = function.function
    return []


def check_statics(m: Machine, callee: Transformed, call: Call, static: Picked) -> bool:
    """Gives whether all of them may be hashable."""
    may_be_hashable = True
    for key, value in call.by_key() if static else ():
        if key in static and (what := _unhashable(present(value), 0)):
            place, name = m.at(call.node_of(value)), parameter_name(callee, key)
            m.emit(UnhashableStatic(place, callee.name, callee.place, name, what))
            may_be_hashable = False
    return may_be_hashable


def check_nondifferentiable(m: Machine, callee: Transformed, call: Call) -> None:
    """`custom_vjp` keeps these arguments outside the trace, so a tracer among them would escape."""
    static = picked(callee, "nondiff_argnums", "nondiff_argnames", call) or set()
    for key, value in call.by_key():
        if key in static and holds_tracer([value], gradients=True):
            place, name = m.at(call.node_of(value)), parameter_name(callee, key)
            m.emit(UnhashableStatic(place, callee.name, callee.place, name, "traced"))


def _unhashable(value: Value, depth: int) -> str:
    if type(value) is ListValue:
        return "a set" if value.is_set else "a list"
    if type(value) is DictValue:
        return "a dict"
    if type(value) is Data:
        if value.kind == "numpy" and has_axes(value):
            return "a NumPy array"
        return ("a traced array" if value.live_tracer else "an array") if is_array(value) else ""
    if type(value) is Foreign and value.maker in LAYERS_WITH_WEIGHTS:
        return f"an `eqx.nn.{value.maker.rpartition('.')[2]}` that holds arrays"
    if type(value) is Instance and {"apply_fn", "opt_state"} <= value.cls.fields.keys():
        return f"a `{value.cls.name}` that holds arrays" if value.cls.family == "struct" else ""
    if type(value) is Instance and FILTERED in value.slots and _is_never_hashed(value.cls):
        return _without_hash(value.cls.name)
    parts: Iterable[Value] = value.items if type(value) is Seq and value.exact else ()
    if type(value) is Instance and UNSEEN not in value.slots:
        cls = value.cls
        if cls.has_unknown_base or cls.family in ("linen", "nnx"):
            return ""
        if cls.hashing == "none":
            return _without_hash(cls.name)
        if cls.hashing == "fields":
            parts = [value.slots[n] for n, f in cls.fields.items() if n in value.slots and f.hashed]
    inner = (_unhashable(part, depth + 1) for part in parts) if depth < MAX_DEPTH else ()
    what = next(filter(None, inner), "")
    holder = f"a `{value.cls.name}`" if type(value) is Instance else "a tuple"
    return f"{holder} that holds {what}" if what else ""


def _is_never_hashed(cls: Class) -> bool:
    """A dataclass that an annotation names, and to which no subclass beside it may add a hash."""
    if cls.family != "dataclass" or cls.hashing != "none" or cls.has_unknown_base or not cls.source:
        return False
    return not re.search(rf"class \w+\([^)]*\b{cls.name}\b", cls.source.text)


def _without_hash(name: str) -> str:
    return f"a `{name}`, which defines equality and so has no hash"


def check_traced(
    m: Machine, trace: Trace, function: Value, call: Call, key: int | str, value: Value
) -> None:
    """Every leaf of a traced argument must be an array or a number."""
    if type(value) is Data and value.kind != "text" and value.identity.step is not DTYPE:
        return
    if found := _untraceable(m, present(value), trace, 0):
        place, name = m.at(call.node_of(value)), parameter_name(function, key)
        m.emit(Untraceable(place, trace.name, trace.place, name, *found))


def check_result(m: Machine, trace: Trace, result: Value) -> None:
    """So must every leaf of a result."""
    if not trace.name.startswith("jax.") or (type(result) is Data and result.kind != "text"):
        return
    found = _untraceable(m, present(result), trace, 0)
    if found is None or found[0] == INFERENCE_FLAG:
        return
    if not any(_raises_first(event, trace) for event in m.run.events):
        m.emit(Untraceable(trace.call, trace.name, trace.place, "", *found, is_result=True))


def _raises_first(event: Event, trace: Trace) -> bool:
    if type(event) is Concretised:
        return event.trace is trace
    return type(event) is Untraceable and event.wrapped_at is trace.place


def check_optimised(m: Machine, optimizer: str, call: Call) -> None:
    """An optimizer with a state makes an array like each leaf that `init` gets."""
    model = call.get(0, "params") or Data()
    place = m.at(call.node_of(model))
    found = _untraceable(m, present(model), Trace("jit", optimizer, place, place), 0)
    if found and found[0] == "a function" and found[1]:
        m.emit(Untraceable(place, optimizer, place, place.text, *found))


def _untraceable(m: Machine, value: Value, trace: Trace, depth: int) -> tuple[str, str] | None:
    """What the leaf is, and the Equinox module that holds it."""
    if type(value) is Foreign:
        return _in_layer(value, trace)
    if what := _describe(m, value):
        return what, ""
    if depth > MAX_DEPTH or not _is_certain(value):
        return None
    found = next(
        filter(None, (_untraceable(m, c, trace, depth + 1) for c in children(value))), None
    )
    if type(value) is not Instance or value.cls.family != "equinox":
        return found
    if found is None and trace.kind == "grad" and not trace.allows_integers:
        fields = [item for name, item in value.slots.items() if not is_static(value, name)]
        if any(type(item) is Const and isinstance(item.value, int) for item in fields):
            found = "an integer or a bool, which has no gradient", ""
    return found and (found[0], value.cls.name)


def _is_certain(container: Value) -> bool:
    """Whether JAX sees the very children that are known."""
    if type(container) is DictValue:
        return container.content.rest is None
    if type(container) is Instance:
        cls = container.cls
        is_plain = cls.family != "nnx" and not (cls.has_unknown_base or cls.find("tree_flatten"))
        return is_plain and UNSEEN not in container.slots
    return isinstance(container, (Seq, ListValue))


def _describe(m: Machine, value: Value) -> str:
    if kind_of(value) == "text":
        return "a string"
    if (member := member_of(value)) and not member.cls.find(REGISTERED):
        return "a member of an enum"
    if type(value) in NEVER_TRACED:
        return NEVER_TRACED[type(value)]
    if isinstance(value, Function) or (isinstance(value, Partial) and not value.is_pytree):
        return "a function"
    if type(value) is Transformed and value.name.startswith("jax."):
        return "a function"
    if type(value) is Bound:  # Equinox makes a pytree of a module's bound method.
        owner = value.receiver
        return "a method" if type(owner) is Instance and _is_no_pytree(m, owner) else ""
    if type(value) is Method and recompiling.is_of_linen(value):
        return "a method"
    if type(value) is Data and value.identity.step is DTYPE and not value.tracer:
        return "a dtype"
    if type(value) is External and value.name.startswith((*tables.ARRAY_MODULES, "numpy.")):
        short = value.name.rpartition(".")[2]
        is_type = re.fullmatch(r"b?(float|u?int|complex|bool)_?\d*", short)
        return "a dtype" if is_type else "a function" if value.name in tables.ELEMENTWISE else ""
    if type(value) is External and ACTIVATION.fullmatch(value.name):
        return "a function"
    if type(value) is Instance and _is_no_pytree(m, value):
        return f"a `{value.cls.name}`, which is no pytree"
    return ""


def _is_no_pytree(m: Machine, instance: Instance) -> bool:
    cls = instance.cls
    if cls.registration == "lost" and REGISTERED not in cls.members:
        texts = [source.text for source in (cls.source, *m.run.loaded()) if source]
        if UNSEEN in instance.slots or any(map(REGISTERS_A_VARIABLE.search, texts)):
            return False
    elif cls.family not in ("plain", "dataclass", "linen") or cls.may_be_node:
        return False
    if UNSEEN in instance.slots:  # It may be of a subclass, which may be registered.
        if FILTERED in instance.slots and not instance.identity.children:
            return False  # It is annotated but never read, so callers may all pass None.
        if any(scopes.is_placeholder(method, is_method=True) for method in cls.methods()):
            return False  # It is abstract, so it is certainly of a subclass.
        texts = [base.source.text for base in cls.lineage if base.source]
        if any(map(MAY_REGISTER.search, (*texts, m.run.source.text))):
            return False
        return not any("register_pytree_node(" in source.text for source in _packages(m))
    # Imported modules do not run here, so a registration in one shows only in its text.
    sources = {cls.source, *m.run.loaded()}
    return not any(_may_register(source.text, cls.name) for source in sources if source)


def _packages(m: Machine) -> list[Source]:
    return [source for source in m.run.loaded() if source.path.name == "__init__.py"]


def _may_register(text: str, name: str) -> bool:
    """By the class's name, or through a variable in a file that names the class."""
    word = rf"\b{re.escape(name)}\b"
    if re.search(rf"register\w*\(\s*(?:\w+=)?[\w.]*{word}", text):
        return True
    return bool(REGISTERS_A_VARIABLE.search(text) and re.search(word, text))


def _keeps_a_function(layer: Foreign, short: str) -> bool:
    """A module or a `Partial` in its place is a pytree, and so may anything unknown be."""
    given = (layer.options.get(name) for name in CALLABLE_FIELDS[short])
    return any(
        isinstance(value, (Function, External, Transformed))
        or (type(value) is Partial and not value.is_pytree)
        or (value is None and short == "MLP")
        for value in given
    )


def _in_layer(layer: Foreign, trace: Trace) -> tuple[str, str] | None:
    short = layer.maker.rpartition(".")[2]
    if layer.maker.startswith("flax.linen."):
        return f"a Linen `{short}`, which is no pytree", ""
    if layer.maker == "schedule":
        return "a function", ""
    if layer.maker.startswith("optax."):
        return "an Optax transformation, which is a pair of functions", ""
    if not layer.maker.startswith("equinox.nn."):
        return None
    if "Pool" in short or (short in CALLABLE_FIELDS and _keeps_a_function(layer, short)):
        return "a function", f"eqx.nn.{short}"
    # Under `jit` the flag becomes a tracer, which only a call that tests it rejects.
    if short == "BatchNorm" or (
        short in ("Dropout", "MultiheadAttention") and trace.kind == "grad"
    ):
        return INFERENCE_FLAG, f"eqx.nn.{short}"
    parts = list(children(layer.options.get("layers", layer)))
    if any(
        type(p) is Function or (type(p) is External and p.name in tables.ELEMENTWISE) for p in parts
    ):
        return "a function", f"eqx.nn.{short}"
    return next(filter(None, (_in_layer(p, trace) for p in parts if type(p) is Foreign)), None)
