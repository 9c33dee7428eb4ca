"""An index past the end is a deliberate sentinel with an explicit mode."""
import jax
import jax.numpy as jnp


def boundary_flux(left):
    cells = jnp.zeros(4).at[0].set(left)
    ghost = cells.at[4].get(mode="fill", fill_value=-1.0)
    cells = cells.at[jnp.array([1, 4])].add(1.0, mode="drop")
    return cells[2:9], ghost, cells[-4]


def flux_table(lefts):
    return jax.vmap(boundary_flux)(lefts)


# --- proof ---
tail, ghost, first = flux_table(jnp.array([2.0]))
assert tail.tolist() == [[0, 0]] and ghost[0] == -1 and first[0] == 2
