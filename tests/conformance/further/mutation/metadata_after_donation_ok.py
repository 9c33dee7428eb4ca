"""A donated array still knows its shape and dtype."""
import jax
import jax.numpy as jnp

absorb = jax.jit(lambda total, batch: total + batch, donate_argnums=0)


def main():
    total = jnp.zeros(3)
    updated = absorb(total, jnp.ones(3))
    assert updated.shape == total.shape and updated.dtype == total.dtype
    return updated / total.size, total.is_deleted()


if __name__ == "__main__":
    mean, released = main()


# --- proof ---
import numpy as np
assert released and np.allclose(mean, 1 / 3)
