"""An augmented parameter is read afterwards by a closure."""
import jax


def make_scorer(logits, bias):
    def score(token):
        return logits[token]

    logits += bias
    logits -= jax.nn.logsumexp(logits)
    return score


@jax.jit
def sequence_score(logits, bias, tokens):
    return jax.vmap(make_scorer(logits, bias))(tokens).sum()


# --- proof ---
import jax.numpy as jnp
import numpy as np
assert np.isclose(sequence_score(jnp.array([0.0, 1.0]), jnp.array([1.0, 0.0]), jnp.array([0, 1])), np.log(0.25))
