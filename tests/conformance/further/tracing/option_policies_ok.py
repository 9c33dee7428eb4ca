"""The tuple of policies is indexed by an argument that vmap does not map."""
import jax
import jax.numpy as jnp


def approach(observation):
    return -observation


def retreat(observation):
    return 2 * observation


OPTIONS = (approach, retreat)


def act(option, observation):
    return OPTIONS[option](observation)


def main():
    observations = jnp.ones((3, 2))
    return jax.vmap(act, in_axes=(None, 0))(1, observations)


# --- proof ---
assert (main() == 2).all()
