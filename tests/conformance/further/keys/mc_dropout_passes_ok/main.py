"""The loop keeps one name for the key but takes it from a split on each pass."""
import jax
import jax.numpy as jnp

from network import Regressor
from uncertainty import predictive_spread


def main():
    init_key, dropout_key = jax.random.split(jax.random.key(0))
    model, x = Regressor(), jnp.ones((3, 4))
    variables = model.init(init_key, x, train=False)
    return predictive_spread(model, variables, x, dropout_key)


# --- proof ---
assert main().min() > 1e-2
