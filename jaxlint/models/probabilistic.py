"""Distributions of Distrax and NumPyro, and NumPyro's inference, which traces the model."""

from jaxlint.domain.context import Trace
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    TRUE,
    Data,
    Foreign,
    Kind,
    Maybe,
    Seq,
    Value,
    is_given,
    is_none,
    kind_of,
)
from jaxlint.models import opaque, spending
from jaxlint.models.boundary import run_under
from jaxlint.models.tables import each, names
from jaxlint.models.tracers import result_tracer, strongest

DISTRIBUTION, INFERENCE = "distribution", "inference"
DISTRIBUTION_MODULES = ("distrax.", "numpyro.distributions.")
SAMPLES = names("sample sample_and_log_prob rsample sample_with_intermediates")
MEASURES = names("log_prob prob entropy cdf log_cdf kl_divergence")
RESHAPES = names("expand expand_by to_event mask")
OF_SVI = names("model guide optim loss")
OF_A_RUN = names("rng_key extra_fields init_params init_state progress_bar num_steps stable_update")
METHODS = {
    DISTRIBUTION: SAMPLES | MEASURES | RESHAPES,
    INFERENCE: names("run warmup init"),
}


def make_distribution(m: Machine, call: Call) -> Value:
    opaque.call_unknown(m, call)
    kind: Kind = "unknown" if "Joint" in call.name else "array"
    return Foreign(DISTRIBUTION, {"draw": Data(kind, strongest(leaves(call.values)))})


def distribution_method(m: Machine, distribution: Foreign, name: str, call: Call) -> Value:
    if name in RESHAPES:
        return distribution
    typical = distribution.options.get("draw", Data())
    tracer = result_tracer(m, [typical, *leaves(call.values)])
    if name in MEASURES:
        return Data("array", tracer)
    spending.spend(m, call, call.get(0, "seed", "key", "rng_key"), "draw", "sample")
    drawn = Data(typical.kind if type(typical) is Data else "unknown", tracer)
    return drawn if name in ("sample", "rsample") else Seq((drawn, Data("unknown", tracer)))


def _site(m: Machine, call: Call) -> Value:
    """`numpyro.sample`: an observed site gives back its observation."""
    observed = call.get(2, "obs")
    is_observed = observed is not None and not is_none(observed)
    if not is_observed or type(observed) is Maybe:
        spending.spend(m, call, call.get(3, "rng_key"), "draw")
    if is_observed or call.is_open:
        return Data("unknown", strongest(leaves(call.values)))
    return Data("array", result_tracer(m, leaves(call.values)))


def _parameter(m: Machine, call: Call) -> Value:
    is_one = kind_of(call.get(1, "init_value")) in ("scalar", "array", "numpy")
    return Data("array" if is_one and m.staging else "unknown", result_tracer(m, ()))


def _inference(m: Machine, call: Call) -> Value:
    """A kernel, a sampler or a predictor, with the model and the guide that it will trace."""
    first = call.get(0, "model", "sampler")
    if type(first) is Foreign and first.maker == INFERENCE:
        return Foreign(INFERENCE, first.options)
    guide = call.get(1 if call.name.endswith("SVI") else -1, "guide")
    functions = tuple(value for value in (first, guide) if value and is_given(value))
    options: dict[str, Value] = {"functions": Seq(functions)}
    if call.name.endswith("SVI"):  # It hands any further keyword on to the model.
        further = {name: value for name, value in call.kwargs.items() if name not in OF_SVI}
        options |= {"counts steps": TRUE, "keywords": Foreign("keywords", further)}
    return Foreign(INFERENCE, options)


def run_inference(m: Machine, inference: Foreign, name: str, call: Call) -> Value:
    """The model's arguments stay as they are; its latent values are traced."""
    if not is_given(call.kwargs.get("init_state")):  # A state brings its own key.
        spending.spend(m, call, call.get(0, "rng_key"), "draw", name)
    skipped = 2 if name == "run" and "counts steps" in inference.options else 1
    keywords = {key: value for key, value in call.kwargs.items() if key not in OF_A_RUN}
    if type(further := inference.options.get("keywords")) is Foreign:
        keywords |= further.options
    functions = inference.options.get("functions")
    for function in functions.items if type(functions) is Seq and name != "init" else ():
        trace = Trace("checkpoint", "numpyro.infer", m.at(call.node), m.at(call.node))
        run_under(m, trace, function, call.with_args(call.args[skipped:], keywords))
        trace.active = False
    return Data()


MODELS: dict[str, Model] = {
    **each(_inference, "HMC MCMC NUTS BarkerMH SA SVI Predictive", "numpyro.infer."),
    "numpyro.deterministic": lambda m, call: call.get(1, "value") or Data(),
    "numpyro.param": _parameter,
    "numpyro.plate": lambda m, call: Data(),
    "numpyro.sample": _site,
}
