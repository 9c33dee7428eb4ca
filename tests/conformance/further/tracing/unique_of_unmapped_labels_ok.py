"""Under vmap alone, unmapped labels stay concrete for unique and masks."""
import jax
import jax.numpy as jnp


def class_means(feature, labels):
    return jnp.stack([feature[labels == label].mean() for label in jnp.unique(labels)])


def main():
    features = jnp.array([[1.0, 10.0], [3.0, 30.0], [5.0, 50.0]])
    labels = jnp.array([7, 7, 2])
    return jax.vmap(class_means, in_axes=(1, None), out_axes=1)(features, labels)


# --- proof ---
assert main().tolist() == [[5, 50], [2, 20]]
