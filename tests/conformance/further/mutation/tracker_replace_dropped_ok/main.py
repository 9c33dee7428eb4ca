"""A method of the same name changes a plain object in place."""
import jax.numpy as jnp

from progress import Progress


def lowest(losses):
    trackers = {"valid": Progress(jnp.array(jnp.inf))}
    for value in losses:
        for tracker in trackers.values():
            tracker.replace(best=jnp.minimum(tracker.best, value))
    return trackers["valid"].best


# --- proof ---
assert not (jnp.isinf(lowest([3.0, 1.0])))
