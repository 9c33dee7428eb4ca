"""The complex128 amplitudes are made inside an enable_x64 block."""
import jax
import jax.numpy as jnp


class Register:
    def __init__(self, qubits, dtype=jnp.complex128):
        self.amplitudes = jnp.zeros(2**qubits, dtype).at[0].set(1)


def main():
    with jax.enable_x64(True):
        return Register(2).amplitudes.dtype


if __name__ == "__main__":
    print(main())


# --- proof ---
assert main() == "complex128"
