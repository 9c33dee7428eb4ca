"""Looking into the user's values without changing them."""

from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

import jax
import numpy as np

MAX_DEPTH = 5
MAX_ITEMS = 256


def parts(value: Any, depth: int = MAX_DEPTH) -> Iterator[Any]:
    """A value and what it holds, whether or not its containers are pytrees."""
    yield value
    if not depth or isinstance(value, jax.Array | np.ndarray | type | ModuleType | FunctionType):
        return
    if isinstance(value, dict):
        inner = list(value.values())
    elif isinstance(value, list | tuple | set) or type(value).__name__ == "deque":
        inner = list(value)
    else:
        inner = list(getattr(value, "__dict__", {}).values())
    for item in inner[-MAX_ITEMS:]:
        yield from parts(item, depth - 1)


def tracer_in(value: Any) -> Any:
    return next((part for part in parts(value) if isinstance(part, jax.core.Tracer)), None)


def is_key(value: Any) -> bool:
    return isinstance(value, jax.Array) and jax.dtypes.issubdtype(value.dtype, jax.dtypes.prng_key)


def bits(value: Any) -> Any:
    return jax.random.key_data(value) if is_key(value) else value


def type_of(array: Any) -> str:
    return f"{array.dtype}[{','.join(map(str, array.shape))}]"


def differ(first: Any, second: Any) -> bool:
    """Whether two concrete pytrees differ in structure or content."""
    (left, left_shape), (right, right_shape) = map(jax.tree.flatten, (first, second))
    return left_shape != right_shape or any(
        a is not b and not np.array_equal(bits(a), bits(b))
        for a, b in zip(left, right, strict=True)
    )


def size_text(count: float) -> str:
    for unit in ("B", "KiB", "MiB"):
        if count < 1024:
            return f"{count:.4g} {unit}"
        count /= 1024
    return f"{count:.4g} GiB"


def backend() -> str:
    devices = jax.devices()
    platform, kind = devices[0].platform, devices[0].device_kind
    name = platform if kind == platform else f"{platform}, {kind}"
    count = f"{len(devices)} device{'s' * (len(devices) > 1)}"
    return f"jax {jax.__version__} on {name}, {count}"
