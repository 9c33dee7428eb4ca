import math


class Pendulum:
    def __init__(self, tilt):
        self.tilt = tilt

    def __call__(self, y, t):
        return -y + math.sin(self.tilt + t)  # expect: JAX3
