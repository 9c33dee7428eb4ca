"""The cast to "float64" is made on a NumPy array, before the device sees the values."""
import jax.numpy as jnp
import numpy as np


def gaps(stamps):
    seconds = np.asarray(stamps).astype("float64")
    return jnp.asarray(np.diff(seconds))


def main():
    return gaps([1_700_000_001, 1_700_000_004, 1_700_000_009])


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main().tolist() == [3.0, 5.0]
