"""The entropy masks the argument of the logarithm too."""
import jax
import jax.numpy as jnp

from information import entropy


def objective(weights, returns):
    shares = weights / weights.sum()
    return -(shares @ returns) - 0.1 * entropy(shares)


def main():
    return jax.grad(objective)(jnp.array([0.0, 1.0, 3.0]), jnp.ones(3))


# --- proof ---
assert jnp.isfinite(main()).all()
