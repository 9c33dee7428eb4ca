"""These jax.numpy functions take lists by design."""
import jax
import jax.numpy as jnp


@jax.jit
def tariff(usage):
    bands = [usage < 1, usage < 3]
    price = jnp.select(bands, [usage, 2 * usage], default=9.0)
    rebate = jnp.piecewise(usage, [usage > 3], [1.0, 0.0])
    table = jnp.column_stack([price, rebate])
    order = jnp.lexsort([price, -rebate])
    return jnp.pad(jnp.transpose(table[order], [1, 0]), [(0, 0), (0, 1)])


# --- proof ---
assert tariff(jnp.array([0.5, 2.0, 4.0])).tolist() == [[9, 0.5, 4, 0], [1, 0, 0, 0]]
