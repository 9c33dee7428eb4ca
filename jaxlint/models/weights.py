"""The weights inside a layer, of which only the gradient is followed."""

from jaxlint.domain.objects import Instance
from jaxlint.domain.values import Data, Foreign, Tracer, Value, is_array, present
from jaxlint.models import class_text
from jaxlint.models.tracers import without_slope

WEIGHTS = "differentiated weights"  # An option of the layer.
NO_PARAMETER = ("no parameter", None)  # An NNX variable that is no `Param` has this child.
NNX_GRADIENTS = ("flax.nnx.grad", "flax.nnx.value_and_grad")
NO_PARAMETERS = {"nnx.BatchStat", "nnx.Cache", "nnx.Intermediate", "nnx.Variable"}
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


def hold_all_but_parameters(module: Instance) -> None:
    """NNX differentiates a module's parameters, and none of its other variables or arrays."""
    for name, held in module.slots.items():
        if type(value := present(held)) is Data:
            is_marked = NO_PARAMETER in (value.identity.children or ())
            if is_array(value) or is_marked or _never_holds_a_parameter(module, str(name)):
                value.tracer = without_slope(value.tracer)


def tracer_of(module: Instance, name: str) -> Tracer | None:
    """That of an attribute whose making was not seen."""
    tracer = module.tracer
    is_of_nnx = tracer and tracer.slope and tracer.slope.trace.name in NNX_GRADIENTS
    return without_slope(tracer) if is_of_nnx and _never_holds_a_parameter(module, name) else tracer


def _never_holds_a_parameter(module: Instance, name: str) -> bool:
    makers = class_text.makers(module.cls).get(name)
    return makers is not None and makers <= NO_PARAMETERS
