"""The teacher-forcing coin is tossed with the random module while tracing."""
import equinox as eqx
import jax
import jax.numpy as jnp

from decoder import Decoder


@eqx.filter_jit
def evaluate(model, targets):
    return jnp.mean((model(targets) - targets) ** 2)  # allow: JAX1


def main():
    model = Decoder(key=jax.random.key(2))
    targets = jnp.linspace(-1.0, 1.0, 18).reshape(6, 3)
    losses = []
    for _ in range(20):
        losses.append(float(evaluate(model, targets)))
    return losses


# --- proof ---
assert len(set(main())) == 1
