"""A progress line formats the traced loss with a format spec."""
import jax
import jax.numpy as jnp
import optax


def describe(**values):
    return "_".join(f"{name}{value:.1f}" for name, value in values.items())  # expect: JAX3


@jax.jit
def evaluate(logits, labels):
    loss = optax.softmax_cross_entropy_with_integer_labels(logits, labels).mean()
    scope = describe(tokens=labels.size, loss=loss)  # allow: JAX3
    with jax.named_scope(scope):
        return jnp.exp(loss)


def main():
    return describe(perplexity=evaluate(jnp.zeros((3, 5)), jnp.arange(3)))  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(TypeError, match="format"):
    main()
