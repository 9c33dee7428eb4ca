"""The module that names the 64-bit dtype also enables it."""
import jax.numpy as jnp

from units import AU, REAL


def displacement(metres):
    position = jnp.asarray(AU, dtype=REAL)
    return (position + metres) - position


def main():
    return displacement(100.0)


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main() == 100.0
