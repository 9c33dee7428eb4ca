"""The jitted method reads a Ref, whose contents change while the attribute stays."""
import jax


class TargetNetwork:
    def __init__(self, weights):
        self.weights = jax.new_ref(weights)
        self.value = jax.jit(self._value)
        self.track = jax.jit(self._track)

    def _value(self, observation):
        return self.weights[...] @ observation

    def _track(self, online, tau):
        self.weights[...] += tau * (online - self.weights[...])


# --- proof ---
import jax.numpy as jnp
target = TargetNetwork(jnp.zeros(2))
assert target.value(jnp.ones(2)) == 0
target.track(jnp.ones(2), 0.5)
target.track(jnp.ones(2), 0.5)
assert target.value(jnp.ones(2)) == 1.5
