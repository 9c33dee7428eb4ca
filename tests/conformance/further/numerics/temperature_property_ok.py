"""The property that calls .item() is only read outside the gradient."""
import equinox as eqx
import jax
import jax.numpy as jnp


class Calibrator(eqx.Module):
    log_temperature: jax.Array

    @property
    def temperature(self):
        return jnp.exp(self.log_temperature).item()

    def __call__(self, logits):
        return jax.nn.log_softmax(logits / jnp.exp(self.log_temperature))


def main():
    model = Calibrator(jnp.zeros(()))
    grads = eqx.filter_grad(lambda m: -m(jnp.array([2.0, 0.0]))[1])(model)
    return model.temperature, grads.log_temperature


# --- proof ---
assert main()[1] < 0.0
