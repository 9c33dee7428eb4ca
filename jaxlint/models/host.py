"""NumPy, SciPy, `math` and `random`: code that runs on the host and cannot see into a tracer."""

from itertools import chain

from jaxlint.domain.array_traits import Traits
from jaxlint.domain.events import InPlaceCall
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    ARRAY_KINDS,
    NONE,
    Const,
    Data,
    Foreign,
    Identity,
    Value,
    as_text,
    is_array,
    is_given,
    is_none,
    many,
    now,
    present,
)
from jaxlint.models import arrays, effects, opaque, precision, resizing, shapes, tables
from jaxlint.models.tracers import certain_tracer, concretise, needs_concrete, use_buffers

# The polynomials only add and multiply what they are given, so they accept tracers.
ONLY_LOOKING = ("numpy.testing.", "scipy.sparse.iss", "numpy.polynomial.")
COMPARING = ("numpy.testing.assert_allclose", "numpy.testing.assert_array_")
HOST_FUNCTION = "host function"
FUNCTION_MAKERS = (
    tables.names("numpy.vectorize")
    | tables.names(
        "interp1d interp2d Akima1DInterpolator CubicSpline InterpolatedUnivariateSpline "
        "LinearNDInterpolator PchipInterpolator RBFInterpolator RectBivariateSpline "
        "RegularGridInterpolator UnivariateSpline make_interp_spline",
        "scipy.interpolate.",
    )
    | tables.names(
        "beta binom cauchy chi2 expon gamma gaussian_kde lognorm multivariate_normal norm "
        "poisson t truncnorm uniform",
        "scipy.stats.",
    )
)
DENSITIES = tables.names("cdf logcdf logpdf logpmf pdf pmf ppf sf")
ROUNDING = tables.names("math.floor math.ceil math.trunc")


def call_numpy(m: Machine, call: Call) -> Value:
    name, short = call.name, call.name.rpartition(".")[2]
    first = present(call.args[0]) if call.args else None
    for value in call.args[:2] if name.startswith(COMPARING) else ():
        if needs_concrete(m, call, value, "numpy", f"`{name}`", gradients=True):
            break
    if name in tables.NUMPY_STATIC or name.startswith(ONLY_LOOKING) or short[:1].isupper():
        return Data()
    use_buffers(m, call.values, call.node)
    target = first if name in tables.NUMPY_IN_PLACE or short == "at" else call.kwargs.get("out")
    if is_array(target):
        m.emit(InPlaceCall(m.at(call.node), "out=" if target is not first else name, "at"))
        return NONE
    if name in tables.NUMPY_DISPATCHING and type(first) is Data and first.kind != "numpy":
        if certain_tracer(first, gradients=True) and "split" not in short:
            return arrays.computed(m, [first], call.node)
        return Data("unknown", first.tracer)
    if _makes_objects(call) or (m.traces and _takes_any_array(m, name)):
        return Data()
    given = (*call.values, *call.trailing)
    if any(needs_concrete(m, call, v, "numpy", f"`{name}`", gradients=True) for v in given):
        return Data()
    if name.startswith("scipy.") or short in (
        "load",
        "split",
        "array_split",
        "meshgrid",
        "ndindex",
    ):
        return Data()
    result = Data(
        "numpy", None, arrays.shape_of_result(call, short), effects.host_notes(call.values)
    )
    precision.mark(result, call, short, first)
    if name == "numpy.asarray" and len(call.values) == 1 and is_array(first):
        result.identity = Identity(step=Traits(read_only=True))
    resizing.made(m, result, call)
    return result


def make_function(m: Machine, call: Call) -> Value:
    """An interpolant, a frozen distribution or a vectorised function."""
    call_numpy(m, call)
    return Foreign(HOST_FUNCTION, {"name": Const(call.name)})


def call_function(m: Machine, function: Foreign, call: Call) -> Value:
    operation = f"the result of `{as_text(function.options['name'])}`"
    any(needs_concrete(m, call, v, "numpy", operation, gradients=True) for v in call.args[:2])
    return Data()


def _takes_any_array(m: Machine, name: str) -> bool:
    """With this variable set, much of SciPy computes with the library of its arguments."""
    sources = chain([m.run.source], m.run.loaded()) if name.startswith("scipy.") else ()
    return any("SCIPY_ARRAY_API" in source.text for source in sources)


def _makes_objects(call: Call) -> bool:
    """An array of Python objects can be filled with anything, tracers too."""
    if call.name == "numpy.full":
        return is_none(call.get(1, "fill_value"))
    is_new = call.name in ("numpy.array", "numpy.empty", "numpy.zeros")
    return is_new and precision.type_name(call.get(1, "dtype")) in ("object", "object_", "O")


def process_index(m: Machine, call: Call) -> Value:
    """It is the same number whenever it is asked for."""
    return Data("scalar", identity=m.run.constants.child(call.name))


def device_get(m: Machine, call: Call) -> Value:
    array = call.first
    # It hands a tracer back as it is. Where a trace is only presumed, it is a sign of host code.
    if (tracer := certain_tracer(array)) and tracer.trace.kind not in ("layer", "assumed"):
        return array
    if type(array) is Data and array.kind in ("array", "mask") and not m.traces:
        use_buffers(m, [array], call.node)
        return Data("numpy", None, array.shape, identity=Identity(step=Traits(read_only=True)))
    return opaque.call_unknown(m, call)


def call_math(m: Machine, call: Call) -> Value:
    if call.name == "math.prod":
        factors = m.elements(call.first, call.node) if type(call.first) is not Data else many()
        known = factors.known.anywhere if factors.known else factors.items
        traced = [factor for factor in known if certain_tracer(factor)]
        return arrays.computed(m, traced, call.node) if traced else Data()  # It only multiplies.
    for value in call.args:
        needs_concrete(
            m, call, value, "python", f"`{call.name}`", gradients=call.name not in ROUNDING
        )
    first, identity = call.first, None
    if type(first) is Data and len(call.args) == 1 and call.name not in ROUNDING:
        identity = first.identity.child(("function", call.name))
    return Data("scalar", None, None, effects.host_notes(call.args), identity)


def make_generator(m: Machine, call: Call) -> Value:
    seed = call.get(0, "seed", "x", "bit_generator")
    if seed is not None:
        concretise(m, seed, "numpy", f"`{call.name}`", call.node, call.node_of(seed))
        effects.freeze_host_input(m, leaves([seed]))
    # One that seeds itself from the system is as good as made outside any trace.
    return Foreign("generator", born=now() if is_given(seed) or call.is_open else 0)


def call_random(m: Machine, call: Call) -> Value:
    """A function of `numpy.random` or `random`, which draws from a global generator."""
    module, _, short = call.name.rpartition(".")
    if short == "seed" and is_given(call.get(0, "seed", "a")):
        m.note(("seeded", module), now())
    if short in tables.HOST_RANDOM_SETUP or short[:1].isupper():
        return Data()
    return draw(
        m, short, call, m.ledger.slots.get(("seeded", module), 0), is_numpy=module != "random"
    )


def call_rvs(m: Machine, call: Call) -> Value:
    """A SciPy distribution draws from NumPy's global generator unless it is given its own."""
    source = call.kwargs.get("random_state")
    seeded_at = source.born if type(source) is Foreign else now() if is_given(source) else 0
    return draw(m, "rvs", call, seeded_at or m.ledger.slots.get(("seeded", "numpy.random"), 0))


def draw(m: Machine, sampler: str, call: Call, seeded_at: int, *, is_numpy: bool = True) -> Value:
    if sampler in tables.HOST_RANDOM_SETUP:
        return Data()
    effects.host_randomness(m, call.node, seeded_at)
    if sampler == "shuffle" and call.args:
        target = present(call.args[0])
        if type(target) is Data and target.kind in ARRAY_KINDS:
            m.emit(InPlaceCall(m.at(call.node), "shuffle", "result"))
        opaque.forget(m, target)
    if not is_numpy or sampler in ("choice", "sample", "shuffle"):
        return Data()
    size = call.get(0 if sampler in ("standard_normal", "random") else -1, "size")
    shape = shapes.parse(size) if size else None
    if sampler in ("rand", "randn") and not call.is_open:
        shape = tuple(shapes.size(shapes.parse(length)) for length in call.args)
    return Data("numpy", None, shape)
