"""A global step counter advances only while tracing, so the warm-up never ends."""
import jax
import jax.numpy as jnp

WARMUP = 10
steps_taken = 0


def next_rate():
    global steps_taken  # allow: JAX1
    steps_taken += 1  # expect: JAX1
    return 0.1 * min(1.0, steps_taken / WARMUP)  # allow: JAX1


@jax.jit
def update(theta):
    rate = next_rate()  # allow: JAX1
    slope = jax.grad(lambda t: jnp.sum(jnp.cosh(t)))(theta)
    return theta - rate * slope


def main():
    theta = jnp.ones(3)
    for _ in range(20):
        theta = update(theta)
    return theta


# --- proof ---
main()
assert steps_taken == 1
