"""A script takes its 64-bit dtype from another module, and nothing enables 64 bits."""
import jax.numpy as jnp

from units import AU, REAL


def displacement(metres):
    position = jnp.asarray(AU, dtype=REAL)  # expect: JAX7
    return (position + metres) - position


def main():
    return displacement(100.0)


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main() == 0.0
