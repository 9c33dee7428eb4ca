"""Nondifferentiable arguments keep their place in fwd and come first in bwd."""
from functools import partial
import jax
import jax.numpy as jnp


@partial(jax.custom_vjp, nondiff_argnums=(1, 2))
def quantise(x, bits, estimator):
    return jnp.round(x * (1 << bits)) / (1 << bits)


def quantise_fwd(x, bits, estimator):
    return quantise(x, bits, estimator), (x if estimator == "clipped" else None)


def quantise_bwd(bits, estimator, x, g):
    if estimator == "clipped" and bits < 8:
        return (g * (jnp.abs(x) <= 1),)
    return (g,)


quantise.defvjp(quantise_fwd, quantise_bwd)


def main():
    loss = lambda x: quantise(x, 2, "clipped").sum() + quantise(x, 2, "plain").sum()
    return jax.jit(jax.grad(loss))(jnp.array([0.3, 2.0]))


# --- proof ---
assert main().tolist() == [2, 1]
