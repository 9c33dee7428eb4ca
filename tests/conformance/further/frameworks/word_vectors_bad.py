"""apply_updates is called as if it worked in place, so the embeddings never move."""
import jax
import jax.numpy as jnp
import optax as ox


def skipgram_loss(tables, centre, context):
    logits = tables["input"][centre] @ tables["output"].T
    return ox.softmax_cross_entropy_with_integer_labels(logits, context).mean()


def make_step(tx):
    @jax.jit
    def step(tables, opt_state, centre, context):
        loss, grads = jax.value_and_grad(skipgram_loss)(tables, centre, context)
        updates, opt_state = tx.update(grads, opt_state, tables)
        ox.apply_updates(tables, updates)  # expect: JAX8|JAX4
        return tables, opt_state, loss  # allow: JAX8

    return step


def train(corpus, vocab=5, dim=3, epochs=4):
    tables = {"input": jnp.eye(vocab, dim), "output": jnp.eye(vocab, dim)}
    tx = ox.adagrad(0.3)
    step, opt_state, history = make_step(tx), tx.init(tables), []
    for _ in range(epochs):
        tables, opt_state, loss = step(tables, opt_state, corpus[:-1], corpus[1:])
        history.append(loss)
    return history


# --- proof ---
history = train(jnp.array([0, 1, 2, 3, 4, 0]))
assert history[0] == history[-1]
