"""The rngs dict is built once, outside the Monte Carlo loop."""
import flax.linen as nn
import jax.numpy as jnp


class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        return nn.Dropout(0.5, deterministic=False)(x)


def mc_dropout(variables, x, key, passes=3):
    rngs = {"dropout": key}  # allow: JAX2
    outs = []
    for _ in range(passes):  # allow: JAX2
        outs.append(Net().apply(variables, x, rngs=rngs))  # expect: JAX2
    return jnp.stack(outs)


# --- proof ---
import jax.random as jr

assert mc_dropout({}, jnp.ones(64), jr.key(0)).std(0).max() == 0
