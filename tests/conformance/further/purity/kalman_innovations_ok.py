"""The step calls update and append, but on an immutable belief and through jax.numpy."""
import collections
import typing

import jax
import jax.numpy as jnp


class Belief(typing.NamedTuple):
    mean: jax.Array
    var: jax.Array

    def update(self, innovation, noise):
        gain = self.var / (self.var + noise)
        return Belief(self.mean + gain * innovation, (1 - gain) * self.var)


class Tracker:
    def __init__(self, noise, window=4):
        self.noise = noise
        self.recent = collections.deque(maxlen=window)

    def _assimilate(self, carry, z):
        belief, recent = carry
        innovation = z - belief.mean
        recent = jnp.append(recent[1:], innovation)
        return (belief.update(innovation, self.noise), recent), belief.mean

    def run(self, prior, zs):
        start = prior, jnp.zeros(self.recent.maxlen)
        (belief, recent), means = jax.lax.scan(self._assimilate, start, zs)
        self.recent.extend(recent[-len(zs) :].tolist())
        return belief, means


# --- proof ---
tracker = Tracker(0.5)
tracker.run(Belief(jnp.zeros(()), jnp.ones(())), jnp.arange(6.0))
assert len(set(tracker.recent)) == 4
