"""A module that holds an eqx.nn.MLP, and so its activation, goes through plain jax.jit."""
import equinox as eqx
import jax
import jax.numpy as jnp
import jax.random as jr


class VectorField(eqx.Module):
    net: eqx.nn.MLP

    def __init__(self, dim, *, key):
        self.net = eqx.nn.MLP(dim, dim, 8, 1, activation=jax.nn.softplus, key=key)

    def __call__(self, y):
        return self.net(y) - 0.1 * y


@jax.jit  # allow: JAX8
def trajectory(field, y0, dt):  # allow: JAX8
    def midpoint(y, _):
        y = y + dt * field(y + 0.5 * dt * field(y))
        return y, y

    return jax.lax.scan(midpoint, y0, length=6)[1]


def main():
    field = VectorField(2, key=jr.key(0))
    return trajectory(field, jnp.array([1.0, 0.0]), 0.1)  # expect: JAX8|JAX6


# --- proof ---
import pytest

with pytest.raises(TypeError, match="abstract array"):
    main()
