"""The helper that calls .item() runs on the results of the compiled step."""
import jax.numpy as jnp
from flax import nnx

import metrics as M


class Bigram(nnx.Module):
    def __init__(self, vocab, rngs):
        self.embed = nnx.Embed(vocab, 4, rngs=rngs)
        self.head = nnx.Linear(4, vocab, rngs=rngs)

    def __call__(self, ids):
        return self.head(self.embed(ids))


def eval_step(model, ids):
    scalars = score(model, ids)
    return M.with_prefix("val", scalars)


@nnx.jit
def score(model, ids):
    scalars = M.token_metrics(model(ids[:, :-1]), ids[:, 1:])
    return {**scalars, "tokens": float(ids[:, 1:].size)}


def main():
    return eval_step(Bigram(5, nnx.Rngs(0)), jnp.array([[0, 3, 1, 4]]))


# --- proof ---
assert main()["val/tokens"] == 3.0
