"""The script enables 64 bits in a set-up function, through the imported config."""
import jax.numpy as jnp
import numpy as np
from jax import config


def set_up():
    config.update("jax_enable_x64", True)


def encode(bases):
    digits = jnp.array(bases, dtype=np.int64)
    return jnp.sum(digits << (2 * jnp.arange(len(bases))))


def main():
    set_up()
    return encode([0] * 16 + [1])


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main() == 4**16
