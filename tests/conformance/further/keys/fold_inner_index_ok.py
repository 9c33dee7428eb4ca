"""A running count is folded in."""
import itertools

import jax.random as jr


def epoch_noise(key, epochs, batches):
    out = []
    for count, (epoch, batch) in enumerate(itertools.product(range(epochs), range(batches))):
        k = jr.fold_in(key, count)
        out.append((epoch, batch, jr.normal(k, (2,))))
    return out


def main():
    return epoch_noise(jr.key(0), 2, 3)


# --- proof ---
import jax.numpy as jnp

out = main()
assert not (jnp.array_equal(out[0][2], out[3][2]))
