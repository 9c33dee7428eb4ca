"""The traced method changes a shallow copy, which stays inside the trace."""
import jax
import jax.numpy as jnp
import copy


class Pendulum:
    def __init__(self):
        self.length, self.gravity = 1.0, 4.0

    def frequency(self):
        return jnp.sqrt(self.gravity / self.length)

    def sweep(self, lengths):
        def one(length):
            trial = copy.copy(self)
            trial.length = length
            return trial.frequency()

        return jax.vmap(one)(lengths)


# --- proof ---
pendulum = Pendulum()
with jax.checking_leaks():
    assert pendulum.sweep(jnp.array([1.0, 4.0])).tolist() == [2, 1]
assert pendulum.length == 1.0
