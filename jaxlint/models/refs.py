"""Whether what looks like an array may be a Ref, which can be changed in place."""

import ast
import re

from jaxlint.domain.array_traits import own_traits
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Function
from jaxlint.domain.values import Data, is_array
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes

REF_NAME = regex(r"(\b|_)refs?(\b|_)|scratch|_(vmem|smem|hbm)\b", re.IGNORECASE)


def is_surely_an_array(m: Machine, value: Data, node: Node) -> bool:
    return is_array(value) and not may_be_ref(m, value, node)


def may_be_ref(m: Machine, array: Data, node: Node, *, suggestive: bool = False) -> bool:
    """An argument from an unknown caller may be a Ref, even if it is annotated as an array."""
    place = m.at(node)
    if m.closed or (is_array(array) and array.shape is not None):
        return not m.closed and bool(REF_NAME.search(place.text))
    in_kernel = ".pallas" in place.source.text or " pallas" in place.source.text
    is_named = bool(REF_NAME.search(place.text))
    is_made_here = is_array(array) and array.identity.born > m.frame.born
    if is_made_here and (not in_kernel or own_traits(array).is_filled):
        return is_named  # This function has computed it.
    in_kernel |= "kernel" in m.frame.name
    if suggestive or in_kernel or is_named or _is_stored_whole(m.frame.function, node):
        return True
    return m.is_seen_in_script()


def _is_stored_whole(function: Function | None, node: Node) -> bool:
    """Whether the function has `x[...] = v` for this `x`."""
    name = scopes.dotted_name(node)
    if function is None or not name:
        return False
    return any(
        type(target) is ast.Subscript
        and getattr(target.slice, "value", None) is ...
        and scopes.dotted_name(target.value) == name
        for statement in scopes.own_statements(function.node)
        for target in scopes.targets(statement)
    )
