"""What an annotation says about a value that is otherwise unknown."""

import ast

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import FILTERED, UNSEEN, Class, Function, Instance, Scope
from jaxlint.domain.values import (
    NONE,
    Data,
    Foreign,
    Maybe,
    Seq,
    Value,
    as_int,
    kind_of,
    many,
    present,
)
from jaxlint.engine.traits import traits_of
from jaxlint.engine.type_reading import Items, Meaning, has_instances, read
from jaxlint.models import opaque


def refine(
    m: Machine, value: Value, annotation: ast.expr, scope: Scope, *, is_constant: bool = False
) -> Value:
    """If it `is_constant`, only a traced value is believed to be the array that it is called."""
    inner = present(value)
    if type(inner) is not Data or inner.kind not in ("unknown", "tree"):
        return value
    if inner.identity.step == "shape":
        return value  # It is often annotated as an array, and is a tuple all the same.
    meaning, is_optional = read(m, annotation, scope)
    if is_constant and not inner.tracer and meaning in ("array", "mask"):
        return value
    refined = _apply(m, inner, meaning)
    if refined is inner:
        return value
    # An argument that a transform traces is taken to be there.
    may_be_absent = type(value) is Maybe or (is_optional and inner.kind != "tree")
    return Maybe(refined) if may_be_absent else refined


def refine_result(m: Machine, result: Value, function: Function) -> Value:
    """What is computed from a tracer, and is promised to be an array, is taken to be traced."""
    promise = getattr(function.node, "returns", None)
    if promise is None or type(result) is not Data or result.kind != "unknown":
        return result
    is_abstract = traits_of(function).is_placeholder
    if not is_abstract and (
        not result.tracer or type(read(m, promise, function.closure)[0]) is Items
    ):
        return result
    refined = refine(m, result, promise, function.closure, is_constant=True)
    if type(refined) is Instance and is_abstract:
        return refined  # An abstract method's annotation is all that there is to know.
    if type(refined) is not Data or refined.kind not in ("array", "mask"):
        return result
    return refined.with_notes(refined.notes._replace(is_promised=True))


def refine_variable(m: Machine, value: Data, annotation: ast.expr) -> Value:
    """`model: Net = nnx.merge(...)`. A class is believed, and an array is not."""
    is_a_class = m.frame.function and type(read(m, annotation, m.frame.scope)[0]) is Class
    return refine(m, value, annotation, m.frame.scope) if is_a_class else value


def as_shown_by(value: Value, cls: Value) -> Value:
    """`isinstance(value, cls)`, or a default of that class, says as much as an annotation."""
    if type(value) is not Data or value.kind not in ("unknown", "tree"):
        return value
    return _as_instance(value, cls) if type(cls) is Class and has_instances(cls) else value


def _as_instance(value: Data, cls: Class) -> Instance:
    is_traced = value.kind == "tree"
    slots: dict[object, Value] = {UNSEEN: NONE} if is_traced else {UNSEEN: NONE, FILTERED: NONE}
    instance = Instance(cls, slots, value.identity, value.tracer)
    # A transform hands its function a copy; anything else may be as old as its name.
    instance.born = instance.born if value.tracer else value.identity.born
    return instance


def _as_the_same_instance(m: Machine, value: Data, cls: Class) -> Instance:
    """What one callee stores in an unknown object is there for the next that is given it."""
    if value.tracer or cls.is_frozen:
        return _as_instance(value, cls)
    seen_as = opaque.current_identity(m, value.identity), cls
    if seen_as not in m.run.instances:
        m.run.instances[seen_as] = _as_instance(value, cls)
    return m.run.instances[seen_as]


def item_of(m: Machine, container: Data, item: Value, index: Value | None) -> Value:
    """An item as its container's annotation has it. With no `index`, it is iterated over."""
    items: Items | None = m.run.item_types.get(container.identity)
    if items is None or type(item) is not Data or item.kind not in ("unknown", "tree"):
        return item
    if (index is None) if items.is_mapping else (kind_of(index) == "text"):
        return item  # It is a key, or the annotation is wrong.
    count, position = len(items.meanings), as_int(index)
    if count > 1 and position not in range(-count, count):
        return item
    meaning = items.meanings[(position or 0) % count]
    if m.staging and not item.tracer and meaning in ("array", "mask"):
        return item  # A constant of a trace is often of NumPy.
    return _apply(m, item.as_kind(container.kind), meaning) if meaning != "unknown" else item


def view_of(m: Machine, table: Data, method: str, view: Value) -> Value:
    """`table.values()` or `table.items()`, as the table's annotation has its values."""
    unknown = Data(table.kind, table.tracer)
    value = item_of(m, table, unknown, Data())
    if type(value) is not Instance:
        return view
    return many(Seq((Data(), value)) if method == "items" else value)


def _apply(m: Machine, value: Data, meaning: Meaning) -> Value:
    if type(meaning) is Items:
        m.run.item_types[value.identity] = meaning
        return value
    is_traced = value.kind == "tree"
    if type(meaning) is Class:
        return _as_the_same_instance(m, value, meaning)
    if meaning in ("scalar", "numeric", "numpy", "any array") and is_traced:
        return value.as_kind("array")
    if meaning == "any array" and value.tracer and value.tracer.trace.kind == "layer":
        return value.as_kind("array")
    if meaning == "numpy" or (meaning == "option" and not is_traced):
        return Data(identity=value.identity)  # Static here, but often written for a JAX array too.
    if meaning == "dropout":
        return value if is_traced else Foreign("equinox.nn.Dropout")
    if meaning in ("scalar", "text"):
        return Data(meaning, identity=value.identity)
    if meaning in ("array", "key", "mask", "ref", "variable"):
        return value.as_kind(meaning)
    return value
