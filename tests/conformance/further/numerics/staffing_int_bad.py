"""The optimised head count is truncated by int(), so the search never moves."""
import jax


def cost(staff):
    clerks = int(staff)  # expect: JAX7
    return 3.0 * clerks + 40.0 / clerks


def main():
    staff = 1.5
    for _ in range(3):
        staff = staff - 0.05 * jax.grad(cost)(staff)  # allow: JAX7
    return staff


# --- proof ---
assert main() == 1.5
