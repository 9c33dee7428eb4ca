"""User and item tables are drawn by one initializer from one key."""
import jax
import jax.numpy as jnp
from jax.nn import initializers


def init_tables(rng, users, items, rank):
    embed = initializers.normal(stddev=0.1)
    tables = {}
    tables["user"] = embed(rng, (users, rank))  # allow: JAX2
    tables["item"] = embed(rng, (items, rank))  # expect: JAX2
    tables["bias"] = jnp.zeros(items)
    return tables


def ratings(tables):
    return jnp.einsum("ur,ir->ui", tables["user"], tables["item"]) + tables["bias"]


def main():
    tables = init_tables(jax.random.key(0), users=6, items=10, rank=4)  # allow: JAX2
    return tables, ratings(tables)


# --- proof ---
tables, _ = main()
assert jnp.array_equal(tables["user"], tables["item"][:6])
