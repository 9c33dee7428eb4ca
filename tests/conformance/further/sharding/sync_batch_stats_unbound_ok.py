"""The name is bound by a vmap two calls above the collective."""
import equinox as eqx
import jax
import jax.numpy as jnp


class SyncCentre(eqx.Module):
    shift: jax.Array

    def __call__(self, x):
        mean = jax.lax.pmean(x.mean(axis=0), axis_name="devices")
        return x - mean + self.shift


def activations(layer, x):
    return jnp.tanh(layer(x))


@eqx.filter_jit
def infer(layer, groups):
    return jax.vmap(activations, in_axes=(None, 0), axis_name="devices")(layer, groups)


def main():
    return infer(SyncCentre(jnp.zeros(3)), jnp.arange(24.0).reshape(2, 4, 3))


# --- proof ---
assert jnp.isclose(main().sum(), 0.0, atol=1e-5)
