"""A pipeline forwards the same keyword arguments, key included, to each registered stage."""
import jax
import jax.numpy as jnp

import corruptions


def corrupt(tokens, **options):
    hidden = corruptions.get("mask")(tokens, **options)  # allow: JAX2
    return corruptions.get("swap")(hidden, **options)  # expect: JAX2


def main():
    return corrupt(jnp.full(200, 7), key=jax.random.key(2), rate=0.3)  # allow: JAX2


# --- proof ---
assert set(main().tolist()) == {7, 1}
