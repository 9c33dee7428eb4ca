"""The helper's "batch" is bound by a vmap inside the pmap that binds "devices"."""
import jax
import jax.numpy as jnp

from statistics_ops import centre


def normalise(advantages):
    return jax.vmap(centre, axis_name="batch")(advantages)


def update(advantages):
    return jax.lax.pmean(jnp.mean(normalise(advantages) ** 2), "devices")


def main():
    return jax.pmap(update, axis_name="devices")(jnp.arange(16.0).reshape(8, 2))


# --- proof ---
assert (main() == 0.25).all()
