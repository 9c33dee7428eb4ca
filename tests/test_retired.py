"""The table of retired names against the installed JAX, and the choice of a version."""

import importlib
import inspect
import pkgutil
import sys
import warnings

import jax
import pytest

import jaxlint
from jaxlint.models import retired
from jaxlint.project import versions
from jaxlint.project.store import Basis, digest_of_file
from jaxlint.settings import Settings

INSTALLED = jax.__version_info__[:3]
ROWS = [retired.find(name) for name in retired.names()]


def state(name):
    """`gone`, `warns` or `fine`, as `from parent import last` finds it."""
    parent, _, last = name.rpartition(".")
    statement = name if name.startswith("import ") else f"from {parent} import {last}"
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            exec(statement, {})
        except ImportError:
            return "gone"
    return "warns" if caught else "fine"


def test_names_are_gone_or_warn_as_the_table_says():
    wrong = {}
    for row in ROWS:
        if "(" in row.name:
            continue
        found, is_module = state(row.name), row.name in sys.modules
        if row.is_removed(INSTALLED):
            is_right = found == "gone"
        elif row.is_retired(INSTALLED):
            is_right = found == "warns" or is_module  # A module warns only when it is first loaded.
        else:
            is_right = found != "warns"  # It may not exist yet.
        if not is_right:
            wrong[row.name] = found
    assert wrong == {}


def test_removed_keywords_are_refused():
    for row in ROWS:
        if "(" in row.name:
            function, _, keyword = row.name.removesuffix("=)").partition("(")
            with warnings.catch_warnings(action="ignore"):
                parameter = inspect.signature(pkgutil.resolve_name(function)).parameters.get(
                    keyword
                )
            is_taken = parameter is not None and parameter.kind != parameter.POSITIONAL_ONLY
            assert is_taken != row.is_removed(INSTALLED), row.name


def test_replacements_exist_and_do_not_warn():
    current = [retired.as_of(row, INSTALLED) for row in ROWS]
    due = [row for row in current if row.replacement and row.is_retired(INSTALLED)]
    due = [row for row in due if (row.replacement_since or ()) <= INSTALLED]
    assert len(due) > 100
    assert {row.replacement for row in due if state(row.replacement) != "fine"} == set()


@pytest.mark.parametrize("module", ["jax", "jax.core", "jax.lax", "jax.numpy", "jax.sharding"])
def test_what_jax_itself_lists_as_deprecated_is_in_the_table(module):
    if max(row.removed or () for row in ROWS) < INSTALLED:
        pytest.skip("this JAX is newer than the table")
    listed = getattr(importlib.import_module(module), "_deprecations", {})
    assert [name for name in listed if not retired.along(f"{module}.{name}")] == []


def write(folder, files):
    for name, text in {".git/HEAD": "", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def version_in(folder, basis=None):
    return versions.target(folder / "app" / "main.py", Settings(folder), basis or Basis()).version


VENV = ".venv/lib/python3.12/site-packages/jax/version.py"
ANY = versions.ANY


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, INSTALLED),
        ({VENV: '_version = "0.4.30"\n', "requirements.txt": "jax==0.3.1"}, (0, 4, 30)),
        ({"venv/Lib/site-packages/jax/version.py": '__version__ = "0.3.25"'}, (0, 3, 25)),
        (
            {"uv.lock": 'name = "jax"\nversion = "0.7.0"\nname = "jax"\nversion = "0.6.2"'},
            (0, 6, 2),
        ),
        ({"poetry.lock": 'name = "jaxlib"\nversion = "0.4.1"'}, INSTALLED),
        ({"Pipfile.lock": '{"jax": {"hashes": [], "version": "==0.4.9"}}'}, (0, 4, 9)),
        ({"pixi.lock": "- conda: noarch/jax-0.5.2-pyhd8ed1ab_0.conda"}, (0, 5, 2)),
        ({"requirements.txt": "jax[cuda12] == 0.4.20 ; os_name == 'posix'"}, (0, 4, 20)),
        ({"requirements.txt": "numpy\r\njax==0.4.20\r\n".encode("utf-16")}, (0, 4, 20)),
        ({"requirements.txt": "# jax==0.3.0\nott-jax==0.4.0\njaxlib==0.4.1\njax"}, INSTALLED),
        ({"requirements.txt": "jax==0.4.*"}, (0, 4, ANY)),
        ({"requirements.txt": "jax==0.3.0", "app/requirements.txt": "jax==0.5.0"}, (0, 5, 0)),
        ({"pyproject.toml": '[project]\ndependencies = ["jax>=0.3"]'}, INSTALLED),
        ({"pyproject.toml": '[project]\ndependencies = ["jax>=0.3, <0.6"]'}, (0, 5, ANY)),
        ({"pyproject.toml": '[project]\ndependencies = ["jax~=0.4.2"]'}, (0, 4, ANY)),
        ({"pyproject.toml": '[project]\ndependencies = ["jax>=7.1"]'}, (7, 1, 0)),
        ({"pyproject.toml": '[tool.poetry.dependencies]\njax = "^0.4.2"'}, (0, 4, ANY)),
        ({"pyproject.toml": '[tool.a]\njax = {extras = ["cpu"], version = "0.4.2"}'}, (0, 4, 2)),
        ({"setup.py": "setup(install_requires=['jax<=0.4.13', 'flax'])"}, (0, 4, 13)),
        ({"environment.yml": "dependencies:\n  - jax=0.4.8=pyhd8"}, (0, 4, 8)),
        ({"app/setup.cfg": "jax>=0.4", "uv.lock": 'name = "jax"\nversion = "0.5.1"'}, (0, 5, 1)),
        ({"scripts/gpu_environment.yml": "- pip:\n  - jax[cuda12]==0.4.28"}, (0, 4, 28)),
        ({"requirements-tpu.txt": "jax[tpu]==0.4.28"}, (0, 4, 28)),
        ({"requirements/cuda.txt": "jax==0.4.28", "setup.py": "setup(name='a-jax')"}, (0, 4, 28)),
        ({"docker/requirements.txt": "jax==0.4.28", "requirements.txt": "jax"}, INSTALLED),
        ({"other/requirements.txt": "jax==0.4.28"}, INSTALLED),
        ({"requirements.txt/inside": "", "uv.lock": b"\xff\xfe\x80"}, INSTALLED),
    ],
)
def test_the_version_comes_from_the_project(files, expected, tmp_path):
    write(tmp_path, files)
    assert version_in(tmp_path) == expected


def test_with_no_jax_in_sight_only_long_gone_names_are_flagged(tmp_path, monkeypatch):
    write(tmp_path, {"main.py": "import jax\njax.tree_map\njax.device_put_sharded\n"})
    assert [found.location.row for found in jaxlint.check_paths(tmp_path)] == [2, 3]
    monkeypatch.setattr(sys, "path", [])
    assert [found.location.row for found in jaxlint.check_paths(tmp_path)] == [2]


def test_the_basis_holds_what_was_read_and_what_was_missing(tmp_path):
    write(tmp_path, {"requirements.txt": "jax==0.4.20"})
    version_in(tmp_path, basis := Basis())
    pins = str(tmp_path / "requirements.txt")
    assert basis.digests[pins] == digest_of_file(pins)
    assert basis.probes[str(tmp_path / ".venv")] is False
    assert basis.probes[str(tmp_path / "app" / "uv.lock")] is False


def test_a_finding_covers_the_name_and_gives_its_replacement():
    (found,) = jaxlint.check_source("import jax\nx = jax.linear_util.cache.y\n", isolated=True)
    assert (found.location.column, found.end_location.column) == (5, 26)
    assert found.message == "`jax.linear_util.cache` was removed in JAX 0.4.24"
    assert found.help == "use `jax.extend.linear_util.cache`"


@pytest.mark.parametrize(("version", "advice"), [("0.12.1", "triton"), ("0.12.2", "mosaic_gpu")])
def test_a_replacement_is_not_advised_once_it_is_gone_too(tmp_path, version, advice):
    code = "from jax.experimental import pallas as pl\npl.atomic_add\n"
    write(tmp_path, {"jaxlint.toml": f'jax-version = "{version}"', "kernel.py": code})
    (found,) = jaxlint.check_paths([tmp_path])
    assert advice in found.help
