"""A loop that spends each key of a split has spent the last, however many there are."""

import ast

from jaxlint.domain.context import Repeat
from jaxlint.domain.machine import Machine
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import Data, Identity
from jaxlint.models.key_validity import DERIVED
from jaxlint.syntax import scopes


def last_of_all(m: Machine, key: Identity) -> list[Identity]:
    """The last key of the split, if this one is its first and stands for each."""
    whole = key.parent
    if key.step != 0 or whole is None or whole.step != DERIVED:
        return []
    for loop in m.repeats:
        is_item = loop.item and any(leaf.identity is key for leaf in leaves([loop.item]))
        if is_item and _walks(loop, whole) and all(g.born < loop.born for g in m.guards):
            return [whole.child(-1)]
    return []


def _walks(loop: Repeat, keys: Identity) -> bool:
    """To the end: a slice, a `zip` or a `break` may stop short of it."""
    parts = scopes.walk(loop.place.node)
    if any(isinstance(part, (ast.Break, ast.Return)) for part in parts):
        return False
    for head in (part for part in parts if isinstance(part, (ast.For, ast.comprehension))):
        match head.iter:
            case ast.Name(name) | ast.Call(ast.Name("enumerate"), [ast.Name(name), *_]):
                scope = loop.place.frame.scope
                walked = scope.slots.get(name) or (scope.parent and scope.parent.slots.get(name))
                return type(walked) is Data and walked.identity is keys
        return False
    return False
