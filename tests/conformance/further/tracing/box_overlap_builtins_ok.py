"""The builtins max and min see only Python numbers and shapes."""
import jax
import jax.numpy as jnp


def area(box):
    return (box[2] - box[0]) * (box[3] - box[1])


def iou(a, b, eps=0.0):
    low, high = jnp.maximum(a[:2], b[:2]), jnp.minimum(a[2:], b[2:])
    width, height = high - low
    overlap = jnp.maximum(width, 0.0) * jnp.maximum(height, 0.0)
    return overlap / (area(a) + area(b) - overlap + max(eps, 1e-9) * min(a.shape[0], 4))


pairwise_iou = jax.vmap(jax.vmap(iou, (None, 0)), (0, None))


def main():
    boxes = jnp.array([[0.0, 0.0, 2.0, 2.0], [1.0, 0.0, 3.0, 2.0]])
    return pairwise_iou(boxes, boxes)


# --- proof ---
assert jnp.allclose(main(), jnp.array([[1, 1 / 3], [1 / 3, 1]]))
