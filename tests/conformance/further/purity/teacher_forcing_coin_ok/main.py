"""The coins are tossed on the host and passed in as an array."""
import equinox as eqx
import jax
import jax.numpy as jnp

from decoder import Decoder, use_teacher


@eqx.filter_jit
def evaluate(model, targets, coins):
    return jnp.mean((model(targets, coins) - targets) ** 2)


def main():
    model = Decoder(key=jax.random.key(2))
    targets = jnp.linspace(-1.0, 1.0, 18).reshape(6, 3)
    losses = []
    for _ in range(20):
        coins = jnp.array([use_teacher(0.5) for _ in range(len(targets))])
        losses.append(float(evaluate(model, targets, coins)))
    return losses


# --- proof ---
assert len(set(main())) > 1
