"""The helper makes a key from a constant on every step, then folds in the step number."""
import jax
import jax.numpy as jnp
import optax

SEED = 42
MASK_ID = 0


def corrupt(tokens, step, rate=0.3):
    key = jax.random.key(SEED)
    key = jax.random.fold_in(key, step)
    hidden = jax.random.bernoulli(key, rate, tokens.shape)
    return jnp.where(hidden, MASK_ID, tokens), hidden


@jax.jit
def train_step(table, tokens, step):
    inputs, hidden = corrupt(tokens, step)

    def loss(table):
        nll = optax.softmax_cross_entropy_with_integer_labels(table[inputs], tokens)
        return jnp.sum(nll * hidden) / jnp.maximum(hidden.sum(), 1)

    return table - 0.1 * jax.grad(loss)(table), hidden


def pretrain(table, corpus):
    masks = []
    for step, tokens in enumerate(corpus):
        table, hidden = train_step(table, tokens, step)
        masks.append(hidden)
    return table, masks


# --- proof ---
_, masks = pretrain(jnp.zeros((5, 5)), jnp.ones((3, 24), int))
assert len({tuple(m.tolist()) for m in masks}) == 3
