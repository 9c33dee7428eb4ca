"""Two slices of a key array meet without overlap."""
import jax
import jax.random as jr


def init_towers(key):
    keys = jr.split(key, 6)
    draw = jax.vmap(lambda k: jr.normal(k, (4, 4)))
    encoder = draw(keys[:3])
    decoder = draw(keys[-3:])
    return encoder, decoder


# --- proof ---
import jax.numpy as jnp

enc, dec = init_towers(jr.key(0))
assert not (jnp.array_equal(enc[-1], dec[0]))
