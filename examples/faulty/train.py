"""Train the classifier and print its loss."""

import equinox as eqx
import jax
import optax
from data import CLASSES, FEATURES, jitter, make_centres, sample_batch
from layout import make_mesh, replicate, split_batch
from losses import cross_entropy
from model import Classifier

STEPS = 60
BATCH_SIZE = 64

optimizer = optax.adam(1e-2)


@eqx.filter_jit
def train_step(model, state, batch, key):
    points, labels = batch
    loss, grads = eqx.filter_value_and_grad(cross_entropy)(model, jitter(key, points), labels)
    updates, state = optimizer.update(grads, state)
    return eqx.apply_updates(model, updates), state, loss


def main():
    key, centre_key, model_key, data_key = jax.random.split(jax.random.key(0), 4)
    mesh = make_mesh()
    centres = make_centres(centre_key)
    model = Classifier(FEATURES, 32, CLASSES, key=model_key)
    model, state = replicate((model, optimizer.init(model)), mesh)
    for step in range(STEPS):
        key, step_key = jax.random.split(key)
        batch = split_batch(sample_batch(data_key, centres, BATCH_SIZE), mesh)
        model, state, loss = train_step(model, state, batch, step_key)
        if step % 10 == 0:
            print(f"step {step} loss {loss:.4f}")


if __name__ == "__main__":
    main()
