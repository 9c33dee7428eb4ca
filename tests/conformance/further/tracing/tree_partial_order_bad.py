"""tree_util.Partial makes its bound argument a traced leaf."""
import jax
import jax.numpy as jnp


def smooth(passes, x):
    for _ in range(passes):  # expect: JAX3
        x = 0.5 * (x + jnp.roll(x, 1))
    return x


@jax.jit
def apply(fn, x):
    return fn(x)  # allow: JAX3


def main():
    op = jax.tree_util.Partial(smooth, 2)  # allow: JAX3
    return apply(op, jnp.ones(4))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerIntegerConversionError):
    main()
