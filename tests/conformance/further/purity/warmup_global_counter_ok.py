"""The counter advances in a helper that runs on the host, and the rate is passed in."""
import jax
import jax.numpy as jnp

WARMUP = 10
steps_taken = 0


def next_rate():
    global steps_taken
    steps_taken += 1
    return 0.1 * min(1.0, steps_taken / WARMUP)


@jax.jit
def update(theta, rate):
    slope = jax.grad(lambda t: jnp.sum(jnp.cosh(t)))(theta)
    return theta - rate * slope


def main():
    theta = jnp.ones(3)
    for _ in range(20):
        theta = update(theta, next_rate())
    return theta


# --- proof ---
main()
assert steps_taken == 20
