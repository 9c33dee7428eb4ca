"""Another module turns 64-bit mode on from a table of flags."""
import jax
import jax.numpy as jnp

import runtime

runtime.configure()

REAL = jnp.float64
PERIOD = 3.52474859
EPOCH = 2452826.628521


@jax.jit
def orbital_phase(times):
    return ((times - EPOCH) / PERIOD) % 1.0


def load_times():
    stamps = [2459000.501, 2459000.522, 2459000.543, 2459000.564]
    return jnp.asarray(stamps, dtype=REAL)


def main():
    return orbital_phase(load_times())


if __name__ == "__main__":
    print(main())


# --- proof ---
phase = main()
assert phase.dtype == jnp.float64 and len(set(phase.tolist())) == 4
jax.config.update("jax_enable_x64", False)
