"""A logging helper that calls .item() is used inside an nnx.jit step."""
import jax.numpy as jnp
from flax import nnx

import metrics as M


class Bigram(nnx.Module):
    def __init__(self, vocab, rngs):
        self.embed = nnx.Embed(vocab, 4, rngs=rngs)
        self.head = nnx.Linear(4, vocab, rngs=rngs)

    def __call__(self, ids):
        return self.head(self.embed(ids))


@nnx.jit
def eval_step(model, ids):
    scalars = M.token_metrics(model(ids[:, :-1]), ids[:, 1:])
    return M.with_prefix("val", scalars)  # allow: JAX3


def main():
    return eval_step(Bigram(5, nnx.Rngs(0)), jnp.array([[0, 3, 1, 4]]))


# --- proof ---
import jax
import pytest

with pytest.raises(jax.errors.ConcretizationTypeError):
    main()
