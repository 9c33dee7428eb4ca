"""Two slices of a key array overlap in one key."""
import jax
import jax.random as jr


def init_towers(key):
    keys = jr.split(key, 6)  # allow: JAX2
    draw = jax.vmap(lambda k: jr.normal(k, (4, 4)))  # allow: JAX2
    encoder = draw(keys[:3])  # allow: JAX2
    decoder = draw(keys[2:5])  # expect: JAX2
    return encoder, decoder


# --- proof ---
import jax.numpy as jnp

enc, dec = init_towers(jr.key(0))
assert jnp.array_equal(enc[-1], dec[0])
