"""Hold the library tables against the installed libraries."""

import importlib
import inspect

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.core import Tracer
from libraries import nnx_works
from respellings import parameters_of

from jaxlint.models import demands, frameworks, keywords, library, requirements, tables, transforms

INSTALLED = ("jax.", "numpy.", "equinox.", "flax.", "optax.", "time.", "itertools.", "functools.")
# Still found in programs written for older versions, and names that stand for what has none.
NOT_EVERYWHERE = {
    "jax.core.trace_ctx.is_top_level",
    "jax.core.trace_state_clean",
    "jax.lax.pvary",
    "jax.random.shuffle",
    "equinox.static_field",
    "jax.random.<sampler>",
    frameworks.WITH_STATE,
}
NAMED = {
    *library.MODELS,
    *library.RETURN_AN_ARRAY,
    *tables.ALIASES.values(),
    *demands.ARRAY_OPERANDS,
    *demands.DATA_SHAPED,
    *tables.ELEMENTWISE,
    *tables.KEEPS_MASK,
    *tables.MASK_RESULTS,
    *tables.NEEDS_INPLACE_FALSE,
    *tables.NUMPY_DISPATCHING,
    *tables.NUMPY_IN_PLACE,
    *tables.NUMPY_STATIC,
    *tables.SEQUENCE_RESULTS,
    *demands.STATIC_PARAMETERS,
    *tables.STATIC_RESULTS,
    *tables.TREE_RESULTS,
    *tables.UPDATES,
}
TRACED = "traced"
MATRIX, VECTOR = jnp.eye(4), jnp.ones(4)
EXAMPLES = {
    **tables.each(0, "axis axis1 axis2 destination dimension index source start_index trans"),
    **tables.each(1, "d decimals kth m noverlap offset order pad_width repeats reps shift stride"),
    **tables.each(
        2,
        "M N ddof deg indices_or_sections k length limit_index max_squarings minlength n nperseg "
        "num num_classes num_segments ord size slice_size start step stop local_window_size",
    ),
    **tables.each(0.5, "beta cval fill_value q"),
    **tables.each(
        True,
        "approximate bias compute_uv descending endpoint full_matrices is_causal lower reverse "
        "independent replace right rowvar",
    ),
    **tables.each((0, 1), "axes broadcast_dimensions start_indices"),
    **tables.each((2, 2), "limit_indices s sizes slice_sizes window_dimensions window_strides"),
    **tables.each((4, 4), "dimensions new_shape new_sizes shape"),
    **tables.each(VECTOR, "bins p u v"),
    **tables.each(jnp.arange(4), "indices segment_ids"),
    **tables.each(jnp.ones((2, 2, 2)), "key query value"),
    "func": jnp.sin,
    "computation": jax.lax.add,
    "coordinates": [VECTOR, VECTOR],
    "dtype": "float32",
    "init_value": 0.0,
    "method": "linear",
    "padding": "VALID",
}
OWN_EXAMPLES = {
    "jax.lax.rng_bit_generator": {"key": jnp.zeros(4, "uint32")},
    **tables.each(
        {"key": jax.random.key(0)}, "ball categorical choice orthogonal permutation", "jax.random."
    ),
    "jax.numpy.dsplit": {"ary": jnp.ones((2, 2, 2))},
    "jax.lax.concatenate": {"operands": [MATRIX]},
    "jax.lax.conv_general_dilated": tables.each(jnp.ones((1, 1, 2, 2)), "lhs rhs"),
    "jax.lax.integer_pow": {"y": 2},
    "jax.numpy.bincount": {"x": jnp.arange(4), "length": 4},
    "jax.numpy.squeeze": {"a": jnp.ones(1)},
    "jax.numpy.take_along_axis": {"arr": VECTOR},
    **tables.each({"m": MATRIX}, "cov flip rot90 tril triu", "jax.numpy."),
    **tables.each({"axis2": 1}, "diagonal trace", "jax.numpy."),
    **tables.each(tables.each(VECTOR, "x y"), "histogram2d polyfit vander", "jax.numpy."),
}


def find(dotted):
    first, *rest = dotted.split(".")
    found = importlib.import_module(first)
    for part in rest:
        if not hasattr(found, part) and inspect.ismodule(found):
            try:
                importlib.import_module(f"{found.__name__}.{part}")
            except ImportError:
                return None
        found = getattr(found, part, None)
    return found


def parameters(dotted):
    return list(inspect.signature(find(dotted)).parameters)


def examples(name):
    """An argument for each required parameter of the function, by its name."""
    signature = inspect.signature(find(name)).parameters.values()
    required = [p for p in signature if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    usual = {
        p.name: (VECTOR,) if p.kind == p.VAR_POSITIONAL else EXAMPLES.get(p.name, MATRIX)
        for p in required
    }
    return usual | OWN_EXAMPLES.get(name, {})


def run(name, arguments):
    """Trace a call, and give its result with each leaf replaced by `TRACED` or by its type."""
    bound = inspect.signature(find(name)).bind_partial()
    bound.arguments.update(arguments)
    found = []

    def call():
        result = find(name)(*bound.args, **bound.kwargs)
        found.append(jax.tree.map(lambda x: TRACED if isinstance(x, Tracer) else type(x), result))

    jax.eval_shape(call)
    return found[0]


def test_every_name_exists():
    names = [name for name in NAMED - NOT_EVERYWHERE if name.startswith(INSTALLED)]
    names = [name for name in names if not name.startswith("flax.nnx") or nnx_works()]
    assert len(names) > 400
    assert sorted(name for name in names if find(name) is None) == []


@pytest.mark.parametrize("table", [demands.STATIC_PARAMETERS, tables.FORM_OPTIONS])
def test_parameters_stand_where_the_table_says(table):
    wrong = [
        (name, position)
        for name, listed in table.items()
        for position, parameter in listed.items()
        if parameter not in (parameters(name) if position < 0 else [parameters(name)[position]])
    ]
    assert wrong == []


@pytest.mark.parametrize("name", sorted(n for n in demands.STATIC_PARAMETERS if "jax." in n))
def test_each_static_parameter_rejects_a_tracer(name):
    listed = demands.STATIC_PARAMETERS[name].values()
    arguments = {parameter: EXAMPLES.get(parameter) for parameter in listed} | examples(name)
    run(name, arguments)
    for parameter in listed:
        with pytest.raises((TypeError, ValueError)):
            jax.eval_shape(
                lambda v, p=parameter: run(name, arguments | {p: v}), arguments[parameter]
            )


def test_methods_give_arrays_and_share_the_static_parameters_of_their_functions():
    for name in ("conjugate", "diagonal", "ptp", "trace"):
        assert name in tables.OTHER_ARRAY_METHODS
        assert isinstance(getattr(MATRIX, name)(), jax.Array)
    for name in (tables.ARRAY_METHODS | tables.OTHER_ARRAY_METHODS) - {"reshape", "transpose"}:
        for position, parameter in demands.STATIC_PARAMETERS.get(f"jax.numpy.{name}", {}).items():
            own = list(inspect.signature(getattr(MATRIX, name)).parameters)
            assert parameter in (own if position < 0 else [own[position - 1]]), name


def test_keepdims_and_shape_stand_where_the_tables_say():
    for name, position in tables.KEEPDIMS.items():
        assert parameters(f"jax.numpy.{name}")[position] == "keepdims"
        assert parameters(f"numpy.{name}").index("keepdims") == position
        assert list(inspect.signature(getattr(MATRIX, name)).parameters)[position - 1] == "keepdims"
    for name, position in tables.LIKE_CREATORS.items():
        assert parameters(f"jax.numpy.{name}")[position] == "shape"


@pytest.mark.parametrize("name", sorted(tables.SEQUENCE_RESULTS - demands.DATA_SHAPED.keys()))
def test_the_functions_said_to_give_several_arrays_do(name):
    result = run(name, examples(name))
    assert isinstance(result, (tuple, list))
    is_flagged = name == "jax.scipy.linalg.cho_factor"
    assert set(result) == ({TRACED, bool} if is_flagged else {TRACED})


@pytest.mark.parametrize("name", sorted(tables.FORM_OPTIONS))
def test_each_option_said_to_change_the_form_of_a_result_does(name):
    arguments = examples(name) | ({"size": 2} if name in demands.DATA_SHAPED else {})
    is_single = name not in tables.SEQUENCE_RESULTS
    assert (run(name, arguments) == TRACED) == is_single
    for option in tables.FORM_OPTIONS[name].values():
        default = tables.FORM_DEFAULTS.get(option, False)
        assert inspect.signature(find(name)).parameters[option].default == default
        other = "r" if option == "mode" else not default
        assert (run(name, arguments | {option: other}) == TRACED) != is_single


@pytest.mark.parametrize("name", sorted(tables.KEEPS_NUMPY))
def test_the_functions_said_to_keep_a_numpy_array_do(name):
    assert run(name, examples(name) | {parameters(name)[0]: np.eye(4)}) is np.ndarray


@pytest.mark.parametrize("name", sorted(demands.TAKES_A_TRACED_SHAPE))
def test_the_functions_said_to_take_a_traced_shape_do(name):
    others = [value for key, value in examples(name).items() if key != "shape"]
    jax.eval_shape(lambda length: find(name)(*others, shape=(length, 4)), 4)


def test_the_keyword_that_fixes_a_shape_exists():
    assert [n for n, (_, word) in demands.DATA_SHAPED.items() if word not in parameters(n)] == []


def test_each_sampler_has_its_shape_where_the_table_says():
    listed = {name: position for name, position in tables.SAMPLERS.items() if position >= 0}
    assert {name: parameters(f"jax.random.{name}").index("shape") for name in listed} == listed


def test_each_collective_has_its_axis_where_the_table_says():
    found = {name: parameters(name).index("axis_name") for name in tables.COLLECTIVES}
    assert found == tables.COLLECTIVES


@pytest.mark.parametrize("name", ["jax.vmap", "jax.pmap", "jax.grad", "jax.custom_vjp"])
def test_positional_options_are_in_order(name):
    options = list(transforms.TRANSFORMS[name].options)
    assert parameters(name)[1 : 1 + len(options)] == options


@pytest.mark.parametrize("name", ["sum", "mean", "max", "argmax", "cumsum", "squeeze", "var"])
def test_dispatching_numpy_functions_accept_a_tracer(name):
    assert f"numpy.{name}" in tables.NUMPY_DISPATCHING
    result = jax.eval_shape(lambda x: getattr(np, name)(x), jnp.ones(3))
    assert result.shape == getattr(np, name)(np.ones(3)).shape


def test_the_functions_said_to_give_masks_do():
    for name in tables.MASK_RESULTS:
        function = find(name)
        required = [
            parameter
            for parameter in inspect.signature(function).parameters.values()
            if parameter.default is parameter.empty and parameter.name not in ("args", "kwargs")
        ]
        operands = [jnp.ones(2)] * (getattr(function, "nin", 0) or len(required))
        assert jax.eval_shape(function, *operands).dtype == bool, name


def test_the_functions_said_to_reject_a_list_do():
    vector = jnp.ones(2)

    def rejects(name, *args):
        try:
            jax.eval_shape(lambda: find(name)(*args))
        except Exception as error:
            return "requires ndarray or scalar" in str(error)
        return False

    for name, count in demands.ARRAY_OPERANDS.items():
        others = ((), (vector,), (1,), (float,), (0, 0), (vector, 0))
        assert any(rejects(name, [1.0, 2.0], *rest) for rest in others), name
        assert count == 1 or any(rejects(name, vector, [1, 0], *rest) for rest in ((), (0,))), name


@pytest.mark.parametrize("name", sorted(demands.LATER_ARRAY_OPERANDS))
def test_the_later_operands_said_to_reject_a_list_do(name):
    positions = demands.LATER_ARRAY_OPERANDS[name]
    for position in positions:
        args = [jnp.arange(2)] * (max(positions) + 1)
        if name.startswith("jax.random."):
            args[0] = jax.random.key(0)
        args[position] = [0, 1]
        with pytest.raises(TypeError, match="requires ndarray or scalar"):
            find(name)(*args)


@pytest.mark.parametrize("name", sorted(tables.STATEFUL_OPTIMIZERS))
def test_each_stateful_optimizer_rejects_a_function_as_a_leaf(name):
    with pytest.raises(TypeError, match="_like requires ndarray"):
        find(name)(0.1).init({"activation": jnp.tanh})


@pytest.mark.parametrize(("name", "needed"), sorted(requirements.NEEDS_OF_OPTIMIZERS.items()))
def test_each_optimizer_needs_what_the_table_says(name, needed):
    params = {"w": jnp.ones((2, 2))}
    optimizer = find(name)(0.1)
    others = {"params": params} if needed == "value" else {}
    with pytest.raises((TypeError, ValueError, AttributeError), match=f"{needed}|None|value_fn"):
        optimizer.update(params, optimizer.init(params), **others)


def test_the_leading_parameters_are_the_real_ones():
    """A function that a later release drops is no fault, as older programs still call it."""
    listed = keywords.leading_parameters()
    real = {name: [parameter.name for parameter in parameters_of(name)] for name in listed}
    real = {name: found[: len(listed[name])] for name, found in real.items() if found}
    assert len(real) > 0.8 * len(listed)
    assert real == {name: listed[name] for name in real}


@pytest.mark.parametrize("name", demands.READ_BY_DEFAULT)
def test_the_option_that_makes_a_function_traceable_does(name):
    others = {"choose": (MATRIX,), "ravel_multi_index": ((4,) * 4,), "roots": ()}
    function, rest = getattr(jnp, short := name.rpartition(".")[2]), others[short]
    position, keyword = demands.READ_BY_DEFAULT[name]
    assert position < 0 or parameters_of(name)[position].name == keyword
    option = {keyword: "clip" if keyword == "mode" else False}
    jax.eval_shape(lambda x: function(x, *rest, **option), jnp.arange(4))
    with pytest.raises(jax.errors.ConcretizationTypeError):
        jax.eval_shape(lambda x: function(x, *rest), jnp.arange(4))
