"""The rngs dict is built once and its entry is replaced on each pass."""
import flax.linen as nn
import jax.numpy as jnp
import jax.random as jr


class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        return nn.Dropout(0.5, deterministic=False)(x)


def mc_dropout(variables, x, key, passes=3):
    rngs = {"dropout": key}
    outs = []
    for _ in range(passes):
        key, rngs["dropout"] = jr.split(key)
        outs.append(Net().apply(variables, x, rngs=rngs))
    return jnp.stack(outs)


# --- proof ---
assert not (mc_dropout({}, jnp.ones(64), jr.key(0)).std(0).max() == 0)
