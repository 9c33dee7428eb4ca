"""A bare replace() call belongs to the user's own class and changes it in place."""
import jax
import jax.numpy as jnp


class Networks:
    def __init__(self, online: jax.Array, target: jax.Array):
        self.online, self.target = online, target

    def replace(self, **fields):
        for name, value in fields.items():
            setattr(self, name, value)


def maybe_sync(networks, step, period=2):
    if step % period == 0:
        networks.replace(target=networks.online)
    return networks


def main():
    networks = Networks(online=jnp.ones(3), target=jnp.zeros(3))
    for step in range(4):
        networks = maybe_sync(networks, step)
    return networks


# --- proof ---
assert main().target.all()
