"""A model or an optimizer that is built anew after a compiled function has captured it."""

import ast
import re
from collections.abc import Hashable, Mapping
from typing import Any

from jaxlint.domain.join import same
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Instance
from jaxlint.domain.values import Const, Foreign, Value
from jaxlint.patterns import regex
from jaxlint.syntax import scopes, spellings

SIZE = regex(r"(^|_)(features|width|hidden|depth|layers|dims?|sizes?|units|channels)$")


def changes_nothing_unseen(m: Machine, name: Hashable, old: Value, new: Value) -> bool:
    """Whether the new one acts as the old did, or has a state that makes JAX trace again."""
    match m.frame.statement:
        case ast.Assign([target], ast.Call() as built) if _is_stateless(old) and _is_stateless(new):
            return _is_always_built_alike(m, target, built) or _has_another_state(old, new)
        case ast.Assign([ast.Tuple([_, ast.Name(second)])], ast.Call(callee)) if second == name:
            return scopes.dotted_name(callee).endswith("ravel_pytree")  # It holds shapes alone.
    return False


def _is_stateless(value: Value) -> bool:
    if type(value) is Foreign:
        return value.maker.startswith(("optax.", "flax.linen."))
    return type(value) is Instance and value.cls.family == "linen"


def _is_always_built_alike(m: Machine, target: ast.expr, built: ast.Call) -> bool:
    calls = scopes.calls_in(built)
    given = (value for call in calls for value in scopes.arguments(call) if value not in calls)
    if any(type(part) is ast.Name for value in given for part in scopes.walk(value)):
        return False
    name = re.escape(scopes.dotted_name(target))
    # Only the first row of each is compared, so that must be all of it.
    assignment = rf"(?m)^[ \t]*{name}{spellings.IS_SET}([^#\n]*)|{name}(?<![\w.]{name}) = ([^#\n]*)"
    written = map("".join, re.findall(assignment, m.frame.scope.source.text))
    return built.lineno == built.end_lineno and len({text.strip() for text in written}) == 1


def _has_another_state(old: Value, new: Value) -> bool:
    if type(old) is Foreign and type(new) is Foreign:
        if old.maker != new.maker:  # Adam's variants mostly share one state.
            has_state = "has state" in old.options or "has state" in new.options
            return has_state and not ("adam" in old.maker and "adam" in new.maker)
        return _differ_in_size(old.options, new.options)
    if type(old) is Instance and type(new) is Instance:
        return _differ_in_size(old.slots, new.slots)
    return False


def _differ_in_size(old: Mapping[Any, Value], new: Mapping[Any, Value]) -> bool:
    sizes = (name for name in old.keys() & new.keys() if SIZE.search(str(name)))
    return any(type(old[name]) is Const and not same(old[name], new[name]) for name in sizes)
