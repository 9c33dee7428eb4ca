"""A script keeps Julian dates in float64, but never turns 64-bit mode on."""
import jax
import jax.numpy as jnp

jax.config.update("jax_default_matmul_precision", "highest")

REAL = jnp.float64  # allow: JAX7
PERIOD = 3.52474859
EPOCH = 2452826.628521


@jax.jit
def orbital_phase(times):
    return ((times - EPOCH) / PERIOD) % 1.0


def load_times():
    stamps = [2459000.501, 2459000.522, 2459000.543, 2459000.564]
    return jnp.asarray(stamps, dtype=REAL)  # expect: JAX7


def main():
    return orbital_phase(load_times())


if __name__ == "__main__":
    print(main())


# --- proof ---
phase = main()
assert phase.dtype == jnp.float32 and len(set(phase.tolist())) == 1
