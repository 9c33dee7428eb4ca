"""The environment variable for 64 bits is set before JAX is imported."""
import os

os.environ["JAX_ENABLE_X64"] = "1"
import jax.numpy as jnp


def hilbert(n):
    index = jnp.arange(n, dtype=jnp.float64)
    return 1 / (index[:, None] + index + 1)


if __name__ == "__main__":
    print(hilbert(3).dtype)


# --- proof ---
import subprocess
import sys
# The order of imports matters, so the program needs a process of its own.
with open(__file__) as file:
    program = file.read().split("# --- proof")[0]
clean = {name: value for name, value in os.environ.items() if name != "JAX_ENABLE_X64"}
assert subprocess.check_output([sys.executable, "-c", program], env=clean).strip() == b"float64"
