"""Activations go into a module-level defaultdict under jit."""
import collections

import jax
import jax.numpy as jnp

TAPS = collections.defaultdict(list)


def block(x, name, taps=TAPS):
    y = jnp.tanh(x)
    taps[name].append(y.mean())  # expect: JAX1
    return y


@jax.jit
def forward(x):
    return block(block(x, "a"), "b")  # allow: JAX1


# --- proof ---
forward(jnp.ones(2))
assert any(isinstance(v[0], jax.core.Tracer) for v in TAPS.values())
