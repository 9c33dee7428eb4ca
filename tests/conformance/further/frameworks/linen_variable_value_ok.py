"""A Linen variable's value is assigned in __call__, and setup assigns attributes."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class RunningScale(nn.Module):
    momentum: float = 0.5

    def setup(self):
        self.peak = self.variable("stats", "peak", jnp.ones, ())

    def __call__(self, x, train):
        if train and not self.is_initializing():
            self.peak.value += self.momentum * (jnp.abs(x).max() - self.peak.value)
        return x / self.peak.value


@jax.jit
def train_step(variables, x):
    return RunningScale().apply(variables, x, True, mutable=["stats"])


# --- proof ---
x = jnp.full(2, 3.0)
out, variables = train_step(RunningScale().init(jax.random.key(0), x, True), x)
assert out.tolist() == [1.5, 1.5] and variables["stats"]["peak"] == 2
