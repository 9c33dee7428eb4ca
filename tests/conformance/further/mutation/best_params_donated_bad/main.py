"""The best parameters are kept by reference and then donated to the next step."""
import jax.numpy as jnp

from fitting import make_step


def main():
    step = make_step(rate=0.1)
    params = jnp.array([2.0, -1.0])
    best = params  # allow: JAX4
    for _ in range(3):
        params = step(params)  # allow: JAX4
    return jnp.linalg.norm(params - best)  # expect: JAX4


# --- proof ---
import pytest

with pytest.raises((RuntimeError, ValueError), match="deleted"):
    main()
