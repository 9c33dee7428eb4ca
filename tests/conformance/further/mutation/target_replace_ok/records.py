import jax
from flax import struct


class Networks(struct.PyTreeNode):
    online: jax.Array
    target: jax.Array


class Holder:
    def __init__(self, current):
        self.current = current

    def replace(self, **changes):
        self.current = self.current.replace(**changes)
