"""64 bits are enabled for one block only."""
import jax
import jax.numpy as jnp


def harmonic(count):
    terms = 1 / jnp.arange(1, count + 1, dtype=jnp.float64)
    return terms.sum()


def main():
    with jax.enable_x64(True):
        total = harmonic(10)
        return float(total), total.dtype.name


# --- proof ---
total, dtype = main()
assert dtype == "float64" and abs(total - 7381 / 2520) < 1e-14
