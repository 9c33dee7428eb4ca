"""Hover: the rule's page, and whether a name is traced."""

import pytest
from editing import in_session

pytestmark = in_session
PROGRAM = """\
from functools import partial
import equinox as eqx
import jax
import jax.numpy as jnp
import mystery

TABLE = jnp.arange(3)
RATE = 0.5

def helper(value):
    return value * 2

def lonely(thing):
    return thing

@partial(jax.jit, static_argnames=("steps", "config"))
def step(x: jax.Array, steps, config):
    total = helper(x) * RATE + config.scale
    rank = x.ndim
    ones = jnp.ones(3)
    pair = ("😀", total)
    odd = mystery.make()
    for row in x:
        doubled = [item * 2 for item in (row, row)]
    return total, helper(steps), (again := total + 1)

class Model:
    @partial(jax.jit, static_argnums=(0, 2))
    def apply(self, inputs, mode):
        return inputs

class Layer(eqx.Module):
    def __call__(self, activations):
        return activations

@eqx.filter_jit
def filtered(either):
    return either

jax.grad(lambda weight: weight * TABLE[0])(jnp.ones(()))
jax.jit(lambda: TABLE + 1)()
"""
JIT = "`jit` at `m.py:16`"


@pytest.mark.parametrize(
    ("cursor", "expected"),
    [
        ("step(|x:", f"`x` **is traced**: a JAX array. {JIT} traces `x`."),
        (
            "to|tal = ",
            f"`total` **is traced**: a JAX array. {JIT} traces `x`, which reaches `total`.",
        ),
        ('"😀", |total', "`total` **is traced**"),
        ("Array, |steps", f"`steps` **is static**. The argument `steps` is static for {JIT}."),
        ("config.|scale", "**is static**. The argument `config`, which reaches `config.scale`, is"),
        ("* |RATE", f"**is static**: the constant `0.5`. Its value is fixed while {JIT} traces"),
        ("|rank", "`rank` **is static**: a Python number."),
        ("x.|ndim", "`x.ndim` **is static**"),
        ("|ones =", f"**is traced**: a JAX array. {JIT} makes every JAX result a tracer"),
        ("|pair", "`pair` **holds traced values**: a tuple."),
        ("|odd", "`odd` **may be traced or static**"),
        ("for |row", "`row` **is traced**"),
        ("for |item", "`item` **is traced**"),
        ("|again", "`again` **is traced**"),
        ("inputs, |mode", "`mode` **is static**. The argument `mode` is static for `jit`"),
        ("self, |inputs", "`inputs` **is traced**: an array or a pytree of arrays."),
        ("return |activations", "The `jit` that a layer usually runs under traces `activations`"),
        ("return |either", "`either` **is traced if an array**. `eqx.filter_jit` at"),
        ("lambda |weight", "`weight` **is differentiated only**"),
        ("|TABLE = ", "`TABLE` **is concrete**: a JAX array."),
        ("|TABLE + 1", "`TABLE` **is static**: a JAX array."),
        ("return |thing", "`thing` **is not seen to be traced**"),
    ],
)
async def test_a_name_is_traced_or_static_for_a_reason(editor, cursor, expected):
    editor.open("m.py", PROGRAM)
    answer = await editor.hover("m.py", cursor)
    assert expected in answer
    assert "\n" not in answer


async def test_each_way_to_reach_a_name_gets_its_answer(editor):
    editor.open("m.py", PROGRAM)
    traced, static = (await editor.hover("m.py", "return |value")).split("\n\n")
    assert "**is traced**" in traced
    assert "The argument `steps`, which reaches `value`, is static" in static


async def test_a_doubt_gives_way_to_what_is_known_under_the_same_transform(editor):
    loop = "    for _ in range(2):\n        y = x\n        x = mystery()\n"
    editor.open("m.py", f"import jax\n@jax.jit\ndef f(x: jax.Array):\n{loop}")
    assert await editor.hover("m.py", "y = |x") == (
        "`x` **is traced**: a JAX array. `jit` at `m.py:2` traces `x`."
    )


@pytest.mark.parametrize("cursor", ["|def helper", "= |jnp.ones", "|helper(x)", "0.|5"])
async def test_what_is_not_data_has_no_hover(editor, cursor):
    editor.open("m.py", PROGRAM)
    assert await editor.hover("m.py", cursor) is None


async def test_an_open_importer_shows_how_a_helper_is_traced(editor, project):
    project.write({"lib.py": project.LIB})
    editor.open("lib.py")
    assert await editor.hover("lib.py", "return -|x") is None
    editor.open("m.py", project.CALLER)
    await editor.shows("m.py", "4 JAX301")
    assert "`jit` at `m.py:5` traces `x`" in await editor.hover("lib.py", "return -|x")


async def test_a_finding_shows_its_rules_page_and_hovering_changes_no_finding(editor, project):
    editor.open("m.py", project.BRANCH)
    name, page = (await editor.hover("m.py", "if |x")).split("\n\n---\n\n")
    assert "**is traced**" in name
    assert page.startswith("### JAX301 traced-branch")
    assert "#### Mended" in page
    editor.replace("m.py", "\n" + project.BRANCH)
    await editor.shows("m.py", "5 JAX301")


async def test_what_an_opt_in_rule_assumes_is_not_taken_for_a_trace(editor, project):
    editor.configure(extendSelect=["JAX310"])
    editor.open("m.py", project.UNSAFE)
    assert "not seen to be traced" in await editor.hover("m.py", "return -|x")


async def test_a_half_typed_file_has_no_hover_on_names(editor, project):
    editor.open("m.py", project.BRANCH + "def g(:\n")
    assert await editor.hover("m.py", "if |x") is None


async def test_hover_in_a_cell(editor):
    cells = ("# Title", "import jax\nsize = 3", "@jax.jit\ndef f(x):\n    return x * size", "size")
    *_, function, shown = editor.open_notebook("n.ipynb", *cells)
    assert "**is static**: the constant `3`" in await editor.hover(function, "* |size")
    assert (await editor.hover(shown, "|size")).startswith("`size` **is concrete**")


async def test_a_function_that_a_large_files_check_passes_over_has_a_hover(editor):
    editor.open("m.py", "import jax\n" + "\n" * 200 + "def double(x):\n    return x * 2\n")
    assert "not seen to be traced" in await editor.hover("m.py", "return |x")
