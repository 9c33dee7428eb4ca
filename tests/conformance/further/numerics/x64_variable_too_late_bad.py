"""The environment variable for 64 bits is set after JAX has read it."""
import os
import jax.numpy as jnp

os.environ["JAX_ENABLE_X64"] = "1"  # allow: JAX7


def hilbert(n):
    index = jnp.arange(n, dtype=jnp.float64)  # expect: JAX7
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
assert subprocess.check_output([sys.executable, "-c", program], env=clean).strip() == b"float32"
