"""Telling integers from floating-point numbers, where an array's making shows which it holds."""

from jaxlint.domain.array_traits import ARITHMETIC, Traits, is_integral, own_traits
from jaxlint.domain.values import Const, Data, Identity, Value

INTEGERS, FLOATS = "integers or booleans", "floating-point numbers"
MAX_STEPS = 16


def is_floating(value: Value) -> bool:
    if type(value) is not Data:
        return type(value) is Const and type(value.value) is float
    identity: Identity | None = value.identity
    for _ in range(MAX_STEPS):
        if identity is None or type(identity.step) is Traits:
            break
        if identity.operation not in ARITHMETIC or type(identity.step) is not tuple:
            return False
        # `x + 1.0` has the identity of `x + 1`, so a whole number shows nothing.
        operation, operand = identity.step
        if operation.endswith("truediv") or (type(operand) is float and not operand.is_integer()):
            return True
        identity = identity.parent
    return identity is not None and type(identity.step) is Traits and identity.step.floats


def dtype_difference(first: Value, second: Value, *, is_carry: bool) -> tuple[str, str] | None:
    """A loop promotes a carry that starts as a Python integer, or is made from one."""
    if is_floating(first) and is_integral(second):
        return FLOATS, INTEGERS
    is_fixed = not is_carry or own_traits(first).is_typed
    return (INTEGERS, FLOATS) if is_fixed and is_integral(first) and is_floating(second) else None
