"""What is shipped, and what a run loads. `.ci/run` builds and installs the package itself."""

import pytest

from jaxlint import catalog

HEAVY = {"jax", "numpy", "rich", "importlib.metadata", "multiprocessing", "flake8"}
ENGINE = "jaxlint.engine"


def modules_after(project, *arguments):
    program = (
        "import atexit, sys; before = set(sys.modules); "
        "atexit.register(lambda: print(*set(sys.modules) - before, file=sys.stderr)); "
        "from jaxlint.frontends.cli import main; main()"
    )
    modules = set(project.python("-c", program, *arguments).err.split())
    assert "jaxlint" in modules
    return modules


def test_a_check_loads_nothing_heavy_and_a_warm_one_no_engine(project):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER})
    assert modules_after(project, "check") & {*HEAVY, ENGINE} == {ENGINE}
    assert not modules_after(project, "check") & {*HEAVY, ENGINE}


@pytest.mark.parametrize("arguments", ["--version", "rule", "rule JAX201"])
def test_other_commands_load_no_engine(project, arguments):
    assert not modules_after(project, *arguments.split()) & {*HEAVY, ENGINE}


def test_checked_code_is_never_run(project):
    trap = "open('ran', 'w').close()\n"
    project.write({"lib/__init__.py": trap + project.LIB, "m.py": trap + project.CALLER})
    assert project.found() == ["lib/__init__.py:3 JAX301"]
    assert not (project.root / "ran").exists()


def test_every_rule_has_its_page():
    assert [code for code, rule in catalog.RULES.items() if code not in catalog.page(rule)] == []
