"""The factory is called for every batch, but it is memoised."""
import jax.numpy as jnp

from steps import make_step


def main():
    weights = jnp.zeros(3)
    for batch in jnp.ones((4, 2, 3)):
        step = make_step(0.1)
        weights = step(weights, batch)
    return weights


# --- proof ---
import steps
traces, original = [], steps.hinge
steps.hinge = lambda *args: (traces.append(1), original(*args))[1]
main()
assert len(traces) == 1
