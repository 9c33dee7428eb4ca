"""A method that returns a replaced record is called as a statement."""
import jax.numpy as jnp

from progress import Progress


def lowest(losses):
    trackers = {"valid": Progress(jnp.array(jnp.inf))}
    for value in losses:
        for tracker in trackers.values():
            tracker.replace(best=jnp.minimum(tracker.best, value))  # expect: JAX4
    return trackers["valid"].best


# --- proof ---
assert jnp.isinf(lowest([3.0, 1.0]))
