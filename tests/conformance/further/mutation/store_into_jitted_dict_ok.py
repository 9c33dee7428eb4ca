"""A jitted function stores into a Ref that it finds in its dict argument."""
import jax
import jax.numpy as jnp


@jax.jit
def score(totals, log_probs):
    loss = -log_probs.mean()
    totals["nll"][...] += loss
    return loss


def main():
    totals = {"nll": jax.new_ref(jnp.zeros(()))}
    for level in (1.0, 2.0):
        score(totals, -level * jnp.ones(4))
    return totals["nll"][...]


# --- proof ---
assert main() == 3
