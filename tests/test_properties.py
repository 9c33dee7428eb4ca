"""Seeded properties: nothing crashes the analyser, and refactoring does not change its findings."""

import ast
import re
from collections import Counter
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import jaxlint
from jaxlint.models import library

QUICK = settings(derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
CASES = Path(__file__).parent / "conformance" / "cases"


def codes(program):
    return Counter(item.code for item in jaxlint.check_source(program, isolated=True))


def failures(program):
    found = jaxlint.check_source(program, select=["ALL"], isolated=True)
    return [item.message for item in found if item.code.startswith("JAX0")]


# Programs that parse and mean nothing: every model, called with anything.
NAMES = st.sampled_from(["a", "b", "f", "g", "C", "self", "key", "mesh"])
ATOMS = NAMES | st.sampled_from(["0", "1", "-1", "2.5", "None", "True", "'x'", "...", "()", "{}"])
CALLEES = st.sampled_from(
    [
        *sorted(name.removeprefix("builtins.") for name in library.MODELS if "<" not in name),
        *["jax.numpy." + name for name in ("zeros", "where", "reshape", "sum", "swapaxes", "eye")],
        *[
            "numpy.zeros",
            "numpy.random.rand",
            "math.sqrt",
            "flax.linen.Dense",
            "equinox.nn.Dropout",
        ],
    ]
)
MEMBERS = st.sampled_from(
    [
        "shape",
        "at",
        "T",
        "set",
        "append",
        "pop",
        "get",
        "items",
        "update",
        "replace",
        "reshape",
        "init",
        "apply",
        "format",
        "value",
        "sum",
        "defvjp",
        "transpose",
        "key",
        "m",
    ]
)
KEYWORDS = st.sampled_from(
    ["static_argnums", "in_axes", "in_specs", "out_specs", "key", "mesh", "axis", "donate_argnums"]
)
FORMS = [
    *[f"({{}} {op} {{}})" for op in ("+", "*", "%", "**", "@", "|", "<", "==", "in", "is", "and")],
    *["({}, {})", "[{}, *{}]", "{{{}: {}}}", "({})[{}]", "({})[{}:]", "({})({})", "({})(*{})"],
    *["({})(**{})", "({} if {} else a)", "[{} for a in {} if b]", "(lambda a, b={}: {})"],
    *["(not {} < {} < a)", "{{a: {} for a, b in {}}}"],
]


def compound(inner):
    arguments = st.lists(inner, max_size=4).map(", ".join)
    return (
        st.builds(lambda form, a, b: form.format(a, b), st.sampled_from(FORMS), inner, inner)
        | st.builds("{}({})".format, CALLEES, arguments)
        | st.builds("{}({}, {}={})".format, CALLEES, inner, KEYWORDS, inner)
        | st.builds("({}).{}({})".format, inner, MEMBERS, arguments)
        | st.builds("({}).{}".format, inner, MEMBERS)
    )


EXPRESSIONS = st.recursive(ATOMS, compound, max_leaves=8)
SIMPLE = st.builds(
    lambda form, name, value: form.format(name=name, value=value),
    st.sampled_from(
        [
            "{name} = {value}",
            "{name} += {value}",
            "{name}, *b = {value}",
            "{name}[a] = {value}",
            "{name}.key = {value}",
            "{value}",
            "return {value}",
            "yield {value}",
            "assert {value}",
            "break",
            "continue",
            "raise {value}",
            "del {name}[0]",
            "global {name}",
        ]
    ),
    NAMES,
    EXPRESSIONS,
)
HEADERS = [
    *["if {}:", "while {}:", "for a in {}:", "with {} as b:", "class C({}):"],
    *["def f(a, b={}):", "@jax.jit\ndef g(a, *b, key={}):", "@{}\ndef m(self, a):"],
]


def indent(statements):
    return re.sub(r"(?m)^", "    ", "\n".join(statements))


def nested(inner):
    blocks = st.lists(inner, min_size=1, max_size=4).map(indent)
    headers = st.builds(str.format, st.sampled_from(HEADERS), EXPRESSIONS)
    return st.builds("{}\n{}".format, headers, blocks) | st.builds(
        "try:\n{}\nexcept TypeError:\n{}".format, blocks, blocks
    )


PREAMBLE = """\
import collections, contextlib, copy, dataclasses, equinox, flax, functools, itertools, jax, math
import numpy, operator, optax, time, types, typing
key, mesh = jax.random.key(0), jax.make_mesh((8,), ("x",))
a, b = jax.numpy.ones((2, 3)), [key, {"x": 1}]
def f(a, b=1): return a, b
class C(equinox.Module):
    key: jax.Array
    def m(self, a): return a
self, g = C(key), jax.jit(f)
"""


@settings(QUICK, max_examples=300)
@given(st.lists(st.recursive(SIMPLE, nested, max_leaves=6), min_size=1, max_size=5), st.booleans())
def test_no_program_crashes_the_analyser(statements, is_traced):
    body = "\n".join(statements)
    traced = f"@jax.jit\ndef run(a, b):\n{indent([body])}\nrun(a, b)"
    assert failures(PREAMBLE + (traced if is_traced else body)) == []


# Programs with a known meaning, written in several ways.
STEPS = [
    ("y = jax.numpy.sin(x) + 1", None),
    ("y = x * x.shape[0] if x.ndim else x", None),
    ("y = x if x.sum() > 0 else -x", "JAX301"),
    ("y = x * max(x[0], 1)", "JAX302"),
    ("y = x * float(x[0])", "JAX303"),
    ("y = x + numpy.sin(x).size", "JAX304"),
    ("y = x + x[x > 0].size", "JAX308"),
    ("y = x + numpy.random.rand()", "JAX104"),
    ("y = x; print(x)", "JAX101"),
    ("y = x + 1; y[0] = 0", "JAX401"),
    ("y = x + 1; y.at[0].set(0)", "JAX402"),
    ("k = jax.random.key(x[0]); y = jax.random.normal(k) + jax.random.uniform(k) + x", "JAX201"),
    ("j, k = jax.random.split(jax.random.key(x[0])); y = x * jax.random.normal(k)", None),
]
TRANSFORMS = [
    "jax.jit(work)(data)",
    "jax.jit(jax.vmap(work))(data[None])",
    "jax.lax.scan(lambda c, row: (c, work(row)), 0, data[None])",
    "jax.checkpoint(functools.partial(work))(data)",
]
PLACEMENTS = {
    "inline": ("", "{step}; x = y"),
    "helper": ("def helper{n}(x):\n    {step}\n    return y\n", "x = helper{n}(x)"),
    "method": (
        "class Holder{n}:\n    def apply(self, *, x):\n        {step}\n        return y\n",
        "x = Holder{n}().apply(x=x)",
    ),
    "closure": (
        "def make{n}(x):\n    def inner():\n        {step}\n        return y\n    return inner\n",
        "x = make{n}(x)()",
    ),
}
ALIASES = {
    "jax.numpy": ("import jax.numpy as xp", "xp"),
    "jax.random": ("from jax import random as rnd", "rnd"),
    "jax.jit": ("from jax import jit as fast", "fast"),
    "jax.lax.scan": ("from jax.lax import scan as fold", "fold"),
}


def write_program(steps, placements, transform):
    parts = [
        [text.format(n=n, step=step) for text in PLACEMENTS[placement]]
        for n, ((step, _), placement) in enumerate(zip(steps, placements, strict=False))
    ]
    definitions, calls = zip(*parts, strict=True)
    work = f"def work(x):\n{indent([*calls, 'return x'])}\n"
    data = "data = jax.numpy.ones(3)\n"
    return "import functools, jax, numpy\n" + "".join(definitions) + work + data + transform


@settings(QUICK, max_examples=100)
@given(
    st.lists(st.sampled_from(STEPS), min_size=1, max_size=3),
    st.lists(st.sampled_from(sorted(PLACEMENTS)), min_size=3, max_size=3),
    st.sampled_from(TRANSFORMS),
    st.sets(st.sampled_from(sorted(ALIASES))),
)
def test_helpers_and_import_aliases_do_not_change_the_findings(steps, places, transform, aliased):
    program = write_program(steps, places, transform)
    for name in sorted(aliased):
        statement, alias = ALIASES[name]
        program = f"{statement}\n{program.replace(name, alias)}"
    assert codes(program) == Counter(code for _, code in steps if code)


class Rename(ast.NodeTransformer):
    def __init__(self, names):
        self.names = names

    def visit_Name(self, node):
        return ast.Name(self.names.get(node.id, node.id), node.ctx)


def plain_variables(tree):
    """Variables that are only assigned and read: no parameter, definition, import or field."""
    nodes = list(ast.walk(tree))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        stored -= {getattr(node, field, None) for field in ("arg", "name", "asname", "attr")}
        if isinstance(node, ast.Global | ast.Nonlocal):
            stored -= set(node.names)
    return sorted(name for name in stored if not name.isupper() and name != "_")


@settings(QUICK, max_examples=150)
@given(st.sampled_from(sorted(CASES.glob("*/*.py"))), st.randoms(use_true_random=False))
def test_renaming_variables_does_not_change_the_findings(case, rng):
    program = case.read_text(encoding="utf-8").split("# --- proof ---")[0]
    tree = ast.parse(program)
    old = plain_variables(tree)
    new = [f"v{number}" for number in rng.sample(range(1000), len(old))]
    renamed = ast.unparse(Rename(dict(zip(old, new, strict=True))).visit(tree))
    assert codes(renamed) == codes(program)
