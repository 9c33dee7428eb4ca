"""Reading and assigning attributes."""

from jaxlint.domain.join import join_all
from jaxlint.domain.layouts import Mesh, Sharding, Spec
from jaxlint.domain.machine import Machine
from jaxlint.domain.members import member_of
from jaxlint.domain.objects import (
    FILTERED,
    SET_UP,
    UNSEEN,
    Bound,
    Call,
    Class,
    Descriptor,
    DictValue,
    Function,
    Instance,
    ListValue,
    Module,
    Partial,
    Super,
    Transformed,
)
from jaxlint.domain.trees import item_at
from jaxlint.domain.values import (
    Const,
    Data,
    External,
    Foreign,
    Identity,
    Indexer,
    Method,
    OneOf,
    Seq,
    Value,
    is_array,
    kind_of,
    present,
)
from jaxlint.engine import annotations
from jaxlint.models import (
    bags,
    caches,
    captures,
    class_text,
    data,
    fields,
    flattening,
    frameworks,
    kept_keys,
    library,
    linen,
    linen_scopes,
    methods,
    nnx_state,
    optimizers,
    seeds,
    sharding,
    tables,
    training,
    weights,
    writes,
)
from jaxlint.source import Node

CONSTANTS: dict[str, object] = {
    "typing.TYPE_CHECKING": True,
    **{f"{module}.newaxis": None for module in ("jax.numpy", "numpy")},
    **{f"{module}.__name__": module for module in ("jax.numpy", "numpy")},
}
NUMPY_MAKERS = tables.names(
    "arange array asarray concatenate full linspace ones stack zeros", "np."
)
NUMBERS = ("pi", "e", "inf", "nan")


def load(m: Machine, owner: Value, name: str, node: Node) -> Value:
    owner = present(owner)
    if type(owner) is External:
        return external_attribute(owner, name)
    if type(owner) is Instance:
        return _instance_attribute(m, owner, name, node)
    if type(owner) is Data:
        return data.attribute(m, owner, name, node)
    if type(owner) is Module:
        value = m.member(owner, name) or Data()
        if m.captures is not None and (scope := m.module_scope(owner)):
            captures.capture(m, scope, name, value, node)
        return value
    if type(owner) is Class:
        member = _member(m, owner, name, node)
        if member is None and name == "create" and training.TRAIN_STATE in owner.lineage:
            return Method(owner, name)
        if name == "__name__" and owner.node:
            return Const(owner.name)
        if member and kind_of(member) == "text" and owner.is_enumeration:
            return Data()
        if type(member) is Seq and owner.is_interface and owner.find("__new__"):
            return Data()  # An enum's member, which is made from these.
        return _bind(m, member, None, owner, node) if member else Data()
    if type(owner) is Super:
        return _inherited(m, owner, name, node)
    if constant := member_of(owner):
        own = {"name": Const(constant.name), "value": constant.value}.get(name)
        found = own or constant.cls.find(name)
        return _bind(m, found, owner, constant.cls, node) if found else Data()
    if type(owner) is Function and name == "__name__" and not owner.wrapped:
        return Const(owner.name)
    if type(owner) is Foreign:
        return methods.foreign_attribute(owner, name)
    if isinstance(owner, (Mesh, Sharding, Spec)):
        return sharding.attribute(owner, name)
    if type(owner) is Descriptor and name == "setter":
        return Partial(External("builtins.property"), (owner.function,), {})
    if type(owner) is OneOf and all(type(option) is External for option in owner.options):
        return Data()  # One of several backends, such as NumPy or `jax.numpy`.
    if type(owner) is Seq and name in tables.RESULT_FIELDS and _is_of_arrays(owner):
        return item_at(owner, name)
    if type(owner) is Bound and name in ("clear_cache", "_clear_cache"):
        owner = owner.function
    has_methods = isinstance(owner, (ListValue, DictValue, Const, Seq, Indexer, Transformed))
    return Method(owner, name) if has_methods and not name.startswith("__") else Data()


def _is_of_arrays(result: Seq) -> bool:
    return not result.exact and bool(result.items) and is_array(result.items[0])


def external_attribute(owner: External, name: str) -> Value:
    if known := owner.members.get(name):
        return known
    dotted = f"{owner.name}.{name}"
    if dotted in CONSTANTS:
        return Const(CONSTANTS[dotted])
    if name in NUMBERS and owner.name in ("math", "numpy", "jax.numpy"):
        return Data("scalar")
    return owner.members.setdefault(name, library.external(dotted))


def _member(m: Machine, cls: Class, name: str, node: Node) -> Value | None:
    owner = cls.owner_of(name)
    if owner is None:
        return None
    captures.capture(m, owner.state, name, owner.members[name], node)
    return owner.members[name]


def _bind(m: Machine, member: Value, instance: Value | None, cls: Class, node: Node) -> Value:
    if type(member) is Descriptor:
        if member.kind == "staticmethod":
            return member.function
        if member.kind == "partialmethod":
            return _bind_partial(member.function, instance)
        if member.kind == "classmethod":
            return Bound(member.function, cls)
        return m.call(member.function, Call(node, [instance])) if instance else member
    if instance and isinstance(member, (Function, Transformed)):
        return Bound(member, instance)
    if instance and type(member) is OneOf:
        return join_all(_bind(m, option, instance, cls, node) for option in member.options)
    return member


def _bind_partial(method: Value, instance: Value | None) -> Value:
    if instance is None or type(method) is not Partial or type(method.function) is Descriptor:
        return Data()
    return Partial(Bound(method.function, instance), method.args, method.kwargs, method.is_open)


def _instance_attribute(m: Machine, instance: Instance, name: str, node: Node) -> Value:
    cls = instance.cls
    value: Value | None = instance.slots.get(name)
    if value is not None:
        if m.captures is not None:
            captures.capture(m, instance, name, value, node)
        return value
    member = _member(m, cls, name, node) if name not in cls.fields else None
    if type(member) is Instance and member.cls.find("__get__"):
        return data.part(m, instance.identity, name, Data())  # A descriptor of the program's own.
    if type(member) is Data and UNSEEN in instance.slots:  # It may be only a field's default.
        if member.kind == "unknown":
            return data.part(m, instance.identity, name, member.renamed())
        if member.kind == "key" and instance.tracer:  # The transform's argument brings its own.
            return data.part(m, instance.identity, name, Data("key", instance.tracer))
        member = Data(member.kind, identity=member.identity) if member.shape else member
    if member is not None and not (type(member) is Const and UNSEEN in instance.slots):
        if type(member) is Descriptor and member.kind == "cached_property":
            return caches.cached_property(m, instance, name, member.function, node)
        return _bind(m, member, instance, cls, node)
    if methods.inherits_method(instance, name):
        return Method(instance, name)
    if name == "__class__":
        return cls
    if inner := bags.wrapped_by(instance, name):
        return _instance_attribute(m, inner, name, node)
    if cls.family == "linen" and SET_UP not in instance.slots and name not in cls.fields:
        linen.set_up(m, instance, node)
        if name in instance.slots and linen_scopes.is_unbound(m, instance, node):
            linen_scopes.check_use(m, instance, f"{cls.name}.{name}", node)
        return _instance_attribute(m, instance, name, node)
    value = _unseen_field(m, instance, name)
    captures.capture(m, instance, name, value, node)
    return value


def _unseen_field(m: Machine, instance: Instance, name: str) -> Value:
    """A field of an object that was made elsewhere, as far as its annotation tells."""
    field = instance.cls.fields.get(name)
    if field is None and _may_be_a_key_property(instance, name):
        return Data()
    if _is_a_numpy_table(instance, name):
        return data.part(m, instance.identity, name, Data("numpy"))
    tracer = None if field and field.static else weights.tracer_of(instance, name)
    is_filtered = FILTERED in instance.slots or instance.cls.family == "nnx"
    is_child = (field and instance.cls.is_record) or (
        tracer and name in flattening.leaves_of(instance.cls)
    )
    is_leaf = is_child and not is_filtered
    value = data.part(
        m, instance.identity, name, Data("tree" if tracer and is_leaf else "unknown", tracer)
    )
    if field is None and UNSEEN in instance.slots and instance.cls.family != "linen":
        field = class_text.typed_by_constructor(instance.cls).get(name)
    if field and field.annotation and field.scope and (tracer or not _holds_numpy(instance, name)):
        value = annotations.refine(m, value, field.annotation, field.scope)
        if type(value) is Instance:
            value.born = instance.born
            m.store.write(instance, name, value)
    return value


def _holds_numpy(instance: Instance, name: str) -> bool:
    return any(maker.startswith("np.") for maker in class_text.makers(instance.cls).get(name, ()))


def _is_a_numpy_table(instance: Instance, name: str) -> bool:
    """No transform can have put a tracer in its place, as the object is no pytree."""
    cls = instance.cls
    if cls.family != "plain" or instance.tracer or UNSEEN not in instance.slots:
        return False
    makers = class_text.makers(cls).get(name)
    return bool(makers and makers <= NUMPY_MAKERS) and not cls.may_be_node


def _may_be_a_key_property(instance: Instance, name: str) -> bool:
    """A mixin's `self.rng` that nothing assigns may give a new key on each read."""
    if UNSEEN not in instance.slots or not seeds.is_key_name(name):
        return False
    return name not in class_text.stored(instance.cls)


def _inherited(m: Machine, proxy: Super, name: str, node: Node) -> Value:
    receiver = proxy.receiver
    cls = (
        receiver.cls
        if type(receiver) is Instance
        else receiver
        if type(receiver) is Class
        else proxy.after
    )
    lineage = cls.lineage
    start = next(
        (i for i, base in enumerate(lineage) if base.node is proxy.after.node), len(lineage)
    )
    for base in lineage[start + 1 :]:
        if name in base.members and base.node is not proxy.after.node:
            return _bind(
                m, base.members[name], None if type(receiver) is Class else receiver, cls, node
            )
    if name == "__setattr__" and not cls.has_unknown_base:
        return Partial(External("builtins.object.__setattr__"), (receiver,), {})
    # A constructor that is not seen stores what it is given.
    return External("builtins.object.__init__") if name == "__init__" else Data()


def store(m: Machine, owner: Value, name: str, value: Value, node: Node) -> None:
    owner = present(owner)
    if m.steps_taken:
        optimizers.stored(m, value)
    if type(owner) is Foreign:
        fields.assign_to_layer(m, owner, name, node)
        if name in frameworks.FLAGS:
            nnx_state.set_mode(m, owner, name, {})
    elif type(owner) is Data:
        if owner.kind == "variable":
            nnx_state.changed(m, owner, node)
        if name != "value":  # That is how a Flax variable is updated, under a trace too.
            writes.outer_write(
                m, owner, name, [value], node, accumulates=writes.reads_itself(m, node)
            )
        kept_keys.stored(m, data.part(m, owner.identity, name, Data()), value, node)
        data.store_part(m, owner.identity, name, value)
    elif type(owner) is Instance:
        _store_in_instance(m, owner, name, value, node)
    elif type(owner) is Module and (scope := m.module_scope(owner)):
        writes.assign(m, scope, name, value, node, target="variable")
    elif type(owner) is Class:
        writes.assign(m, owner.state, name, value, node)
    elif type(owner) is Function:
        # Its attributes are not followed, but they live as long as its definition.
        holder = Data(identity=Identity(owner.closure.born))
        writes.outer_write(m, holder, name, [value], node, accumulates=writes.reads_itself(m, node))


def _store_in_instance(m: Machine, owner: Instance, name: str, value: Value, node: Node) -> None:
    member = owner.cls.find(name)
    if type(member) is Descriptor and member.setter:
        m.call(member.setter, Call(node, [owner, value]))
        return
    if type(member) is Instance and member.cls.find("__set__"):
        m.store.write(owner, name, Data())  # The descriptor decides what is stored.
        return
    if fields.is_frozen_write(m, owner, name, node):
        m.store.write(owner, name, value)
        return
    fields.check_static(m, owner, name, value, node)
    if owner.cls.family == "nnx" and UNSEEN not in owner.slots:
        nnx_state.changed(m, owner, node)
    if m.spends:
        previous = owner.slots.get(name) or data.part(m, owner.identity, name, Data())
        kept_keys.stored(m, previous, value, node)
        if m.frame.name == "__init__":
            kept_keys.initialised(m, owner, name, value, node)
    # Linen assigns in `setup`, and NNX carries its own updates out of a transform.
    is_managed = owner.cls.family in ("linen", "nnx")
    if type(value) is Data and is_array(value) and owner.cls.find("__setattr__"):
        value = value.as_kind("unknown")  # The class may store something else in its place.
    writes.assign(m, owner, name, value, node, target=None if is_managed else "object")
