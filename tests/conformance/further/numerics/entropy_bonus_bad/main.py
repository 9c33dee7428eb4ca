"""An entropy in another module masks p log p with one where."""
import jax
import jax.numpy as jnp

from information import entropy


def objective(weights, returns):
    shares = weights / weights.sum()
    return -(shares @ returns) - 0.1 * entropy(shares)  # allow: JAX7


def main():
    return jax.grad(objective)(jnp.array([0.0, 1.0, 3.0]), jnp.ones(3))  # allow: JAX7


# --- proof ---
assert jnp.isnan(main()).any()
