"""The number of segments is computed from the traced segment ids."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Pooler(eqx.Module):
    scale: jax.Array

    def __call__(self, losses, segments, documents):
        totals = jnp.zeros(documents)  # expect: JAX3
        return self.scale * totals.at[segments].add(losses)  # allow: JAX3


@eqx.filter_jit
def document_losses(pooler, batch):
    return pooler(**batch)  # allow: JAX3


def main():
    segments = jnp.array([0, 0, 1, 2])
    batch = {"losses": jnp.ones(4), "segments": segments}
    batch["documents"] = segments.max() + 1  # allow: JAX3
    return document_losses(Pooler(jnp.array(2.0)), batch)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(TypeError, match="concrete"):
    main()
