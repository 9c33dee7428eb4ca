"""The helper that assigns the layer is reached from setup."""
import flax.linen as nn
import jax
import jax.numpy as jnp


class Decoder(nn.Module):
    vocabulary: int

    def add_head(self):
        self.head = nn.Dense(self.vocabulary)

    def setup(self):
        self.add_head()

    def __call__(self, hidden):
        return self.head(hidden)


def main():
    return Decoder(5).init(jax.random.key(0), jnp.ones(3))


# --- proof ---
assert main()["params"]["head"]["kernel"].shape == (3, 5)
