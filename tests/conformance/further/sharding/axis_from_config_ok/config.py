import dataclasses


@dataclasses.dataclass(frozen=True)
class Layout:
    shape: tuple = (("data", 4), ("model", 2))
    kernel: tuple = (None, "tensor")


PHYSICAL = {"tensor": "model"}
