"""A logits processor drops the result of .at[].set in a loop."""
import jax.numpy as jnp


class Gauge:
    def set(self, value):
        self.value = value


class BanTokens:
    def __init__(self, *banned):
        self.banned, self.seen = banned, set()
        self.at = {token: Gauge() for token in banned}

    def __call__(self, logits):
        for token in self.banned:
            logits.at[..., token].set(-jnp.inf)  # expect: JAX4
        return logits


def main():
    logits = jnp.array([0.0, 1.0, 5.0])
    for processor in [BanTokens(0, 2), lambda x: x / 0.7]:
        logits = processor(logits)
    return logits.argmax()


# --- proof ---
assert main() == 2
