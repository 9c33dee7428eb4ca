"""A script asks for complex128 amplitudes while it switches 64 bits off."""
import jax
import jax.numpy as jnp

jax.config.update("jax_enable_x64", False)  # allow: JAX7


class Register:
    def __init__(self, qubits, dtype=jnp.complex128):  # allow: JAX7
        self.amplitudes = jnp.zeros(2**qubits, dtype).at[0].set(1)  # expect: JAX7


def main():
    return Register(2).amplitudes.dtype  # allow: JAX7


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main() == "complex64"
