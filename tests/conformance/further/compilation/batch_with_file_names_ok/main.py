"""The file names are popped from the batch before the jitted step."""
import jax

from scans import load


@jax.jit
def brightness(batch):
    return (batch["image"] * batch["mask"]).mean()


def main():
    batch = load(7)
    batch.pop("path")
    return brightness(batch)


# --- proof ---
assert main() == 0.5
