"""`jaxlint run`, `pytest --jaxlint` and `verify_call`."""

import json

import pytest
from verdicts import BRANCH, program

import jaxlint

# The static rules cannot know that both seeds are the same.
HIDDEN_REUSE = """
def seeded():
    return random.key(int(os.environ.get("SEED", "3")))
def sample():
    first = random.normal(seeded())
    return first + random.uniform(seeded())
"""
CORRECT = """
import equinox as eqx
from flax import linen as nn

class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        return nn.Dropout(0.5, deterministic=False)(nn.Dense(2)(x))

@jax.jit
def step(x, key):
    a, b, c = random.split(key, 3)
    noisy = jax.checkpoint(lambda x: jnp.sum(x * x * random.normal(a, x.shape)))
    pick = lambda k, p: lax.cond(p > 0, random.normal, random.uniform, k)
    walk = lambda total, k: (total + random.poisson(k, 2.0), None)
    total, _ = lax.scan(walk, 0, random.split(c, 3))
    return jax.grad(noisy)(x) + jax.vmap(pick)(random.split(b, 4), x) + total

x, keys = jnp.arange(4.0), random.split(random.key(0), 6)
for key in keys[:2]:
    x = step(x, key)
variables = Net().init({"params": keys[2], "dropout": keys[3]}, x)
print(x, Net().apply(variables, x, rngs={"dropout": keys[4]}))
def wander(key, steps):  # The body goes on running for an item that has finished.
    def body(carry):
        key, subkey = random.split(carry[0])
        return key, carry[1] + 1, carry[2] + random.normal(subkey)
    key, _, total = lax.while_loop(lambda carry: carry[1] < steps, body, (key, 0, 0.0))
    return total + random.normal(key)
print(jax.vmap(wander)(random.split(random.key(1)), jnp.array([1, 4])))
print(eqx.filter_jit(eqx.nn.Linear(4, 2, key=keys[5]))(x), sys.argv, __name__)
"""


def run(project, *arguments):
    options = ("--output-format", "json", "--output-file", "report.json")
    result = project.python("-m", "jaxlint", "run", *options, *arguments)
    return result, json.loads((project.root / "report.json").read_text())


def test_a_correct_program_runs_as_it_would_and_gets_no_finding(project):
    project.write({"main.py": program(CORRECT)})
    result, found = run(project, "main.py", "--help", "-m", "x")
    assert found == []
    assert result == project.python("main.py", "--help", "-m", "x")


def test_a_crash_keeps_its_traceback_and_gets_its_report(project):
    unreached = "@jax.jit\ndef other(x):\n    return float(x)\n"
    project.write({"main.py": program(BRANCH, unreached, "print('start')\nclip(jnp.ones(2))\n")})
    result = project.python("-m", "jaxlint", "run", "main.py")
    assert (result.status, result.out) == (1, "start\n")
    traceback, report = result.err.split("JAX301 ")
    assert "if x.sum() > 0:" in traceback
    assert "runtime/worker" not in traceback
    assert "confirmed: raised TracerBoolConversionError" in report
    assert "inconclusive: the line was not reached in this run, which failed" in report


def test_a_module_its_exit_status_and_reuse_that_only_a_run_shows(project):
    main = "from . import lib\nimport sys\nlib.sample()\nlib.f(1.0)\nsys.exit(int(sys.argv[1]))\n"
    impure = "@jax.jit\ndef f(x):\n    return x + np.random.normal()\n"
    library = program(HIDDEN_REUSE, impure)
    project.write({"app/__init__.py": "", "app/__main__.py": main, "app/lib.py": library})
    result, found = run(project, "-m", "app", "7")
    assert result.status == 7
    assert [(item["code"], item["verdict"]) for item in found] == [
        ("JAX201", "confirmed"),
        ("JAX104", "confirmed"),
    ]
    assert "the key [0, 3] was spent by `normal`" in found[0]["evidence"]


def test_a_program_without_jax_and_one_that_is_killed(project):
    project.write({"plain.py": "import sys\nprint('jax' in sys.modules)\n"})
    assert run(project, "plain.py") == ((0, "False\n", ""), [])
    project.write({"killed.py": "import os\nos._exit(9)\n" + project.BRANCH})
    result, [item] = run(project, "killed.py")
    assert (result.status, item["verdict"]) == (9, "inconclusive")


SUITE = """
import jax, pytest, lib

def test_sample():
    assert lib.sample().shape == ()

def test_same_seed_in_a_test():
    assert jax.random.normal(lib.seeded()) == jax.random.normal(lib.seeded())

def test_impure():
    assert lib.f(1.0) == lib.f(1.0)
"""


@pytest.mark.parametrize("options", [(), ("-n", "1")], ids=["alone", "xdist"])
def test_pytest_confirms_and_fails_a_passing_suite(project, options):
    impure = "@jax.jit\ndef f(x):\n    return x + np.random.normal()\n"
    files = {"lib.py": program(HIDDEN_REUSE, impure, BRANCH), "conftest.py": "import lib\n"}
    project.write(files | {"test_lib.py": SUITE})
    result = project.python("-m", "pytest", "--jaxlint", *options)
    assert result.status == 1
    assert "3 passed" in result.out
    assert "Found 3 problems: 2 confirmed, 1 inconclusive." in result.out


def test_pytest_without_the_flag_loads_no_checker(project):
    test = """
        import sys
        def test_modules():
            assert "jaxlint.frontends.pytest_plugin" in sys.modules
            assert not {"jax", "jaxlint.runtime", "jaxlint.engine"} & set(sys.modules)
    """
    project.write({"test_it.py": test})
    assert project.python("-m", "pytest", "-p", "no:jaxtyping").status == 0


def test_verify_call_judges_what_the_call_reaches_and_leaves_no_trace(project):
    script = """
        import jax, jax.numpy as jnp, jaxlint, lib
        before = jax.jit, jax.random.normal, lib.clip.__wrapped__.__code__
        lib.f(1.0)
        for call in ([lib.clip, jnp.ones(2)], [lib.f, 1.0], [lib.sample], [lib.seeded]):
            print([(found.code, found.verdict) for found in jaxlint.verify_call(*call)])
        try:
            jaxlint.verify_call(lib.f)
        except TypeError:
            print(before == (jax.jit, jax.random.normal, lib.clip.__wrapped__.__code__))
    """
    impure = "@jax.jit\ndef f(x):\n    return x + np.random.normal()\n"
    project.write({"lib.py": program(HIDDEN_REUSE, impure, BRANCH), "script.py": script})
    result = project.python("script.py")
    assert result.out.splitlines() == [
        "[('JAX301', 'confirmed')]",
        "[('JAX104', 'confirmed')]",
        "[('JAX201', 'confirmed')]",
        "[]",
        "True",
    ], result.err


def test_verify_call_in_a_notebook_cell(project):
    script = """
        import linecache, jax, jaxlint
        name, cell = "<ipython-input-2-0a>", "@jax.jit\\ndef f(x):\\n    return float(x)\\n"
        linecache.cache[name] = len(cell), None, cell.splitlines(keepends=True), name
        exec(compile(cell, name, "exec"))
        print([(d.code, d.location.row, d.verdict) for d in jaxlint.verify_call(f, 1.0)])
    """
    project.write({"script.py": script})
    result = project.python("script.py")
    assert result.out == "[('JAX303', 3, 'confirmed')]\n", result.err


@pytest.mark.parametrize("function", [3, len])
def test_verify_call_needs_source(function):
    with pytest.raises(jaxlint.UsageError, match="function"):
        jaxlint.verify_call(function)
