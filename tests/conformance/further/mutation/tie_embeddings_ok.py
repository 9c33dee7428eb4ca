"""The result of tree_at is the value of a lambda that reduce threads through."""
from functools import reduce

import equinox as eqx
import jax
from equinox import tree_at as with_leaf


class Tiny(eqx.Module):
    embed: eqx.nn.Embedding
    head: eqx.nn.Linear


def load(model, checkpoint):
    places = {"embed": lambda m: m.embed.weight, "head": lambda m: m.head.weight}
    return reduce(lambda m, name: with_leaf(places[name], m, checkpoint[name]), places, model)


def main():
    a, b = jax.random.split(jax.random.key(0))
    model = Tiny(eqx.nn.Embedding(6, 4, key=a), eqx.nn.Linear(4, 6, key=b))
    return load(model, dict.fromkeys(("embed", "head"), jax.numpy.ones((6, 4))))


# --- proof ---
assert (main().head.weight == 1).all()
