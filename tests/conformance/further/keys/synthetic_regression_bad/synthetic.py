from jax import random


def make_problem(key, n, d):
    w_key, x_key = random.split(key)  # allow: JAX2
    truth = random.normal(w_key, (d,))  # allow: JAX2
    x = random.normal(x_key, (n, d))  # allow: JAX2
    return x, x @ truth, truth
