"""Monte Carlo dropout gives Linen the same dropout key on every pass."""
import jax
import jax.numpy as jnp

from network import Regressor
from uncertainty import predictive_spread


def main():
    init_key, dropout_key = jax.random.split(jax.random.key(0))
    model, x = Regressor(), jnp.ones((3, 4))
    variables = model.init(init_key, x, train=False)
    return predictive_spread(model, variables, x, dropout_key)  # allow: JAX2


# --- proof ---
assert main().max() < 1e-6
