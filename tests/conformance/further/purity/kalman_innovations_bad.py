"""A scanned filter step appends innovations to a deque on the tracker."""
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

    def _assimilate(self, belief, z):
        innovation = z - belief.mean
        self.recent.append(innovation)  # expect: JAX1
        return belief.update(innovation, self.noise), belief.mean

    def run(self, prior, zs):
        return jax.lax.scan(self._assimilate, prior, zs)  # allow: JAX1


# --- proof ---
tracker = Tracker(0.5)
tracker.run(Belief(jnp.zeros(()), jnp.ones(())), jnp.arange(6.0))
assert len(tracker.recent) == 1 and isinstance(tracker.recent[0], jax.core.Tracer)
