"""The same mutating cache class is built inside the trace and its contents are returned."""
import jax
import jax.numpy as jnp


class KVCache:
    def __init__(self, keys, values):
        self.keys, self.values = keys, values

    def write(self, pos, k, v):
        self.keys = self.keys.at[pos].set(k)
        self.values = self.values.at[pos].set(v)


def attend(cache, pos, x):
    cache.write(pos, x, 2 * x)
    visible = jnp.arange(cache.keys.shape[0]) <= pos
    return jax.nn.softmax(jnp.where(visible, cache.keys @ x, -1e9)) @ cache.values


class Decoder:
    def __init__(self, length, width):
        self.buffers = jnp.zeros((length, width)), jnp.zeros((length, width))
        self.step = jax.jit(self._step)

    def _step(self, buffers, pos, x):
        cache = KVCache(*buffers)
        out = attend(cache, pos, x)
        return (cache.keys, cache.values), out

    def __call__(self, tokens):
        outputs = []
        for i, x in enumerate(tokens):
            self.buffers, out = self.step(self.buffers, i, x)
            outputs.append(out)
        return outputs


# --- proof ---
decoder = Decoder(3, 3)
outputs = decoder(jnp.eye(3))
assert jnp.array_equal(decoder.buffers[0], jnp.eye(3)) and outputs[2][0] > 0
