"""Slices, a positive index and a negative index of one split never overlap."""
import equinox as eqx
import jax
from jax import random as jrandom


class GaussianPolicy(eqx.Module):
    torso: list
    mean: eqx.nn.Linear
    log_std: eqx.nn.Linear

    def __init__(self, obs_dim, width, act_dim, *, key):
        keys = jrandom.split(key, 4)
        self.torso = [
            eqx.nn.Linear(fan_in, width, key=k) for fan_in, k in zip((obs_dim, width), keys[:2])
        ]
        self.mean = eqx.nn.Linear(width, act_dim, key=keys[2])
        self.log_std = eqx.nn.Linear(width, act_dim, key=keys[-1])

    def __call__(self, obs):
        for layer in self.torso:
            obs = jax.nn.tanh(layer(obs))
        return self.mean(obs), self.log_std(obs)


# --- proof ---
policy = GaussianPolicy(3, 4, 2, key=jrandom.key(0))
assert (policy.mean.weight != policy.log_std.weight).all()
