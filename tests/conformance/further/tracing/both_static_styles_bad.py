"""With both static options given, each covers only its own style of call."""
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnums=(1,), static_argnames=("descending",))  # allow: JAX3
def ranked(x, k, descending):
    order = jnp.argsort(x)
    if descending:  # expect: JAX3
        order = order[::-1]
    return order[:k]


def main():
    return ranked(jnp.arange(5.0), 2, True)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
