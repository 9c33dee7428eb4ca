"""A head was added without widening the split, so keys[2] and keys[-1] are the same key."""
import equinox as eqx
import jax
from jax import random as jrandom


class GaussianPolicy(eqx.Module):
    torso: list
    mean: eqx.nn.Linear
    log_std: eqx.nn.Linear

    def __init__(self, obs_dim, width, act_dim, *, key):
        keys = jrandom.split(key, 3)  # allow: JAX2
        self.torso = [
            eqx.nn.Linear(obs_dim, width, key=keys[0]),
            eqx.nn.Linear(width, width, key=keys[1]),
        ]
        self.mean = eqx.nn.Linear(width, act_dim, key=keys[2])  # allow: JAX2
        self.log_std = eqx.nn.Linear(width, act_dim, key=keys[-1])  # expect: JAX2

    def __call__(self, obs):
        for layer in self.torso:
            obs = jax.nn.tanh(layer(obs))
        return self.mean(obs), self.log_std(obs)


# --- proof ---
policy = GaussianPolicy(3, 4, 2, key=jrandom.key(0))
assert (policy.mean.weight == policy.log_std.weight).all()
