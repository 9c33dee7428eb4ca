"""The list of losses is stacked, which takes a list."""
import jax.numpy as jnp


def summarise(losses):
    return jnp.mean(jnp.stack(losses))


def evaluate(weights, batches):
    losses = []
    for batch in batches:
        losses.append(jnp.sum((batch @ weights) ** 2))
    return summarise(losses)


def main():
    return evaluate(jnp.ones(2), jnp.ones((3, 1, 2)))


# --- proof ---
assert main() == 4.0
