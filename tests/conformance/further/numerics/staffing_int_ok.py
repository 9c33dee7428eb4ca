"""int() picks the cell of a table, and the gradient flows through the remainder."""
import jax
import jax.numpy as jnp

WAITING = jnp.array([40.0, 20.0, 13.0, 10.0, 8.0])


def cost(staff):
    cell = int(staff)
    waiting = WAITING[cell] + (staff - cell) * (WAITING[cell + 1] - WAITING[cell])
    return 3.0 * staff + waiting


def main():
    staff = 1.5
    for _ in range(3):
        staff = staff - 0.05 * jax.grad(cost)(staff)
    return staff


# --- proof ---
assert main() > 1.5
