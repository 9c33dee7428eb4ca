import jax.numpy as jnp
import optax


def token_metrics(logits, labels):
    nll = optax.softmax_cross_entropy_with_integer_labels(logits, labels).mean()
    return {"ppl": jnp.exp(nll), "acc": jnp.mean(logits.argmax(-1) == labels)}


def with_prefix(prefix, scalars):
    return {f"{prefix}/{name}": value.item() for name, value in scalars.items()}
