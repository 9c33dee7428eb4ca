"""The factory is memoised, so the loop compiles once per stride."""
import functools
import jax
import jax.numpy as jnp


@functools.cache
def pooler(stride):
    return jax.jit(lambda x: x.reshape(-1, stride).mean(axis=1))


def main():
    outputs = []
    for step in range(6):
        outputs.append(pooler(2)(jnp.arange(4.0) + step))
    return outputs


# --- proof ---
assert main()[-1].tolist() == [5.5, 7.5]
assert pooler.cache_info().misses == 1 and pooler(2)._cache_size() == 1
