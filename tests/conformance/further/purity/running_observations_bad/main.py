"""An observation normaliser keeps its running mean on self while the jitted policy runs."""
import jax
import jax.numpy as jnp

from wrappers import Centre


def main():
    centre = Centre(width=2)

    @jax.jit
    def policy(observation):
        return jnp.tanh(centre(observation))  # allow: JAX1

    actions = [policy(jnp.full(2, 4.0)) for _ in range(2)]  # allow: JAX1
    return actions, centre.mean


# --- proof ---
actions, mean = main()
assert isinstance(mean, jax.core.Tracer) and jnp.array_equal(*actions)
