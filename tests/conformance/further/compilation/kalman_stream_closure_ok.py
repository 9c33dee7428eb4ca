"""The closure is jitted inside a method, but that method runs once and loops inside."""
import jax
import jax.numpy as jnp


def correct(mean, variance, reading, noise):
    gain = variance / (variance + noise)
    return mean + gain * (reading - mean), (1 - gain) * variance


class Tracker:
    def __init__(self, noise):
        self.noise = noise
        self.belief = (jnp.zeros(2), jnp.ones(2))

    def observe(self, readings):
        @jax.jit
        def update(belief, z):
            return correct(*belief, z, self.noise)

        for reading in readings:
            self.belief = update(self.belief, reading)


def main():
    tracker = Tracker(0.5)
    tracker.observe(jnp.arange(8.0).reshape(4, 2))
    return tracker.belief


# --- proof ---
traces, original = [], correct
correct = lambda *args, **kwargs: (traces.append(1), original(*args, **kwargs))[1]
main()
assert len(traces) == 1
