"""The closed-over value is a Ref."""
import jax
import jax.numpy as jnp
from jax import lax


def tally(n):
    return jax.new_ref(jnp.zeros(n, jnp.int32))


@jax.jit
def histogram(ids):
    counts = tally(3)

    def body(i, _):
        counts[ids[i]] += 1
    lax.fori_loop(0, len(ids), body, None)
    return counts[...]


# --- proof ---
out = histogram(jnp.array([0, 2, 2]))
assert out.tolist() == [1, 0, 2]
