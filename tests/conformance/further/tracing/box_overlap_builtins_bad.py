"""Intersection over union uses the builtin max on mapped coordinates."""
import jax
import jax.numpy as jnp


def area(box):
    return (box[2] - box[0]) * (box[3] - box[1])


def iou(a, b):
    low, high = jnp.maximum(a[:2], b[:2]), jnp.minimum(a[2:], b[2:])
    width, height = high - low
    overlap = max(width, 0.0) * max(height, 0.0)  # expect: JAX3
    return overlap / (area(a) + area(b) - overlap)


pairwise_iou = jax.vmap(jax.vmap(iou, (None, 0)), (0, None))


def main():
    boxes = jnp.array([[0.0, 0.0, 2.0, 2.0], [1.0, 0.0, 3.0, 2.0]])
    return pairwise_iou(boxes, boxes)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
