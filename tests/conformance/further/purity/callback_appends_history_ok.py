"""A host callback in a scan body appends and prints concrete values."""
import jax
import jax.numpy as jnp
from jax.experimental import io_callback

history = []


def report(step, loss):
    if step % 2 == 0:
        print(f"step {int(step)}: {float(loss):.3f}")
    history.append(loss.item())


def descend(x, step):
    io_callback(report, None, step, x**2, ordered=True)
    return 0.5 * x, None


def main():
    jax.lax.scan(descend, 4.0, jnp.arange(3))
    jax.effects_barrier()


# --- proof ---
main()
assert history == [16, 4, 1]
