import math


def rate(energy, temperature):
    return math.exp(-energy.item() / temperature.item())  # expect: JAX7
