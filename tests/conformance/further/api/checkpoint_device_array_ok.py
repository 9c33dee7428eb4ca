"""The type test names jnp.ndarray, which remains."""
import jax
import jax.numpy as jnp
import numpy as np


def to_host(leaf):
    if isinstance(leaf, (jnp.ndarray, np.ndarray)):
        return np.asarray(leaf).tolist()
    return leaf


def main():
    return jax.tree.map(to_host, {"step": 3, "w": jnp.ones(2)})


# --- proof ---
assert main() == {"step": 3, "w": [1.0, 1.0]}
