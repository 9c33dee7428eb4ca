from jax import random


def make_problem(key, n, d):
    w_key, x_key = random.split(key)
    truth = random.normal(w_key, (d,))
    x = random.normal(x_key, (n, d))
    return x, x @ truth, truth
