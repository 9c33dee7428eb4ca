import dataclasses
from dataclasses import dataclass


@dataclass(frozen=True)
class Pyramid:
    gain: float
    strides: list[int] = dataclasses.field(hash=False)
