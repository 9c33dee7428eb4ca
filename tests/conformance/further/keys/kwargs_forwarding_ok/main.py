"""The pipeline forwards one key to both stages, but only one of them draws from it."""
import jax
import jax.numpy as jnp

import corruptions


def corrupt(tokens, **options):
    hidden = corruptions.get("mask")(tokens, **options)
    return corruptions.get("shift")(hidden, **options)


def main():
    return corrupt(jnp.full(200, 7), key=jax.random.key(2), rate=0.3)


# --- proof ---
assert set(main().tolist()) == {7, 0}
