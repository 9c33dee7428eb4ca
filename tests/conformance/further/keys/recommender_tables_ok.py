"""The key also goes to the zeros initializer, which draws nothing."""
import jax
import jax.numpy as jnp
from jax.nn import initializers


def init_tables(rng, users, items, rank):
    embed = initializers.normal(stddev=0.1)
    user_rng, item_rng = jax.random.split(rng)
    tables = {}
    tables["user"] = embed(user_rng, (users, rank))
    tables["item"] = embed(item_rng, (items, rank))
    tables["bias"] = initializers.zeros(item_rng, (items,))
    return tables


def ratings(tables):
    return jnp.einsum("ur,ir->ui", tables["user"], tables["item"]) + tables["bias"]


def main():
    tables = init_tables(jax.random.key(0), users=6, items=10, rank=4)
    return tables, ratings(tables)


# --- proof ---
tables, _ = main()
assert not jnp.allclose(tables["user"], tables["item"][:6]) and not tables["bias"].any()
