"""A bare call to apply_updates is the trainer's own method, which stores the result."""
import jax
import jax.numpy as jnp
import optax as ox


@jax.jit
@jax.value_and_grad
def skipgram_loss(tables, centre, context):
    logits = tables["input"][centre] @ tables["output"].T
    return ox.softmax_cross_entropy_with_integer_labels(logits, context).mean()


class Embeddings:
    def __init__(self, vocab, dim):
        self.tables = {"input": jnp.eye(vocab, dim), "output": jnp.eye(vocab, dim)}

    def apply_updates(self, updates):
        self.tables.update(ox.apply_updates(self.tables, updates))


def train(corpus, vocab=5, dim=3, epochs=4):
    model, tx = Embeddings(vocab, dim), ox.adagrad(0.3)
    opt_state, history = tx.init(model.tables), []
    for _ in range(epochs):
        loss, grads = skipgram_loss(model.tables, corpus[:-1], corpus[1:])
        updates, opt_state = tx.update(grads, opt_state, model.tables)
        model.apply_updates(updates)
        history.append(loss)
    return history


# --- proof ---
history = train(jnp.array([0, 1, 2, 3, 4, 0]))
assert history[-1] < history[0]
