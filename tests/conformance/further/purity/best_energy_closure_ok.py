"""The nonlocal belongs to the jitted function itself and dies with the trace."""
import jax
import jax.numpy as jnp


def lennard_jones(r):
    return 4.0 * (r**-12 - r**-6)


@jax.jit
def lowest_nearby(r):
    lowest = jnp.inf

    def probe(offset):
        nonlocal lowest
        lowest = jnp.minimum(lowest, lennard_jones(r + offset))

    for offset in (0.0, 0.12, 0.5):
        probe(offset)
    return lowest


def main():
    return lowest_nearby(1.0), lowest_nearby(1.5)


# --- proof ---
with jax.checking_leaks():
    near, far = main()
assert near < -0.99 and -0.4 < far < 0
