"""The dataclass that carries the state is registered by a decorator."""
import jax
import jax.numpy as jnp

from cartpole import reset


@jax.jit
def energy(state):
    return 0.5 * state.speed**2 + jnp.cos(state.angle)


def main():
    return energy(reset())


# --- proof ---
assert main() == 1.0
