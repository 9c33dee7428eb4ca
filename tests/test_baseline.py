"""Baselines: what they hide, what they survive, and their stored form."""

import json
import shutil
from pathlib import Path

import pytest
from cells import notebook

from jaxlint.anchors import anchors
from jaxlint.diagnostic import Diagnostic, Position
from jaxlint.source import Source

# Users have committed files like this one. It must never be changed.
VERSION_1 = Path(__file__).parent / "baselines" / "version-1.json"
USE = ("--baseline", "base.json")
DRAW = """\
import jax
def draw(key):
    a = jax.random.normal(key)
    b = jax.random.uniform(key)
"""
NOISE = """\
import os
import jax
class Noise:
    def draw(self, key, other, out):
        out["a"] = jax.random.normal(key)
        out["#"] = jax.random.uniform(key)  # again
        key = other
        out["b"] = jax.random.normal(key)
        out["#"]  =  jax.random.uniform(key)
"""


def record(project, *arguments):
    result = project.run("check", "--write-baseline", "base.json", *arguments)
    assert (result.status, result.err) == (0, "")
    return [f"{e['path']} {e['code']}" for e in stored(project) for _ in range(e["count"])]


def stored(project):
    return json.loads((project.root / "base.json").read_bytes())["findings"]


def passes(project, *arguments):
    result = project.run("check", *(arguments or USE))
    return (result.status, result.err) == (0, "")


@pytest.fixture
def sample(project):
    first, again = project.REUSE.split("b =")
    project.write({"lib.py": project.LIB, "m.py": project.CALLER, "pkg/données.py": NOISE})
    project.write({"n.ipynb": notebook("## Title", first, "b =" + again)})
    project.write({"ruff.toml": 'lint.select = ["F401"]'})
    return project


@pytest.mark.parametrize(("start", "end"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_version_1_is_read(sample, start, end):
    sample.write({"base.json": start + VERSION_1.read_bytes().replace(b"\n", end)})
    assert len(sample.found("--ruff")) == 5
    assert passes(sample, "--ruff", *USE)
    assert "hides 4 known problems" in sample.run("check", *USE).out


@pytest.mark.parametrize("options", [(), ("--no-cache",)])
def test_version_1_is_written(sample, options):
    record(sample, "--ruff", *options)
    assert (sample.root / "base.json").read_bytes() == VERSION_1.read_bytes().replace(b"\r", b"")


@pytest.mark.parametrize(
    "changed",
    [
        '"""Moved."""\n\n\n' + DRAW,
        b"\xef\xbb\xbf" + DRAW.replace("\n", "\r\n").encode(),
        DRAW.replace("b = jax.random.uniform(key)", "b=jax.random.uniform( key )  # why"),
        DRAW.replace("    ", "\t"),
        DRAW.replace("draw", "sample"),
        DRAW.replace("key", "rng").replace("b =", "noise ="),
    ],
)
def test_an_entry_survives(project, changed):
    project.write({"m.py": DRAW})
    record(project)
    project.write({"m.py": changed})
    assert project.found()
    assert passes(project)


def test_an_entry_follows_a_renamed_file_but_not_a_copy(project):
    project.write({"m.py": DRAW})
    record(project)
    project.write({"copy.py": DRAW})
    assert project.found(*USE) == project.found(*USE, "copy.py") == ["copy.py:4 JAX201"]
    (project.root / "m.py").unlink()
    assert passes(project)


def test_an_entry_follows_its_cell(sample):
    record(sample)
    sample.write({"n.ipynb": notebook("x = 1", "## New", "## Title", sample.REUSE)})
    assert passes(sample)


def test_another_fault_in_the_same_place_is_new(project):
    project.write({"m.py": DRAW})
    record(project)
    project.write({"m.py": DRAW.replace("uniform", "bernoulli")})
    assert project.found(*USE) == ["m.py:4 JAX201"]


def test_another_name_is_another_finding_of_ruffs(project):
    project.write({"m.py": "print(first)\n"})
    record(project, "--ruff")
    project.write({"m.py": "print(second)\n"})
    assert project.found("--ruff", *USE) == ["m.py:1 F821"]


def test_repeats_are_counted_and_the_new_one_is_named(project):
    project.write({"m.py": DRAW})
    record(project)
    project.write({"m.py": DRAW + "    key = new()\n" + DRAW.split(":\n")[1]})
    assert project.found(*USE) == ["m.py:7 JAX201"]
    project.write({"m.py": DRAW.replace("draw", "new") + DRAW})
    assert project.found(*USE) == ["m.py:4 JAX201"]


@pytest.mark.parametrize("name", ["base.json", "ci/base.json", "../outside.json"])
def test_other_checkouts_and_working_folders(sample, monkeypatch, name):
    assert sample.run("check", "--write-baseline", name).status == 0
    copy = shutil.copytree(sample.root, sample.root.with_name("copy"))
    link = sample.root.with_name("link")
    link.symlink_to(copy)
    monkeypatch.chdir(copy / "pkg")
    assert passes(sample, "..", "--baseline", f"../{name}")
    assert passes(sample, str(link), "--baseline", f"../{name}")


def test_stale_entries_are_listed_and_then_dropped(sample):
    record(sample)
    sample.write({"pkg/données.py": NOISE.rsplit("out", 1)[0]})
    (sample.root / "m.py").unlink()
    result = sample.run("check", *USE)
    assert result.status == 0
    assert result.err.splitlines() == [
        "jaxlint: warning: 2 findings in the baseline no longer match; "
        "update it with `--write-baseline`",
        "  lib.py: JAX301 in clip: if x > 0:",
        '  pkg/données.py: JAX201 in Noise.draw: out["#"] = jax.random.uniform(key)',
    ]
    assert record(sample) == ["n.ipynb JAX201", "pkg/données.py JAX201"]


@pytest.mark.parametrize("part", ["lib.py", "m.py", "pkg", "--select=JAX3", "--ignore=JAX301", "."])
def test_a_partial_run_leaves_other_entries_alone(sample, part):
    whole = record(sample, "--ruff")
    assert passes(sample, part, *USE)
    assert record(sample, part) == whole


def test_a_partial_run_updates_its_own_entries(sample):
    record(sample)
    sample.write({"m.py": ""})
    assert "lib.py: JAX301" in sample.run("check", "m.py", *USE).err
    assert "lib.py JAX301" not in record(sample, "m.py")


def test_unread_code_is_never_recorded_and_keeps_its_entries(project):
    project.write({"m.py": DRAW})
    record(project)
    before = stored(project)
    project.write({"m.py": DRAW + "def (\n"})
    result = project.run("check", "--ruff", "--write-baseline", "base.json")
    assert (result.status, stored(project)) == (1, before)
    assert "JAX001" in result.out
    assert project.run("check", *USE)[::2] == (1, "")


def test_a_clean_project_has_an_empty_baseline(project):
    project.write({"m.py": ""})
    assert record(project) == []
    assert passes(project)


def test_standard_input_is_compared_as_its_file(project):
    project.write({"m.py": DRAW})
    record(project)
    options = ("--stdin-filename", "m.py", *USE)
    assert project.found(*options, stdin="\n\n" + DRAW) == []
    assert "standard input" in project.error("check", "-", "--write-baseline", "base.json")


def test_what_a_baseline_hides_is_not_fixed(project):
    old = "import jax.numpy as jnp\nx = jnp.ones(3)\nx[0] = 1\n"
    project.write({"m.py": old})
    record(project)
    project.write({"m.py": old + "x[1] = 2\n"})
    result = project.run("check", "--fix", *USE)
    assert (result.status, "no longer" in result.err) == (0, False)
    assert (project.root / "m.py").read_text() == old + "x = x.at[1].set(2)\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\xfd", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b"<<<<<<< HEAD\n{}", "damaged"),
        (b"[]", "no `version`"),
        (b'{"version": true, "findings": []}', "no `version`"),
        (b'{"version": 2}', "upgrade jaxlint"),
        (b'{"version": 1}', "no list of `findings`"),
        (b'{"version": 1, "findings": [3]}', "entry 1 needs text as its `path`"),
        (VERSION_1.read_bytes().replace(b'"count": 2', b'"count": 0'), "entry 4 needs a `count`"),
    ],
    ids=range(10),
)
@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_a_damaged_or_newer_file_is_refused_and_kept(project, option, content, message):
    project.write({"m.py": DRAW, "base.json": content})
    assert message in project.error("check", option, "base.json")
    assert (project.root / "base.json").read_bytes() == content


def test_bad_usage(project):
    assert "make it with `--write-baseline`" in project.error("check", *USE)
    assert "cannot read the baseline" in project.error("check", "--baseline", ".")
    assert "overwrite the baseline" in project.error("check", *USE, "--output-file=./base.json")
    assert "different files" in project.error("check", *USE, "--write-baseline", "other.json")


def test_scopes_see_past_strings_comments_and_brackets():
    text = (
        'class A:\n    async def f(\n        x,\n    ):\n        """(\ndef no():\n"""\n# def no(\n'
        "        y = ['(',\n1]\n        here\n    here\nhere"
    )
    findings = [
        Diagnostic(
            code="",
            name="",
            severity="error",
            message="",
            filename=Path(),
            location=Position(row, 1),
            end_location=Position(row, 2),
        )
        for row in (11, 12, 13)
    ]
    found = anchors(findings, lambda path, cell: Source(path, text))
    assert found == [("A.f", "here"), ("A", "here"), ("", "here")]
