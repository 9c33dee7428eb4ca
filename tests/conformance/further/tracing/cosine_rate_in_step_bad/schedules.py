from math import cos, pi


def half_cosine(peak, total_steps, batch_size):
    def rate(step):
        progress = step / total_steps
        scale = peak * batch_size / 256
        return scale * 0.5 * (1 + cos(pi * progress))  # expect: JAX3

    return rate
