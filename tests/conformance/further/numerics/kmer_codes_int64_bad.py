"""A script packs k-mers into np.int64 on the device, and they wrap at 32 bits."""
import jax.numpy as jnp
import numpy as np


def encode(bases):
    digits = jnp.array(bases, dtype=np.int64)  # expect: JAX7
    return jnp.sum(digits << (2 * jnp.arange(len(bases))))


def main():
    return encode([0] * 16 + [1])


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main() == 0
