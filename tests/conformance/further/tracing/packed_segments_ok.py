"""The number of segments is computed from the ids on the host, and filter_jit keeps an int static."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Pooler(eqx.Module):
    scale: jax.Array

    def __call__(self, losses, segments, documents):
        totals = jnp.zeros(documents)
        return self.scale * totals.at[segments].add(losses)


@eqx.filter_jit
def document_losses(pooler, batch):
    return pooler(**batch)


def main():
    segments = jnp.array([0, 0, 1, 2])
    batch = {"losses": jnp.ones(4), "segments": segments}
    batch["documents"] = int(segments.max()) + 1
    return document_losses(Pooler(jnp.array(2.0)), batch)


# --- proof ---
assert main().tolist() == [4.0, 2.0, 2.0]
