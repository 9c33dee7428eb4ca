"""A jitted function stores into its dict argument, and the caller's dict is unchanged."""
import jax
import jax.numpy as jnp


@jax.jit
def score(totals, log_probs):
    loss = -log_probs.mean()
    totals["nll"] = totals["nll"] + loss  # expect: JAX4|JAX1
    return loss


def main():
    totals = {"nll": jnp.zeros(())}
    for level in (1.0, 2.0):
        score(totals, -level * jnp.ones(4))  # allow: JAX4|JAX1
    return totals["nll"][...]


# --- proof ---
assert main() == 0
