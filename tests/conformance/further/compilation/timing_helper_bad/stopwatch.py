import time


def measure(work):
    began = time.monotonic()  # allow: JAX6
    result = work()  # allow: JAX6
    return result, time.monotonic() - began  # allow: JAX6
