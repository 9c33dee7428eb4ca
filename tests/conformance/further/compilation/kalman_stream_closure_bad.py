"""A filter's method defines and jits a closure for every measurement."""
import jax
import jax.numpy as jnp


def correct(mean, variance, reading, noise):
    gain = variance / (variance + noise)
    return mean + gain * (reading - mean), (1 - gain) * variance


class Tracker:
    def __init__(self, noise):
        self.noise = noise
        self.belief = (jnp.zeros(2), jnp.ones(2))

    def observe(self, reading):
        @jax.jit
        def update(belief, z):  # expect: JAX6
            return correct(*belief, z, self.noise)

        self.belief = update(self.belief, reading)  # allow: JAX6


def main():
    tracker = Tracker(0.5)
    for reading in jnp.arange(8.0).reshape(4, 2):
        tracker.observe(reading)  # allow: JAX6
    return tracker.belief


# --- proof ---
traces, original = [], correct
correct = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 4
