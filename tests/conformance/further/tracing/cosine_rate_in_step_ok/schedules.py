from math import pi, sqrt

from jax.numpy import cos


def half_cosine(peak, total_steps, batch_size):
    def rate(step):
        progress = step / total_steps
        scale = peak * sqrt(float(batch_size) / 256)
        return scale * 0.5 * (1 + cos(pi * progress))

    return rate
