"""The jitted decode step extends a cache object that the decoder keeps between calls."""
import jax
import jax.numpy as jnp


class KVCache:
    def __init__(self, keys, values):
        self.keys, self.values = keys, values

    def write(self, pos, k, v):
        self.keys = self.keys.at[pos].set(k)  # expect: JAX1
        self.values = self.values.at[pos].set(v)  # allow: JAX1


def attend(cache, pos, x):
    cache.write(pos, x, 2 * x)  # allow: JAX1
    visible = jnp.arange(cache.keys.shape[0]) <= pos
    return jax.nn.softmax(jnp.where(visible, cache.keys @ x, -1e9)) @ cache.values  # allow: JAX1


class Decoder:
    def __init__(self, length, width):
        self.cache = KVCache(jnp.zeros((length, width)), jnp.zeros((length, width)))
        self.step = jax.jit(self._step)  # allow: JAX1

    def _step(self, pos, x):
        return attend(self.cache, pos, x)  # allow: JAX1

    def __call__(self, tokens):
        return [self.step(i, x) for i, x in enumerate(tokens)]  # allow: JAX1


# --- proof ---
decoder = Decoder(3, 3)
outputs = decoder(jnp.eye(3))
assert isinstance(decoder.cache.keys, jax.core.Tracer) and outputs[2][0] == 0
