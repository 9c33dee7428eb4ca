"""Text that is made from known text, as the names in a registry or for `getattr` are."""

import ast

from jaxlint.domain.objects import Call
from jaxlint.domain.trees import constants
from jaxlint.domain.values import Const, Value, as_text

MAX_LENGTH = 200
WITHOUT_ARGUMENTS = {name: getattr(str, name) for name in ("lower", "upper", "casefold", "strip")}
TESTS = {name: getattr(str, name) for name in ("startswith", "endswith")}


def _known(text: str) -> Const | None:
    return Const(text) if len(text) <= MAX_LENGTH else None


def added(left: Value, right: Value) -> Const | None:
    first, second = as_text(left), as_text(right)
    return None if first is None or second is None else _known(first + second)


def formatted(node: ast.JoinedStr, shown: list[Value]) -> Const | None:
    """An f-string, given the value of each of its fields."""
    values, pieces = iter(shown), []
    for part in node.values:
        if type(part) is ast.FormattedValue:
            value = next(values, None)
            is_plain = part.format_spec is None and part.conversion == -1
            if not is_plain or type(value) is not Const or type(value.value) not in (str, int):
                return None
            pieces.append(str(value.value))
        else:
            pieces.append(getattr(part, "value", ""))
    return _known("".join(pieces))


def method_result(receiver: Value, name: str, call: Call) -> Const | None:
    text = as_text(receiver)
    if text is None or call.is_open or call.kwargs:
        return None
    if name in WITHOUT_ARGUMENTS and not call.args:
        return Const(WITHOUT_ARGUMENTS[name](text))
    ends = constants(call.args[0]) if name in TESTS and len(call.args) == 1 else None
    is_known = ends and all(type(end) is str for end in ends)
    return Const(TESTS[name](text, ends)) if is_known else None
