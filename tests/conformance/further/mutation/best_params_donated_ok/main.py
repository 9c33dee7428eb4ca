"""The best parameters are copied before the next step donates the originals."""
import jax.numpy as jnp

from fitting import make_step


def main():
    step = make_step(rate=0.1)
    params = jnp.array([2.0, -1.0])
    best = jnp.copy(params)
    for _ in range(3):
        params = step(params)
    return jnp.linalg.norm(params - best)


# --- proof ---
assert main() > 1
