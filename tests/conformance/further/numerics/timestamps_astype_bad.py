"""A script casts Unix times to "float64" on the device, where they stay 32-bit."""
import jax.numpy as jnp


def gaps(stamps):
    seconds = jnp.asarray(stamps).astype("float64")  # expect: JAX7
    return jnp.diff(seconds)


def main():
    return gaps([1_700_000_001, 1_700_000_004, 1_700_000_009])


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main().tolist() == [0.0, 0.0]
