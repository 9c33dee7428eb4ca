"""Advantages are filled in backwards by item assignment into a Python list of tracers."""
import jax
import jax.numpy as jnp


def blank(like):
    return list(jnp.zeros_like(like))


@jax.jit
def advantages(deltas, decay):
    out, running = blank(deltas), 0.0
    for t in reversed(range(len(deltas))):
        running = deltas[t] + decay * running
        out[t] = running
    return jnp.asarray(out)


def main():
    return advantages(jnp.ones(3), 0.5)


# --- proof ---
assert main().tolist() == [1.75, 1.5, 1.0]
