"""What is known of an array's content and memory. It is kept in the array's identity."""

from collections.abc import Hashable
from typing import NamedTuple

from jaxlint.domain.values import Const, Data, Identity, Shape, Value


class Traits(NamedTuple):
    """As the step of an identity with no parent: what is known of an array besides its shape."""

    integers: bool = False
    has_axes: bool = False
    read_only: bool = False  # A NumPy array that shows a JAX array's memory.
    is_strided: bool = False  # It shows it with gaps or in another order, so a reshape may copy.
    rows: int | None = None  # The length of its first axis, where the others are not known.
    largest: int | None = None  # Of the integers that it was made from.
    is_given: bool = False  # Of unknown kind, but not `None`.
    zeros: bool = False
    is_filled: bool = False  # With one number, and from nothing but a shape.
    is_range: bool = False  # As `arange` gave it.
    first: int | None = None  # The number with which that begins.
    lengths: tuple[Identity | None, ...] = ()  # The unknown numbers that its shape was given as.
    number: Hashable = None  # The `term` of the Python number that a transform has made it of.
    floats: bool = False
    is_typed: bool = False  # Its type is fixed, and not the weak one of a Python number.
    is_of_jax: bool = False  # An array or a pytree of them, as a transform gave it.


NO_TRAITS = Traits()
# Steps to the result of arithmetic with a number.
ARITHMETIC = frozenset(
    side + name for name in ("add", "sub", "mul", "truediv", "pow") for side in ("", "r")
)


def own_traits(value: Value) -> Traits:
    """Of this very array, and not of one that it is a part of or is computed from."""
    step = value.identity.step if type(value) is Data else None
    return step if type(step) is Traits else NO_TRAITS


def has_axes(value: Data) -> bool:
    """Whether it is certainly not a scalar."""
    if value.shape is not None:
        return bool(value.shape)
    identity = value.identity
    while identity.parent and identity.operation in ARITHMETIC:
        identity = identity.parent
    return type(identity.step) is Traits and identity.step.has_axes


def axis_length(array: Data, axis: int) -> int | None:
    if array.shape is not None:
        return array.shape[axis] if -len(array.shape) <= axis < len(array.shape) else None
    return own_traits(array).rows if axis == 0 else None


def is_integral(value: Value) -> bool:
    """Whether it certainly holds integers or booleans."""
    if type(value) is not Data:
        return type(value) is Const and isinstance(value.value, int)
    return value.kind == "mask" or _traits_of_whole(value).integers


def is_zeros(value: Data) -> bool:
    return _traits_of_whole(value).zeros


def _traits_of_whole(item: Data) -> Traits:
    identity = item.identity
    while type(identity.step) is int and identity.parent:
        identity = identity.parent
    return identity.step if type(identity.step) is Traits else NO_TRAITS


def is_read_only(value: Data) -> bool:
    return own_traits(value).read_only


def numpy_view(array: Data, shape: Shape | None = None, *, reshaped: bool = False) -> Data:
    """A slice, a transposition or a reshape of a NumPy array, which share its memory."""
    traits, identity = own_traits(array), None
    if traits.read_only and not (reshaped and traits.is_strided):
        identity = Identity(step=Traits(read_only=True, is_strided=not reshaped))
    return Data("numpy", None, shape, identity=identity)
