import functools

import numpy as np


@functools.lru_cache(maxsize=None)
def causal(n):
    return np.tril(np.ones((n, n), np.float32))
