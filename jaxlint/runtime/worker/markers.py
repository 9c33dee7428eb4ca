"""A JAX primitive that reports to Python each time the program executes it.

Unlike a bare `jax.debug.callback` it is not unrolled by `vmap`, it says how many items of a `vmap`
shared its operands, and `checkpoint` does not repeat it in the backward pass.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax._src.core import trace_state_clean
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

# Takes the number of items that share the operands, the shard's index, and the operands.
Listener = Callable[..., None]
MARKER = Primitive("jaxlint_marker")
MARKER.multiple_results = True
TAP = Primitive("jaxlint_tap")


def is_tracing() -> bool:
    return not trace_state_clean()


def manual_axes() -> tuple[str, ...]:
    """The axes of the enclosing `shard_map` or `pmap`."""
    return tuple(jax.sharding.get_abstract_mesh().manual_axes)


def mark(listener: Listener, *operands: Any) -> None:
    """The operands must be integers or booleans, so that differentiation passes the marker by."""
    axes = manual_axes()
    shard = jax.lax.axis_index(axes) if axes else np.int32(0)
    if is_tracing():
        _effects()
        MARKER.bind(shard, *operands, listener=listener, copies=1)
    else:
        _deliver(shard, *operands, listener=listener, copies=1)


def tap(listener: Listener, value: Any) -> Any:
    """`value` itself. In a backward pass, the listener hears whether its gradient is not finite."""
    is_traced = isinstance(value, jax.core.Tracer) and jnp.issubdtype(value.dtype, jnp.inexact)
    return TAP.bind(value, listener=listener) if is_traced else value


def _tap_transposed(gradient: Any, value: Any, *, listener: Listener) -> list[Any]:
    if type(gradient) is not ad.Zero:
        mark(listener, ~jnp.isfinite(gradient).all())
    return [gradient]


def _deliver(shard: Any, *operands: Any, listener: Listener, copies: int) -> list[Any]:
    listener(copies, int(np.asarray(shard).flat[0]), *map(np.asarray, operands))
    return []


@cache
def _effects() -> Any:
    return jax.make_jaxpr(lambda: jax.debug.callback(lambda: None))().effects


def _lowered(*operands: Any, **parameters: Any) -> list[Any]:
    jax.debug.callback(partial(_deliver, **parameters), *operands)
    return []


def _batched(axis: Any, operands: Any, dims: Any, *, listener: Listener, copies: int) -> Any:
    moved = [
        operand if dim is None else jnp.moveaxis(operand, dim, 0)
        for operand, dim in zip(operands, dims, strict=True)
    ]
    is_shared = all(dim is None for dim in dims[1:])
    MARKER.bind(*moved, listener=listener, copies=copies * axis.size if is_shared else copies)
    return [], []


MARKER.def_impl(_deliver)
MARKER.def_effectful_abstract_eval(lambda *operands, **parameters: ([], _effects()))
mlir.register_lowering(MARKER, mlir.lower_fun(_lowered, multiple_results=True))
batching.fancy_primitive_batchers[MARKER] = _batched

TAP.def_impl(lambda value, **parameters: value)
TAP.def_abstract_eval(lambda value, **parameters: value)
mlir.register_lowering(TAP, lambda context, value, **parameters: [value])
ad.deflinear2(TAP, _tap_transposed)
batching.defvectorized(TAP)
