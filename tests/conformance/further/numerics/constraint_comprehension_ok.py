"""The comprehension goes to jnp.select and jnp.hstack, which want lists."""
import jax
import jax.numpy as jnp

LIMITS = [lambda x: x[0] - 1.0, lambda x: x[1] - x[0]]


@jax.jit
def violation(design):
    slack = [limit(design) for limit in LIMITS]
    return jnp.hstack([jnp.select([s > 0], [s], 0.0) for s in slack]).sum()


def main():
    return violation(jnp.array([3.0, 1.0]))


# --- proof ---
assert main() == 2.0
