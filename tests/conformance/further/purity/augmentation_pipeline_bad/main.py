"""One transform in a jitted pipeline draws its shift from the standard library's random."""
import jax
import jax.numpy as jnp

from transforms import circular_shift, standardise

PIPELINE = (standardise, circular_shift)


@jax.jit
def preprocess(waveform):  # allow: JAX1
    for transform in PIPELINE:
        waveform = transform(waveform)  # allow: JAX1
    return waveform


def views(waveform, count):
    return jnp.stack([preprocess(waveform) for _ in range(count)])  # allow: JAX1


# --- proof ---
distinct = len(set(views(jnp.arange(32.0), 12)[:, 0].tolist()))
assert distinct == 1
