"""A factory in another module is asked for a new jitted step for every batch."""
import jax.numpy as jnp

from steps import make_step


def main():
    weights = jnp.zeros(3)
    for batch in jnp.ones((4, 2, 3)):
        step = make_step(0.1)  # expect: JAX6
        weights = step(weights, batch)  # allow: JAX6
    return weights


# --- proof ---
import steps
traces, original = [], steps.hinge
steps.hinge = lambda *args: (traces.append(1), original(*args))[1]
main()
assert len(traces) == 4
