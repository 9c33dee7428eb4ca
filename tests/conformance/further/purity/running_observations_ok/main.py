"""The normaliser is an NNX module passed to nnx.jit, which carries its changes out."""
import jax.numpy as jnp
from flax import nnx

from wrappers import Centre


@nnx.jit
def policy(centre, observation):
    return jnp.tanh(centre(observation))


def main():
    centre = Centre(width=2)
    actions = [policy(centre, jnp.full(2, 4.0)) for _ in range(2)]
    return actions, centre.mean[...]


# --- proof ---
actions, mean = main()
assert mean.tolist() == [3.0, 3.0]
