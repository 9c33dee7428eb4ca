"""The defaultdict is made inside the trace and returned."""
import collections

import jax
import jax.numpy as jnp

TAPS = collections.defaultdict(list)


def block(x, name, taps=TAPS):
    y = jnp.tanh(x)
    taps[name].append(y.mean())
    return y


@jax.jit
def forward(x):
    taps = collections.defaultdict(list)
    return block(block(x, "a", taps), "b", taps), dict(taps)


# --- proof ---
forward(jnp.ones(2))
assert not (any(isinstance(v[0], jax.core.Tracer) for v in TAPS.values()))
