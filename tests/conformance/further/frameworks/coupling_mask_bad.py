"""A flow's mask is kept out of training by storing the array in a static field."""
import equinox as eqx
import jax
import jax.numpy as jnp


def alternating(dim, parity):
    return (jnp.arange(dim) % 2 == parity).astype(jnp.float32)


class Coupling(eqx.Module):
    shift: eqx.nn.Linear
    mask: jax.Array = eqx.field(static=True)  # allow: JAX8

    def __init__(self, dim, parity, key):
        self.shift = eqx.nn.Linear(dim, dim, key=key)
        self.mask = alternating(dim, parity)  # expect: JAX8

    def __call__(self, x):
        return x + (1 - self.mask) * self.shift(self.mask * x)


@eqx.filter_jit
def push_forward(layer, x):
    return jax.vmap(layer)(x)


def main():
    x = jnp.ones((3, 4))
    for parity, key in enumerate(jax.random.split(jax.random.key(0), 2)):
        x = push_forward(Coupling(4, parity, key), x)  # allow: JAX8
    return x


# --- proof ---
import pytest

with pytest.warns(UserWarning, match="static"), pytest.raises(Exception, match="ambiguous|hashable|equality"):
    main()
