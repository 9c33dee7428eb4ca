"""The weights inside a library's layer, of which only the gradient is followed."""

from jaxlint.domain.values import Data, Foreign, Tracer, Value

WEIGHTS = "differentiated weights"  # An option of the layer.
NO_PARAMETER = ("no parameter", None)  # An NNX variable that is no `Param` has this child.
WITH_A_WEIGHT = ("equinox.nn.Linear", "equinox.nn.Conv", "equinox.nn.Embedding")
DIFFERENTIABLE = (*WITH_A_WEIGHT, "equinox.nn.MLP", "flax.nnx.Linear", "flax.nnx.Conv")


def differentiated(layer: Foreign, tracer: Tracer) -> Foreign:
    if not layer.maker.startswith(DIFFERENTIABLE):
        return layer
    return Foreign(layer.maker, layer.options | {WEIGHTS: Data(tracer=tracer)}, layer.born)


def held_constant(value: Value) -> Value:
    if type(value) is not Foreign or WEIGHTS not in value.options:
        return value
    options = {name: option for name, option in value.options.items() if name != WEIGHTS}
    return Foreign(value.maker, options, value.born)
