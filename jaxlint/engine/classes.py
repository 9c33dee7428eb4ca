"""Defining classes and making their instances."""

import ast

from jaxlint.domain.context import Frame
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import (
    REGISTERED,
    UNSEEN,
    Call,
    Class,
    Descriptor,
    Family,
    Field,
    Function,
    FunctionNode,
    Imported,
    Instance,
    Scope,
)
from jaxlint.domain.values import (
    NONE,
    Data,
    External,
    Value,
    is_none,
    present,
)
from jaxlint.engine import budgets, enums, names, record_fields
from jaxlint.models import frameworks, linen_scopes, opaque, training
from jaxlint.models.tables import names as words
from jaxlint.syntax.scopes import bound_names, dotted_name, own_statements

VARIABLE_HOOKS = ("__init", "__new", "__get", "__set", "on_", "get_", "set_", "create_", "value")
FAMILY_OF_BASE: dict[str, Family] = {
    "typing.NamedTuple": "namedtuple",
    "equinox.Module": "equinox",
    "equinox.nn.StatefulLayer": "equinox",
    "flax.linen.Module": "linen",
    "flax.linen.RNNCellBase": "linen",
    "flax.nnx.Module": "nnx",
    "flax.nnx.Object": "nnx",
    "flax.nnx.Pytree": "nnx",
    "flax.struct.PyTreeNode": "struct",
}
FAMILY_OF_DECORATOR: dict[str, Family] = {
    "dataclasses.dataclass": "dataclass",
    "chex.dataclass": "struct",
    "flax.struct.dataclass": "struct",
    "jax.tree_util.register_dataclass": "struct",
}
PLAIN = ("plain", "dataclass")
REGISTERING = words("flax.struct.dataclass") | words(
    "register_dataclass register_pytree_node_class register_pytree_with_keys_class",
    "jax.tree_util.",
)
EMPTY_BASES = words("builtins.object abc.ABC typing.Generic typing.Protocol")
INTERFACE_BASES = ("typing.Protocol", "typing.TypedDict", "enum.")
# Diffrax, Lineax and Optimistix each have a `RESULTS` that is meant to be extended.
ENUMERATIONS = (".Enumeration", ".RESULTS")
NEW_OBJECTS = ("super().__new__(cls)", "object.__new__(cls)")
# These get no instance, though they have no decorator to say so.
IMPLICIT_DESCRIPTORS = {
    "__init_subclass__": "classmethod",
    "__class_getitem__": "classmethod",
    "__new__": "staticmethod",
}


def define(m: Machine, node: ast.ClassDef) -> None:
    bases = [present(m.evaluate(base)) for base in node.bases]
    cls = _inherit(node, bases)
    cls.source = m.frame.scope.source
    scope = Scope(m.frame.scope.source, m.frame.scope, is_class=True)
    scope.slots["__class__"] = cls
    outer = m.frame
    m.frame = Frame(scope, None, outer.caller, depth=outer.depth)
    for statement in node.body:
        m.execute([statement])
        m.dead = False  # A default that seems to raise must not hide the methods below it.
    if m.frame.returns.mark:
        m.store.release(m.frame.returns.mark)
    m.frame = outer
    cls.state.slots = {
        name: (m.member(value.module, value.name) or Data()) if type(value) is Imported else value
        for name, value in scope.slots.items()
        if name != "__class__"
    }
    for name, kind in IMPLICIT_DESCRIPTORS.items():
        if type(member := cls.state.slots.get(name)) is Function:
            cls.state.slots[name] = Descriptor(kind, member, None)
    enums.make_members(cls, bases)
    cls.fields |= record_fields.declared(node, cls, outer.scope)
    result: Value = cls
    _settle_hashing(cls, node)
    if _loses_registration(cls):
        cls.registration = "lost"
    for decorator in reversed(node.decorator_list):
        result = _decorate(m, decorator, cls, result)
    if cls.family in ("plain", "nnx"):
        # Such a class has no generated constructor: a value beside an annotation is a member.
        cls.fields = {name: field for name, field in cls.fields.items() if cls.find(name) is None}
    if scope.source is m.run.source:
        m.unentered.append(cls)
        if cls.family == "linen":
            linen_scopes.check_definition(m, cls)
    names.bind(m, node.name, result, node)


def _inherit(node: ast.ClassDef, bases: list[Value]) -> Class:
    cls = Class(node.name, node)
    lineage: list[Class] = []
    for base in reversed(bases):
        name = base.name if type(base) is External else ""
        if name == "flax.training.train_state.TrainState":
            base = training.TRAIN_STATE
        if type(base) is Class:
            lineage[:0] = base.lineage
            cls.fields |= _inherited_fields(base)
            if base.family != "plain" and (base.family != "dataclass" or cls.family == "plain"):
                cls.family = base.family
            cls.has_unknown_base |= base.has_unknown_base
            cls.is_typed_dict |= base.is_typed_dict
            cls.is_enumeration |= base.is_enumeration or base.name == "Enumeration"
            cls.is_frozen, cls.hashing = cls.is_frozen or base.is_frozen, base.hashing
        elif name in FAMILY_OF_BASE:
            cls.family = FAMILY_OF_BASE[name]
            cls.is_frozen = cls.family in ("equinox", "linen", "struct")
            cls.hashing = "other" if cls.family in ("linen", "nnx") else "fields"
        else:
            cls.has_unknown_base |= name not in EMPTY_BASES
            cls.is_variable |= name in frameworks.VARIABLES and not any(map(_is_a_hook, node.body))
            cls.is_haiku |= name in ("haiku.Module", "haiku.RNNCore")
            cls.is_interface |= name.startswith(INTERFACE_BASES)
            cls.is_typed_dict |= name == "typing.TypedDict"
            cls.is_enumeration |= name.endswith(ENUMERATIONS)
    if node.keywords:  # A metaclass may register it, and an option may thaw it.
        cls.is_frozen &= all(keyword.arg == "strict" for keyword in node.keywords)
    # Keeping each class's last place puts a shared base after all that derive from it.
    cls.ancestors = tuple(reversed(dict.fromkeys(reversed(lineage))))
    if len(cls.ancestors) > budgets.ANCESTORS:
        cls.ancestors, cls.has_unknown_base = cls.ancestors[: budgets.ANCESTORS], True
    # An unknown base may have fields of its own, which come first.
    cls.takes_fields_in_order = not cls.has_unknown_base
    return cls


def _inherited_fields(base: Class) -> dict[str, Field]:
    """The annotations of a plain mixin give no parameters to a generated constructor."""
    if base.family != "plain" or base.has_unknown_base:
        return base.fields
    return {name: field._replace(in_init=False) for name, field in base.fields.items()}


def _loses_registration(cls: Class) -> bool:
    """JAX goes by the exact type, and nothing here can register a subclass as it is made."""
    if cls.family not in (*PLAIN, "struct") or cls.has_unknown_base:
        return False
    if all(base.registration == "unknown" for base in cls.ancestors):
        return False
    return not cls.find("__init_subclass__") and not any(
        base.node is None or _has_a_metaclass(base.node) for base in cls.lineage
    )


def _has_a_metaclass(node: ast.ClassDef) -> bool:
    return any(k.arg == "metaclass" and "ABC" not in ast.dump(k) for k in node.keywords)


def _settle_hashing(cls: Class, node: ast.ClassDef) -> None:
    if "__hash__" in cls.members:
        cls.hashing = "none" if is_none(cls.members["__hash__"]) else "other"
    elif "__eq__" in cls.members:
        cls.hashing = "none" if cls.family == "plain" else "other"
    if _has_a_metaclass(node):
        cls.members[REGISTERED] = cls


def _apply_options(cls: Class, decorator: str, node: ast.expr) -> None:
    """What `@dataclass(frozen=..., eq=...)` and its kin do to a class."""
    keywords = node.keywords if isinstance(node, ast.Call) else []
    options = {keyword.arg: getattr(keyword.value, "value", ...) for keyword in keywords}
    is_struct = decorator == "flax.struct.dataclass"
    is_frozen = options.get("frozen", is_struct)
    cls.is_frozen |= is_frozen is True and (is_struct or decorator == "chex.dataclass")
    if decorator == "chex.dataclass" and options.get("mappable_dataclass") is not False:
        cls.takes_fields_in_order = False  # Like `dict`, it takes a mapping of them.
    if decorator.endswith("register_dataclass") or "__hash__" in cls.members:
        return
    if options.get("eq", True) is not True or not all(type(o) is bool for o in options.values()):
        cls.hashing = "other"
    else:
        cls.hashing = "fields" if is_frozen or options.get("unsafe_hash") else "none"


def _decorate(m: Machine, node: ast.expr, cls: Class, current: Value) -> Value:
    maker = m.evaluate(node.func) if isinstance(node, ast.Call) else None
    is_known = type(maker) is External and maker.name in FAMILY_OF_DECORATOR
    decorator = maker if maker and is_known else m.evaluate(node)
    name = decorator.name if type(decorator) is External else ""
    if name != "dataclasses.dataclass":
        # A framework's base registers each subclass, whatever decorates it.
        is_alone = name in REGISTERING and (cls.registration == "lost" or cls.family in PLAIN)
        cls.registration = "decorator" if is_alone else "unknown"
    if name in FAMILY_OF_DECORATOR:
        if cls.family in PLAIN:
            cls.family = FAMILY_OF_DECORATOR[name]
        _apply_options(cls, name, node)
        return current
    if "tree_util.register_" in name and cls.family == "namedtuple":
        cls.family = "dataclass"  # JAX no longer takes it apart field by field.
    result = m.call(decorator, Call(node, [current]))
    m.dead = False
    if type(result) is Class and not (result is cls and _is_named_a_dataclass(node)):
        return result
    # Most class decorators register the class and hand it back.
    if "register" in name:
        return current
    cls.has_unknown_base = True
    if cls.family == "plain" and _is_named_a_dataclass(node) and not cls.find("__init__"):
        cls.family = "dataclass"  # Many a library has its own, which also makes a pytree.
    else:
        cls.takes_fields_in_order = False
    return current


def _is_named_a_dataclass(decorator: ast.expr) -> bool:
    head = decorator.func if isinstance(decorator, ast.Call) else decorator
    if isinstance(decorator, ast.Call) and dotted_name(head).endswith("partial") and decorator.args:
        head = decorator.args[0]
    return dotted_name(head).endswith(("dataclass", "struct"))


def _makes_its_own_instances(cls: Class) -> bool:
    """Whether each `__new__` only notes something, and then asks its base for an object."""
    if not cls.find("__new__"):
        return True
    hooks = [hook.node for base in cls.lineage for hook in base.definitions.get("__new__", ())]
    return bool(hooks) and not cls.has_unknown_base and all(map(_returns_a_new_object, hooks))


def _returns_a_new_object(hook: FunctionNode) -> bool:
    body = own_statements(hook)
    if any("cls" in bound_names(statement) for statement in body):
        return False
    results = [s.value for s in body if type(s) is ast.Return]
    name = dotted_name(results[0]) if len(results) == 1 and results[0] else ""
    made = [getattr(s, "value", None) for s in body if name in bound_names(s)] or results
    return bool(made) and all(value and ast.unparse(value) in NEW_OBJECTS for value in made)


def construct(m: Machine, cls: Class, call: Call) -> Value:
    if cls.is_typed_dict:
        return m.call(External("builtins.dict"), call)
    if cls.is_interface and len(call.values) == 1 and (member := enums.with_value(cls, call.first)):
        return member
    if cls.is_interface or not _makes_its_own_instances(cls):
        return opaque.call_unknown(m, call)
    if cls.is_variable:
        return frameworks.make_variable(m, call)
    if cls.family == "linen":
        linen_scopes.check_creation(m, cls.name, call)
    instance = Instance(cls, {UNSEEN: NONE} if cls.find("__new__") else {})  # It may set some.
    generated = cls.family not in ("plain", "nnx")
    owner = cls.owner_of("__init__")
    if generated and owner is not cls and (owner is None or cls.family != "equinox"):
        init_only = record_fields.fill(m, instance, call)
        if cls.find("__post_init__"):
            m.call_method(instance, "__post_init__", call.node, *init_only)
    elif owner is not None:
        instance.slots |= {
            name: field.default
            for name, field in cls.fields.items()
            if field.default and not field.is_init_only
        }
        m.call(m.attribute(instance, "__init__", call.node), call)
        record_fields.convert(m, instance)
    else:
        opaque.call_unknown(m, call)
        if call.values or call.is_open:  # An unseen constructor may replace the class's values.
            instance.slots[UNSEEN] = NONE
    if m.traces and cls.family == "equinox" and cls.find("__check_init__"):
        m.call_method(instance, "__check_init__", call.node)
    return instance


def _is_a_hook(statement: ast.stmt) -> bool:
    """A method that may change how an NNX variable is made, read or written."""
    return type(statement) is ast.FunctionDef and statement.name.startswith(VARIABLE_HOOKS)
