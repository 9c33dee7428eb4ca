"""The factory finds the edges eagerly; the jitted closure only gathers."""
import jax
import jax.numpy as jnp


def make_message_passing(adjacency):
    senders, receivers = jnp.nonzero(adjacency)
    nodes = int(jnp.unique(jnp.concatenate([senders, receivers])).size)

    @jax.jit
    def propagate(features):
        return jax.ops.segment_sum(features[senders], receivers, num_segments=nodes)

    return propagate


# --- proof ---
propagate = make_message_passing(jnp.array([[0, 1, 1], [0, 0, 1], [0, 0, 0]]))
assert propagate(jnp.array([1.0, 2.0, 4.0])).tolist() == [0, 1, 3]
