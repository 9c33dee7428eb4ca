import time


def measure(work):
    began = time.monotonic()
    result = work()
    return result, time.monotonic() - began
