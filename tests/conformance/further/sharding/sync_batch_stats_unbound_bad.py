"""A layer averages over "devices", but the vmap above it binds no name."""
import equinox as eqx
import jax
import jax.numpy as jnp


class SyncCentre(eqx.Module):
    shift: jax.Array

    def __call__(self, x):
        mean = jax.lax.pmean(x.mean(axis=0), axis_name="devices")  # expect: JAX5
        return x - mean + self.shift


def activations(layer, x):
    return jnp.tanh(layer(x))  # allow: JAX5


@eqx.filter_jit
def infer(layer, groups):
    return jax.vmap(activations, in_axes=(None, 0))(layer, groups)  # allow: JAX5


def main():
    return infer(SyncCentre(jnp.zeros(3)), jnp.arange(24.0).reshape(2, 4, 3))  # allow: JAX5


# --- proof ---
import pytest

with pytest.raises(NameError, match="devices"):
    main()
