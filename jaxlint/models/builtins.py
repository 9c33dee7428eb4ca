"""Python's other builtins, and the parts of its library that values flow through."""

from jaxlint.domain.join import join_all, widen
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import (
    UNSEEN,
    Call,
    Class,
    Descriptor,
    Field,
    Function,
    Instance,
    Partial,
    Super,
    Transformed,
)
from jaxlint.domain.trees import constants, leaves
from jaxlint.domain.values import (
    ARRAY_KINDS,
    MEASURED,
    NONE,
    TRUTH,
    Const,
    Data,
    External,
    Foreign,
    Seq,
    Slice,
    Value,
    as_int,
    as_text,
    is_array,
    is_const,
    keyed,
    kind_of,
)
from jaxlint.models import (
    arrays,
    data,
    effects,
    fields,
    gradients,
    opaque,
    special_methods,
    typetests,
    writes,
)
from jaxlint.models.tables import each
from jaxlint.models.tracers import concretise, needs_concrete, strongest, truth, use_buffers

NAMESPACE = Class("SimpleNamespace", hashing="none")


def _convert(m: Machine, call: Call) -> Value:
    """`int`, `float`, `bool` and `complex`."""
    name, value = call.name.rpartition(".")[2], call.first
    use_buffers(m, [value], call.node)
    if name == "bool":
        known = truth(m, value, "python", "`bool()`", call.node, call.node_of(value))
        if known is not None:
            return Const(known)
        return Data("scalar", identity=value.identity.child(TRUTH) if type(value) is Data else None)
    if own := special_methods.call(m, value, f"__{name}__", call.node):
        return own if kind_of(own) == "scalar" else Data("scalar")
    if type(value) is Data:
        needs_value = name in ("float", "complex")  # Bare `grad` lets `int()` through.
        concretise(
            m, value, "python", f"`{name}()`", call.node, call.node_of(value), gradients=needs_value
        )
        if name == "int" and (notes := gradients.cut(m, value, "int()", call.node)).cut:
            return Data("scalar", notes=notes)
        if name == "float":
            step = ("function", name) if value.kind in ("scalar", "unknown") else MEASURED
            return Data(
                "scalar", None, None, effects.host_notes([value]), value.identity.child(step)
            )
    elif name == "int" and as_int(value) is not None:
        return value
    return Data("scalar", notes=effects.host_notes(call.args))


def _numeric(m: Machine, call: Call) -> Value:
    """`abs`, `round` and `pow`."""
    method = f"__{call.name.rpartition('.')[2]}__"
    if own := special_methods.call(m, call.first, method, call.node, *call.args[1:]):
        return own
    number = call.first.value if type(call.first) is Const else None
    if call.name.endswith("abs") and isinstance(number, (int, float)):
        return Const(abs(number))
    if call.name.endswith("round") and len(call.values) == 1 and not strongest(call.args):
        return Data("scalar")  # A concrete array rounds to a Python int.
    if any(leaf.kind in (*ARRAY_KINDS, "tree") for leaf in leaves(call.values)):
        return arrays.computed(m, call.values, call.node, elementwise=True)
    value = widen(call.first)
    return value.renamed() if type(value) is Data else Data()


def _divmod(m: Machine, call: Call) -> Value:
    if not any(kind_of(value) in (*ARRAY_KINDS, "tree") for value in call.args):
        return Seq((Data(), Data()))
    return Seq(tuple(arrays.computed(m, call.args, call.node, elementwise=True) for _ in range(2)))


def _text(m: Machine, call: Call) -> Value:
    if call.name.endswith("format") and as_text(call.get(1)):
        concretise(
            m,
            call.first,
            "python",
            "a format spec",
            call.node,
            call.node_of(call.first),
            gradients=True,
        )
    return data.shown(m, call.values)


def _getattr(m: Machine, call: Call) -> Value:
    owner, name = call.first, as_text(call.get(1))
    if name is None:
        if type(owner) is Instance:
            opaque.forget(m, owner)  # It may be a method, and be called.
        return (
            External("jax.random.<sampler>")
            if type(owner) is External and owner.name == "jax.random"
            else Data()
        )
    found = m.attribute(owner, name, call.node)
    is_there = type(owner) is External or (is_array(owner) and name in typetests.OF_EVERY_ARRAY)
    is_there |= (
        type(owner) is Instance and owner.slots.get(name) is found and UNSEEN not in owner.slots
    )
    if len(call.args) < 3 or is_there:
        return found
    if type(found) is Data and is_const(call.args[2], False) and not found.tracer:
        # Where the attribute is true, so is this.
        return Data(identity=found.identity.child(TRUTH))
    return join_all([found, call.args[2]])


def _setattr(m: Machine, call: Call) -> Value:
    if len(call.args) == 3:
        owner, name, value = call.first, as_text(call.args[1]), call.args[2]
        if (
            name is not None
            and type(owner) is Instance
            and owner.cls.is_frozen
            and "object" in call.name
        ):
            fields.check_static(m, owner, name, value, call.node)
            writes.assign(
                m,
                owner,
                name,
                value,
                call.node,
                target=None if owner.cls.family == "linen" else "object",
            )
        elif name is not None:
            m.set_attribute(owner, name, value, call.node)
        elif type(owner) is Instance:
            opaque.forget_attributes(m, owner)
    return NONE


def _super(m: Machine, call: Call) -> Value:
    if len(call.args) == 2 and type(call.args[0]) is Class:
        return Super(call.args[1], call.args[0])
    function, arguments = m.frame.function, m.frame.arguments
    owner = (
        function.class_scope.slots.get("__class__") if function and function.class_scope else None
    )
    return Super(arguments[0], owner) if type(owner) is Class and arguments else Data()


def _type(m: Machine, call: Call) -> Value:
    value = call.first
    return value.cls if type(value) is Instance and value.cls.node else Data()


def _descriptor(m: Machine, call: Call) -> Value:
    return Descriptor(call.name.rpartition(".")[2], call.first, call.get(1, "fset"))


def _partial(m: Machine, call: Call) -> Value:
    if not call.args:
        return Data()
    function = call.first
    bound = Partial(
        function,
        tuple(call.args[1:]),
        dict(call.kwargs),
        call.is_open,
        call.name.endswith("Partial"),
    )
    if call.rest:
        return Data()
    return bound


def _wraps(m: Machine, call: Call) -> Value:
    if len(call.args) == 1 and "wrapped" not in call.kwargs:
        return Partial(External("functools.update_wrapper"), (), {"wrapped": call.args[0]})
    wrapper = call.first
    if type(wrapper) is not Function:
        return wrapper
    return Function(
        wrapper.node, wrapper.closure, wrapper.defaults, wrapper.class_scope, call.get(1, "wrapped")
    )


def _cache(m: Machine, call: Call) -> Value:
    if call.args and type(call.args[0]) is not Const:
        return Transformed("functools.cache", call.first, {}, m.at(call.node))
    return External("functools.cache")


def _namedtuple(m: Machine, call: Call) -> Value:
    given = constants(call.get(1, "field_names") or Data())
    if not given:
        return Data()
    fields = " ".join(map(str, given)).replace(",", " ").split()
    return Class(
        as_text(call.get(0)) or "",
        fields=dict.fromkeys(fields, Field()),
        family="namedtuple",
        hashing="fields",
    )


def _namespace(m: Machine, call: Call) -> Value:
    return Instance(NAMESPACE, keyed(call.kwargs))


def _vars(m: Machine, call: Call) -> Value:
    """A variable that holds an object's attributes may be used to change them."""
    if (
        type(owner := call.first) is Instance
        and getattr(m.frame.statement, "value", 0) is call.node
    ):
        opaque.forget_attributes(m, owner)
    return Data()


def _import_module(m: Machine, call: Call) -> Value:
    name = as_text(call.get(0, "name")) or ""
    return External(name) if name in ("jax", "jax.numpy", "jax.lax", "jax.random") else Data()


def _slice(m: Machine, call: Call) -> Value:
    bounds = [NONE, *call.args, NONE] if len(call.args) == 1 else [*call.args, NONE]
    return Slice(tuple(bounds[:3])) if len(bounds) >= 3 and not call.is_open else Data()


def _exit(m: Machine, call: Call) -> Value:
    m.dead = True
    return Data()


def _hash(m: Machine, call: Call) -> Value:
    if is_array(call.first):
        needs_concrete(m, call, call.first, "index", "hashing", gradients=True)
    return Data("scalar")


def _index(m: Machine, call: Call) -> Value:
    if not special_methods.call(m, call.first, "__index__", call.node):
        needs_concrete(m, call, call.get(0), "index", "`operator.index`")
    return Data("scalar")


MODELS: dict[str, Model] = {
    **each(_convert, "int float bool complex", "builtins."),
    **each(_numeric, "abs round pow", "builtins."),
    **each(_text, "str repr format", "builtins."),
    **each(_descriptor, "staticmethod classmethod property", "builtins."),
    **each(_setattr, "setattr object.__setattr__", "builtins."),
    **each(lambda m, call: Data("scalar"), "id issubclass", "builtins."),
    "builtins.hash": _hash,
    "builtins.callable": typetests.call_callable,
    "builtins.hasattr": typetests.call_hasattr,
    **each(_wraps, "wraps update_wrapper", "functools."),
    **each(_cache, "cache lru_cache", "functools."),
    **each(_partial, "functools.partial jax.tree_util.Partial equinox.Partial"),
    "builtins.divmod": _divmod,
    "builtins.getattr": _getattr,
    "builtins.isinstance": typetests.call_isinstance,
    "builtins.open": lambda m, call: Foreign("file"),
    "builtins.slice": _slice,
    "builtins.super": _super,
    "builtins.type": _type,
    "builtins.vars": _vars,
    "collections.namedtuple": _namedtuple,
    "functools.cached_property": _descriptor,
    "logging.getLogger": lambda m, call: Foreign("logger"),
    "operator.index": _index,
    "sys.exit": _exit,
    **each(_namespace, "types.SimpleNamespace argparse.Namespace"),
    "functools.partialmethod": lambda m, call: Descriptor("partialmethod", _partial(m, call)),
    "importlib.import_module": _import_module,
    "typing.cast": lambda m, call: call.get(1, "val") or Data(),
}
