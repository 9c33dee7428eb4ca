import numpy as np

CURVE = [(0.2, 2.8), (0.4, 1.4), (0.8, 0.6), (1.6, 0.2)]


def extinction(microns):
    grid, magnitudes = np.asarray(CURVE).T
    return np.interp(microns, grid, magnitudes)  # expect: JAX3
