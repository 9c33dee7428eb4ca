"""Static parts of a pytree that hold an array, whoever makes the pytree."""

import ast

from jaxlint.domain.hazards import StaticArray
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Class, Field, Function, Instance, Scope
from jaxlint.domain.trees import exact_items
from jaxlint.domain.values import NONE, Data, Seq, is_array, is_number, present
from jaxlint.engine import annotations
from jaxlint.models import fields
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes

# A tuple of such numbers is often annotated as an array.
SIZES = regex(r"shape|size|dim|ax[ei]s")


def check(m: Machine, module: Scope) -> None:
    """By annotation. Call last: where an array was seen to go in, the finding is there."""
    for cls in module.slots.values():
        if type(cls) is not Class or cls.family != "equinox" or cls.source is not module.source:
            continue
        for statement in cls.node.body if cls.node else ():
            name = getattr(statement.target, "id", "") if type(statement) is ast.AnnAssign else ""
            if name in cls.fields and _is_an_array(m, cls, name):
                m.emit(StaticArray(m.at(statement), name, cls.name, is_declared=True))


def check_flattening(instance: Instance, node: Node, m: Machine) -> None:
    """`instance` is as its constructor leaves it."""
    parts = exact_items(m.call_method(instance, "tree_flatten", node))
    if parts and len(parts) == 2:
        fields.check_auxiliary(m, instance, parts[1], m.at(node))


def _is_an_array(m: Machine, cls: Class, name: str) -> bool:
    field = cls.fields[name]
    if not (field.is_declared_static and field.annotation and field.scope) or SIZES.search(name):
        return False
    if field.annotation in m.run.given_no_array:
        return False
    if fields.is_reported(m, cls, name) or _may_be_hashable(cls, field, name):
        return False
    return is_array(present(annotations.refine(m, Data(), field.annotation, field.scope)))


def _may_be_hashable(cls: Class, field: Field, name: str) -> bool:
    """Whether the class's own code may put something else in it than what its caller gives."""
    if field.converter is not None:
        converter = field.converter.name if type(field.converter) is Function else ""
        return not converter.endswith("array")
    if is_number(field.default or NONE) or type(field.default) is Seq:
        return True
    return any(
        not _is_given_as_an_array(method, getattr(statement, "value", statement))
        for method in cls.methods()
        for statement in scopes.own_statements(method)
        if f"self.{name}" in map(scopes.dotted_name, scopes.targets(statement))
    )


def _is_given_as_an_array(method: scopes.FunctionNode, value: ast.AST) -> bool:
    rebound = {name for s in scopes.own_statements(method) for name in scopes.bound_names(s)}
    return any(
        parameter.arg == scopes.dotted_name(value) and parameter.arg not in rebound
        for parameter in (*method.args.args, *method.args.kwonlyargs)
        if not (written := scopes.declared_type(parameter)) or "rray" in written
    )
