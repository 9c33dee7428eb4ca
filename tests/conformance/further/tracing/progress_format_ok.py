"""The format specs are applied to the token count, a shape, and to the loss after the step."""
import jax
import jax.numpy as jnp
import optax


def describe(**values):
    return "_".join(f"{name}{value:.1f}" for name, value in values.items())


@jax.jit
def evaluate(logits, labels):
    loss = optax.softmax_cross_entropy_with_integer_labels(logits, labels).mean()
    scope = describe(tokens=labels.size, vocabulary=logits.shape[-1])
    with jax.named_scope(scope):
        return jnp.exp(loss)


def main():
    return describe(perplexity=evaluate(jnp.zeros((3, 5)), jnp.arange(3)))


# --- proof ---
assert main() == "perplexity5.0"
