"""The global is rebound after jit is applied but before the first trace."""
import jax
import jax.numpy as jnp

offset = None


@jax.jit
def centre(batch):
    return batch - offset


def main():
    global offset
    data = jnp.array([1.0, 2.0, 6.0])
    offset = data.mean()
    return centre(data)


if __name__ == "__main__":
    centred = main()


# --- proof ---
assert centred.tolist() == [-2, -1, 3]
