"""`isinstance` and its kin: what they answer, and what they show about a value."""

import ast
from collections.abc import Hashable

from jaxlint.domain.machine import Machine
from jaxlint.domain.members import has_members, member_of
from jaxlint.domain.objects import (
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
from jaxlint.domain.trees import exact_items
from jaxlint.domain.values import (
    FALSE,
    TRUE,
    Const,
    Data,
    External,
    Foreign,
    Identity,
    Seq,
    Value,
    as_text,
    is_array,
    present,
)
from jaxlint.models.host_paths import IS_JAX_ARRAY
from jaxlint.models.questions import answer
from jaxlint.models.tables import names
from jaxlint.models.tracers import certain_tracer, is_traced_throughout

CONTAINERS = ("dict", "list", "tuple", "Mapping", "Sequence")
OWN_TYPES = {Seq: "builtins.tuple", ListValue: "builtins.list", DictValue: "builtins.dict"}
PYTHON_TYPES = names("int float bool complex str bytes list tuple dict set slice", "builtins.")
NUMPY_TYPES = names("ndarray generic integer floating number", "numpy.")
NEVER_JAX = PYTHON_TYPES | NUMPY_TYPES | names("Number Integral Real", "numbers.")
OTHER_ARRAYS = ("scipy.sparse.", "pandas.", "torch.", "tensorflow.", "cupy.", "numpy.ma.")
FRAMEWORK_BASES = {"equinox": "equinox.Module", "linen": "flax.linen.Module"}
OF_EVERY_ARRAY = names("astype at dtype item ndim shape size tolist")
OF_CONTAINERS = ("__iter__", "__len__")
CONSTANT_TYPES: dict[str, type] = {f"builtins.{t.__name__}": t for t in (int, float, bool, str)}


def is_tracer_type(cls: Value) -> bool:
    return type(cls) is External and cls.name.startswith("jax.") and cls.name.endswith("Tracer")


def _answer(value: Value, cls: Value) -> bool | None:
    name = cls.name if type(cls) is External else ""
    is_jax = _is_jax_type(cls)
    if type(value) is Const:
        if name in CONSTANT_TYPES:
            return isinstance(value.value, CONSTANT_TYPES[name])
        if type(cls) is Class and cls.is_interface:
            member = member_of(value)
            return member.cls.node is cls.node if member and has_members(cls) else None
        return False if is_jax or name.endswith(CONTAINERS[:3]) or type(cls) is Class else None
    if type(value) is Data:
        if is_array(value) and (name == "jax.Array" or (is_jax and value.live_tracer)):
            return True
        if is_array(value):
            return False if _is_never_jax(name) or type(cls) is Class else None
        if value.kind == "tree":
            return False if _is_never_jax(name) and not name.endswith(CONTAINERS) else None
        return False if value.kind == "numpy" and is_jax else None
    if type(value) in OWN_TYPES and name.startswith(("collections.abc.", "typing.")):
        is_ordered = type(value) is not DictValue and not getattr(value, "is_set", False)
        short = name.rpartition(".")[2]
        return True if short == "Iterable" or (short == "Sequence" and is_ordered) else None
    if type(value) in OWN_TYPES and (name in NEVER_JAX or is_jax):
        return None if type(value) is ListValue and value.is_set else name == OWN_TYPES[type(value)]
    if name in PYTHON_TYPES and _is_of_no_builtin_type(value):
        return False
    if type(value) is Instance and name and FRAMEWORK_BASES.get(value.cls.family) == name:
        return True
    if type(value) is Instance and type(cls) is Class and cls.node:
        if any(base.node is cls.node for base in value.cls.lineage):
            return True
        # An annotation may name a base class of what is really passed.
        is_exact = UNSEEN not in value.slots and not value.cls.has_unknown_base
        return False if is_exact and not cls.is_interface and not cls.find(REGISTERED) else None
    return None


def _is_never_jax(name: str) -> bool:
    return name in NEVER_JAX or name.startswith(OTHER_ARRAYS)


def _is_of_no_builtin_type(value: Value) -> bool:
    if type(value) is Instance:
        is_known = not value.cls.has_unknown_base and UNSEEN not in value.slots
        return is_known and value.cls.family != "namedtuple"
    if type(value) is Foreign:
        return not value.maker.startswith("optax.")  # Its transformations are named tuples.
    return type(value) in (Function, Bound, Partial, Transformed)


def options(classes: Value) -> tuple[Value, ...]:
    items = exact_items(classes)
    return (classes,) if items is None else tuple(cls for item in items for cls in options(item))


def call_isinstance(m: Machine, call: Call) -> Value:
    if len(call.args) != 2:
        return Data("scalar")
    answers = [_answer(call.args[0], cls) for cls in options(call.args[1])]
    if True in answers or None not in answers:
        return Const(True in answers)
    classes = options(call.args[1])
    if all(map(_is_jax_type, classes)):
        return Data("scalar", identity=Identity(step=IS_JAX_ARRAY))
    named = (cls.name if type(cls) is External else cls for cls in classes)
    return _asked_of(call.first, ("isinstance", frozenset(named)))


def _asked_of(value: Value, question: Hashable) -> Data:
    """An object keeps its type, so the same question about that gets the same answer."""
    return Data("scalar", identity=value.identity.child(question) if type(value) is Data else None)


def _is_jax_type(cls: Value) -> bool:
    return is_tracer_type(cls) or (type(cls) is External and cls.name == "jax.Array")


def call_hasattr(m: Machine, call: Call) -> Value:
    value, name = call.get(0), as_text(call.get(1))
    if name == "__self__" and isinstance(value, (Bound, Function, Transformed)):
        return Const(type(value) is Bound)
    has_it = is_array(value) or is_traced_throughout(value)
    if (has_it and name in OF_EVERY_ARRAY) or (type(value) in OWN_TYPES and name in OF_CONTAINERS):
        return TRUE
    if name == "at":
        return Data("scalar", identity=Identity(step=IS_JAX_ARRAY))
    return Data("scalar", identity=answer(m, call.first, ("hasattr", name)) if name else None)


def call_callable(m: Machine, call: Call) -> Value:
    if isinstance(call.first, (Function, Bound, Partial, Transformed)):
        return TRUE
    return FALSE if is_array(call.first) else _asked_of(call.first, ("callable", None))


def call_issparse(m: Machine, call: Call) -> Value:
    return FALSE if is_array(call.first) or certain_tracer(call.first) else Data("scalar")


def call_is_array(m: Machine, call: Call) -> Value:
    """Equinox's `is_array` and `is_array_like`."""
    return TRUE if is_array(call.get(0)) else Data("scalar")


def call_isscalar(m: Machine, call: Call) -> Value:
    """NumPy's, for which no tracer is a scalar."""
    return FALSE if certain_tracer(call.first) or type(call.first) in OWN_TYPES else Data()


def excludes_a_tracer(m: Machine, test: ast.AST, left: Value, right: Value) -> bool:
    """Whether `test` asks a traced value if it `is True`, or if its `type` is one of Python's."""
    if type(right) is Const:
        is_identity = type(test) is ast.Compare and type(test.ops[0]) in (ast.Is, ast.IsNot)
        return is_identity and type(right.value) is bool and bool(certain_tracer(left))
    match test:
        case ast.Compare(ast.Call(ast.Name("type"), [ast.Name() as name])):
            value = m.evaluate(name)
            return bool(certain_tracer(value)) and all(
                type(cls) is External and cls.name in NEVER_JAX and _answer(value, cls) is False
                for cls in options(right)
            )
    return False


def narrowed(value: Value, classes: Value, holds: bool) -> Value:
    """The value on the path where `isinstance(value, classes)` is `holds`."""
    inner, listed = present(value), options(classes)
    if type(inner) is not Data:
        return inner if holds else value
    names = [cls.name if type(cls) is External else "" for cls in listed]
    is_jax = list(map(_is_jax_type, listed))
    if holds and all(is_jax):
        return inner if is_array(inner) else inner.as_kind("array")
    # A test that may tell tracers from the rest leaves nothing certain on the other side.
    if any(is_jax) != holds or any(type(cls) is Data for cls in listed):
        is_container = holds and all(name.endswith(CONTAINERS) for name in names)
        return Data("unknown", inner.tracer if is_container else None, identity=inner.identity)
    return inner if holds else value
