"""The masking helper makes its key from a constant on every training step."""
import jax
import jax.numpy as jnp
import optax

SEED = 42
MASK_ID = 0


def corrupt(tokens, rate=0.3):
    key = jax.random.key(SEED)  # allow: JAX2
    hidden = jax.random.bernoulli(key, rate, tokens.shape)  # expect: JAX2
    return jnp.where(hidden, MASK_ID, tokens), hidden


@jax.jit
def train_step(table, tokens):
    inputs, hidden = corrupt(tokens)  # allow: JAX2

    def loss(table):
        nll = optax.softmax_cross_entropy_with_integer_labels(table[inputs], tokens)
        return jnp.sum(nll * hidden) / jnp.maximum(hidden.sum(), 1)

    return table - 0.1 * jax.grad(loss)(table), hidden


def pretrain(table, corpus):
    masks = []
    for tokens in corpus:
        table, hidden = train_step(table, tokens)  # allow: JAX2
        masks.append(hidden)
    return table, masks


# --- proof ---
_, masks = pretrain(jnp.zeros((5, 5)), jnp.ones((3, 24), int))
assert len({tuple(m.tolist()) for m in masks}) == 1
