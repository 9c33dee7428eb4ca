"""What a function's own `@jit` makes static, held against what its parameters are."""

import ast

from jaxlint.domain.hazards import UnhashableStatic, Untraceable
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function, Transformed
from jaxlint.domain.values import Data, External, kind_of
from jaxlint.models import asking, tables
from jaxlint.models.arguments import picked
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes, spellings

SPENDING = frozenset(f"jax.random.{name}" for name in (*tables.SAMPLERS, "split", "fold_in"))
CHOICE_OF_TEXTS = regex(r"(\w+\.)?Literal\[('[^']*',? ?)+\]")
LISTS = regex(rf"__all__{spellings.IS_SET}")


def check(m: Machine, callee: Transformed) -> None:
    function = callee.function
    if callee.name != "jax.jit" or type(function) is not Function or function.wrapped:
        return
    if not _decorates(m, callee.place.node, function):
        return  # Whoever wraps it elsewhere may know what its callers pass.
    given = function.node.args
    positional = [parameter.arg for parameter in (*given.posonlyargs, *given.args)]
    call = Call(callee.place.node, [Data() for _ in positional])
    keys = picked(callee, "static_argnums", "static_argnames", call)
    if keys is None:
        return
    static = {name for position, name in enumerate(positional) if position in keys}
    static |= {key for key in keys if type(key) is str}
    m.run.statics[function.node] = static
    _check_texts(m, callee, function, static)
    for parameter in (*given.posonlyargs, *given.args, *given.kwonlyargs):
        if parameter.arg not in static and _is_a_text(m, function, parameter):
            place = callee.place
            m.emit(Untraceable(place, callee.name, place, parameter.arg, "a string", ""))
        if parameter.arg in static and _is_a_key(m, function, parameter):
            place = callee.place
            m.emit(UnhashableStatic(place, callee.name, place, parameter.arg, "a PRNG key"))


def _decorates(m: Machine, jit: Node, function: Function) -> bool:
    """As `@jit`, or as `f = jit(f)` in the module that defines it."""
    match m.frame.statement:
        case ast.Assign([ast.Name(function.name)], value) if value is jit:
            return m.frame.scope is function.closure and function.closure.parent is None
    return jit in getattr(function.node, "decorator_list", ())


def is_public(function: Function) -> bool:
    """A method goes with its class, whatever `__all__` lists."""
    source = function.closure.source
    is_unlisted = LISTS.search(source.text) and not source.count_literal(function.name)
    is_hidden = function.name.startswith("_") or (is_unlisted and not function.class_scope)
    return not is_hidden and function.closure.parent is None


def _check_texts(m: Machine, callee: Transformed, function: Function, static: set[str]) -> None:
    """A library's public function offers an option that is text, and that no caller can pass."""
    if not m.run.is_library or not is_public(function):
        return
    for name, value in function.defaults.items():
        is_offered = name not in static and not name.startswith("_")
        if is_offered and kind_of(value) == "text" and scopes.reads(function.node, name):
            m.emit(Untraceable(callee.place, callee.name, callee.place, name, "a string", ""))


def _is_a_text(m: Machine, function: Function, parameter: ast.arg) -> bool:
    """A library's required parameter, by its annotation, or as a branch compares it with one."""
    if not m.run.is_library or parameter.arg in function.defaults:
        return False
    if written := scopes.declared_type(parameter):
        return written == "str" or bool(CHOICE_OF_TEXTS.fullmatch(written))
    own = scopes.own_statements(function.node)
    for statement in own:
        match (
            asking.plain_test(statement.test, function.node) if type(statement) is ast.If else None
        ):
            case ast.Compare(ast.Name(parameter.arg), [ast.Eq()], [ast.Constant(str())]):
                return not any(parameter.arg in scopes.bound_names(other) for other in own)
    return False


def _is_a_key(m: Machine, function: Function, parameter: ast.arg) -> bool:
    """By its annotation, or by its first use. An annotation of `Array` is too often wrong."""
    written = scopes.dotted_name(parameter.annotation) if parameter.annotation else ""
    is_annotated = written.rpartition(".")[2] in tables.KEY_TYPES
    if parameter.arg in function.defaults or not (
        is_annotated or "random" in function.closure.source.text
    ):
        return False
    reads = scopes.reads(function.node, parameter.arg)
    if not reads or is_annotated:
        return bool(reads)
    first = min(reads, key=lambda read: (read.lineno, read.col_offset))
    calls = scopes.calls_in(function.node)
    user = next((call.func for call in calls if scopes.argument(call, 0, "key") is first), None)
    if user is None or not (root := scopes.root_name(user)) or not scopes.dotted_name(user):
        return False
    is_global = root.id in function.closure.module.slots
    callee = m.evaluate(user) if is_global else None
    return type(callee) is External and callee.name in SPENDING
