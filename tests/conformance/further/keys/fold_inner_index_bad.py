"""Only the batch index is folded in, so epochs repeat."""
import itertools

import jax.random as jr


def epoch_noise(key, epochs, batches):
    out = []
    for epoch, batch in itertools.product(range(epochs), range(batches)):  # allow: JAX2
        k = jr.fold_in(key, batch)  # expect: JAX2
        out.append((epoch, batch, jr.normal(k, (2,))))  # allow: JAX2
    return out


def main():
    return epoch_noise(jr.key(0), 2, 3)  # allow: JAX2


# --- proof ---
import jax.numpy as jnp

out = main()
assert jnp.array_equal(out[0][2], out[3][2])
