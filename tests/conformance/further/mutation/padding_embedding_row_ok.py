"""The chained subscripts end in a dict entry, not in the array."""
import flax.linen as nn
import jax
import jax.numpy as jnp

PAD_ID = 0


class BagOfWords(nn.Module):
    vocab: int

    @nn.compact
    def __call__(self, ids):
        vectors = nn.Embed(self.vocab, 3, name="tokens")(ids)
        return nn.Dense(2, name="head")(vectors.sum(-2))


def initial_params(model, key):
    params = model.init(key, jnp.zeros((1, 2), jnp.int32))["params"]
    keep = jnp.arange(model.vocab) != PAD_ID
    params["tokens"]["embedding"] *= keep[:, None]
    for name in params["head"]:
        params["head"][name] = 0.5 * params["head"][name]
    return params


def main():
    model = BagOfWords(vocab=5)
    params = initial_params(model, jax.random.key(0))
    return model.apply({"params": params}, jnp.full((1, 2), PAD_ID))


# --- proof ---
assert (main() == 0).all()
