"""Seeded programs, run by real JAX: the linter must agree on whether tracing fails.

A program nests transforms, helpers, closures and containers over scalars, and makes one use of one
value that may need it to be concrete. Set JAXLINT_EXAMPLES for a longer search.
"""

import itertools
import os
import textwrap

import jax
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import jaxlint

HEADER = """\
import math
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

class Pair(NamedTuple):
    first: float
    second: float
"""
# Each gives a floating-point scalar from the scalars {a} and {b}.
VALUES = [
    "{a}",
    "{a} + {b}",
    "{a} * 0.5",
    "abs({a})",
    "jnp.sin({a})",
    "jnp.ones(())",
    "jnp.zeros_like({a})",
    "jnp.where({a} > 0, {b}, 1.0)",
    "jnp.stack([{a}, {b}]).sum()",
    "lax.stop_gradient({a})",
    "jnp.ndim({a}) + 1.0",
    "jnp.stack([{a}, {b}]).shape[0] * 0.5",
    "({a}, {b})[1]",
    "[{a}, {b}][0]",
    "{{'p': {a}, 'q': {b}}}['q']",
    "Pair({a}, {b}).first",
    "Pair({a}, {a})._replace(second={b}).second",
    "[v * 2.0 for v in ({a}, {b})][1]",
    "sum([{a}, {b}])",
    "jax.tree.map(lambda v: v + 1.0, {{'p': {a}, 'q': {b}}})['p']",
    "(lambda v: {b})({a})",
]
# Each calls {f}, a function of two scalars, and gives a scalar. {c} is a Python constant.
CALLS = [
    "{f}({a}, {b})",
    "{f}(*[{a}, {b}])",
    "partial({f}, {a})({b})",
    "jax.jit({f})({a}, {b})",
    "jax.jit({f}, static_argnums=1)({a}, {c})",
    "jax.jit({f}, static_argnames='{y}')({a}, {y}={c})",
    "jax.jit(partial({f}, {a}))({b})",
    "jax.jit(lambda p: {f}(p['p'], p['q']))({{'p': {a}, 'q': {b}}})",
    "jax.grad({f})({a}, {b})",
    "jax.grad({f}, argnums=1)({a}, {b})",
    "jax.value_and_grad({f})({a}, {b})[0]",
    "jax.jit(jax.grad({f}))({a}, {b})",
    "jax.vmap({f})(jnp.stack([{a}, {a}]), jnp.stack([{b}, {b}])).sum()",
    "jax.vmap({f}, in_axes=(0, None))(jnp.stack([{a}, {a}]), {b}).sum()",
    "jax.vmap(jax.grad({f}), in_axes=(None, 0))({a}, jnp.stack([{b}, {b}])).sum()",
    "jax.checkpoint({f})({a}, {b})",
    "jax.checkpoint({f}, static_argnums=(1,))({a}, {c})",
    "lax.scan(lambda c, v: ({f}(c, v), None), {a}, jnp.stack([{b}, {b}]))[0]",
    "lax.scan(lambda c, _: (c, {f}(c, {b})), {a}, length=2)[1].sum()",
    "lax.cond({a} > 0, {f}, lambda u, v: u, {a}, {b})",
    "lax.cond({a} > 0, lambda: {f}({a}, {b}), lambda: 1.0)",
    "lax.fori_loop(0, 2, lambda i, c: {f}(c, {b}), {a})",
]
DECORATORS = ["", "", "", "", "@jax.jit\n", "@jax.checkpoint\n"]
USES = [
    "if {a} > 0:\n    pass",
    "while {a} > 1e30:\n    break",
    "assert {a} < 1e30",
    "used = 1.0 if {a} > 0 else 2.0",
    "used = {a} > 0 and {b} > 0",
    "used = not {a}",
    "used = max({a}, 0.0)",
    "used = bool({a})",
    "used = float({a})",
    "used = int({a})",
    "used = math.tanh({a})",
    "used = np.tanh({a})",
    "used = np.asarray({a})",
    "used = [1.0, 2.0][1 * ({a} > 0)]",
    "used = jnp.zeros(1 + ({a} > 0))",
    "used = jnp.arange(3.0)[: 1 + ({a} > 0)]",
    "used = jnp.arange(3.0)[jnp.arange(3.0) > {a}]",
    "used = jnp.arange(3.0)[1 + ({a} > 0)]",
    "used = np.shape({a})",
    "if {a} is None or jnp.ndim({a}) > 0:\n    pass",
]
SLOT = "USE"


@st.composite
def programs(draw):
    numbers = itertools.count()
    helpers, slots = [], {}

    def pick(options):
        return draw(st.sampled_from(options))

    def fill(template, names, **others):
        # The latest names come first, where the search looks most and shrinks to.
        return template.format(a=pick(names[::-1]), b=pick(names[::-1]), c="2.0", **others)

    def body(names, depth, calls):
        lines = []
        for is_call in draw(st.permutations([True] * calls + [False] * draw(st.integers(0, 2)))):
            value = call(names, depth, lines) if is_call else fill(pick(VALUES), names)
            names = [*names, f"v{next(numbers)}"]
            lines.append(f"{names[-1]} = {value}")
        slot = f"{SLOT}{next(numbers)}_"
        slots[slot] = names
        lines += [slot, f"return {pick(names[::-1])}"]
        return textwrap.indent("\n".join(lines), "    ")

    def call(names, depth, lines):
        f, x, y = (f"{letter}{next(numbers)}" for letter in "fxy")
        is_closure = draw(st.booleans())
        visible = [*names, x, y] if is_closure else [x, y]
        inner = body(visible, depth + 1, draw(st.integers(0, 1)) if depth < 2 else 0)
        (lines if is_closure else helpers).append(f"{pick(DECORATORS)}def {f}({x}, {y}):\n{inner}")
        return fill(pick(CALLS), names, f=f, y=y)

    main = body(["number", "array"], 0, draw(st.integers(1, 2)))
    start = "def main():\n    number = 1.5\n    array = jnp.array(0.5)"
    chosen = pick(list(slots))
    use = fill(pick(USES), slots[chosen])
    lines = []
    for line in "\n".join([HEADER, *helpers, start, main, "main()"]).splitlines():
        if line.strip() == chosen:
            lines.append(textwrap.indent(use, line.removesuffix(chosen)))
        elif line.strip() not in slots:
            lines.append(line)
    return "\n".join(lines) + "\n"


def tracing_error(program):
    """What JAX raises for want of a concrete value. Any other error is the generator's own."""
    try:
        exec(program, {"__name__": "program"})
    except (jax.errors.JAXTypeError, jax.errors.JAXIndexError) as error:
        return error
    except (TypeError, IndexError) as error:
        if "Shapes must be" in str(error) or "slice" in str(error).lower():
            return error
        raise
    return None


def tracing_findings(program):
    found = jaxlint.check_source(program, isolated=True)
    assert not [item.message for item in found if item.code.startswith("JAX0")]
    return [f"{item.location.row}: {item.code}" for item in found if item.code.startswith("JAX3")]


@settings(
    max_examples=int(os.environ.get("JAXLINT_EXAMPLES", "120")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)
@given(programs())
def test_the_linter_agrees_with_jax_on_whether_tracing_fails(program):
    error, findings = tracing_error(program), tracing_findings(program)
    assert bool(findings) == (error is not None), f"{program}\nJAX: {error!r}\nlinter: {findings}"
