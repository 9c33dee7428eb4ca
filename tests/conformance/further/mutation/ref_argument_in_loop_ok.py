"""Item assignment on a Ref argument is seen by the caller."""
import jax
import jax.numpy as jnp
from jax import lax


@jax.jit
def tally(counts, tokens):
    def add(i, _):
        counts[tokens[i]] += 1

    lax.fori_loop(0, tokens.size, add, None)


def histogram(batches, vocabulary):
    counts = jax.new_ref(jnp.zeros(vocabulary, jnp.int32))
    for tokens in batches:
        tally(counts, tokens)
    return jax.freeze(counts)


# --- proof ---
assert histogram([jnp.array([0, 2]), jnp.array([2, 2])], 3).tolist() == [1, 0, 3]
