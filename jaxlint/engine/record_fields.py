"""The fields that a class declares, and how a generated constructor fills them."""

import ast

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, DictValue, Field, Instance, Scope
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import Const, Data, Foreign, Value, is_const
from jaxlint.models.fields import check_static
from jaxlint.models.tracers import strongest
from jaxlint.syntax.scopes import dotted_name


def declared(node: ast.ClassDef, cls: Class, scope: Scope) -> dict[str, Field]:
    """The fields of the class's own body, whose annotations are read in `scope`."""
    found: dict[str, Field] = {}
    is_keyword_only = any(map(_asks_for_keywords, node.decorator_list))
    for statement in node.body:
        if type(statement) is not ast.AnnAssign or not (name := dotted_name(statement.target)):
            continue
        marker = _marker(statement.annotation)
        if marker == "KW_ONLY":
            is_keyword_only = True
        elif not marker.endswith(("ClassVar", "AbstractVar")):
            field = _field(statement.annotation, scope, cls.members.get(name))
            field = field._replace(is_keyword_only=True) if is_keyword_only else field
            found[name] = field._replace(is_init_only=True) if marker == "InitVar" else field
    return found


def _asks_for_keywords(decorator: ast.expr) -> bool:
    keywords = decorator.keywords if type(decorator) is ast.Call else ()
    return any(k.arg == "kw_only" and getattr(k.value, "value", None) is True for k in keywords)


def _marker(annotation: ast.expr) -> str:
    """`InitVar` for `dataclasses.InitVar[int]`, quoted or not."""
    head = annotation.value if type(annotation) is ast.Subscript else annotation
    text = str(head.value) if type(head) is ast.Constant else dotted_name(head)
    return text.partition("[")[0].rpartition(".")[2].strip()


def _field(annotation: ast.expr, scope: Scope, default: Value | None) -> Field:
    if type(default) is not Foreign or default.maker != "field":
        # A helper that is not understood may have made the field static.
        is_vague = type(default) is Data and default.kind != "key"
        return Field(annotation, scope, default, static=is_vague)
    options = dict(default.options)
    metadata = options.get("metadata")
    if type(metadata) is DictValue:
        options |= {str(key): value for key, value in metadata.content.known.items()}
    elif metadata is not None:
        options["static"] = Data()

    def may_be(option: str, value: bool) -> bool:
        given = options.get(option)
        return given is not None and (type(given) is not Const or bool(given.value) == value)

    static = may_be("static", True) or may_be("pytree_node", False)
    return Field(
        annotation,
        scope,
        options.get("default"),
        options.get("default_factory"),
        static,
        not may_be("init", False),
        options.get("converter"),
        is_const(options.get("static"), True) or is_const(options.get("pytree_node"), False),
        not may_be("hash", False) and not may_be("compare", False),
        is_const(options.get("kw_only"), True),
    )


def fill(m: Machine, instance: Instance, call: Call) -> list[Value]:
    """Set the fields from the call. Returns the `InitVar`s, which go to `__post_init__` instead."""
    cls = instance.cls
    parameters = [name for name, f in cls.fields.items() if f.in_init and not f.is_keyword_only]
    positional = call.args if cls.takes_fields_in_order else []
    given = dict(zip(parameters, positional, strict=False)) | call.kwargs
    is_all_seen = not call.is_open and len(positional) == len(call.args)
    init_only: list[Value] = []
    for name, field in cls.fields.items():
        value = given.get(name) or (_default(m, field, call) if is_all_seen else None)
        if field.is_init_only:
            init_only.append(value or Data())
        elif value is not None:
            instance.slots[name] = _converted(value) if field.converter else value
            if name in given and field.is_declared_static and not cls.find("__post_init__"):
                check_static(m, instance, name, value, call.node_of(value))
    # An unknown base may have some of its own, which come first.
    return init_only if cls.takes_fields_in_order else [Data() for _ in init_only]


def _default(m: Machine, field: Field, call: Call) -> Value | None:
    return m.call(field.factory, Call(call.node, [])) if field.factory else field.default


def convert(m: Machine, instance: Instance) -> None:
    """Equinox applies each field's converter to what a written `__init__` has stored."""
    for name, field in instance.cls.fields.items():
        if field.converter and name in instance.slots:
            m.store.write(instance, name, _converted(instance.slots[name]))


def _converted(value: Value) -> Data:
    return Data("unknown", strongest(leaves([value])))
