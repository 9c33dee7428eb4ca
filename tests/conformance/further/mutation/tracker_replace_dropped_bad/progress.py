import jax
from flax import struct


@struct.dataclass
class Progress:
    best: jax.Array
