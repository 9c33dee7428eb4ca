"""The key goes to every sublayer, as Equinox allows, but only the Dropout calls spend one."""
import equinox as eqx
import jax
import jax.numpy as jnp


class MixerBlock(eqx.Module):
    mix: eqx.nn.Linear
    project: eqx.nn.Linear
    drop: eqx.nn.Dropout

    def __init__(self, width, rate, key):
        k1, k2 = jax.random.split(key)
        self.mix = eqx.nn.Linear(width, width, key=k1)
        self.project = eqx.nn.Linear(width, width, key=k2)
        self.drop = eqx.nn.Dropout(rate)

    def __call__(self, x, *, key=None):
        k1, k2 = (None, None) if key is None else jax.random.split(key)
        x = x + self.drop(self.mix(x, key=k1), key=k1)
        x = x + self.drop(jnp.tanh(self.project(x, key=k2)), key=k2)
        return x


# --- proof ---
block = MixerBlock(8, 0.5, jax.random.key(0))
out = jax.vmap(lambda k: block(jnp.ones(8), key=k))(jax.random.split(jax.random.key(1), 100))
dropped_twice = float(jnp.mean(out == 1.0))
assert dropped_twice < 0.33
