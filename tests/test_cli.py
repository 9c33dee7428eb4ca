"""The command: its arguments, its exit codes and the files that it picks."""

import os
import subprocess
import sys

import pytest

import jaxlint
from jaxlint import catalog
from jaxlint.driver import batch
from jaxlint.settings import Settings

BRANCH, REUSE, UNSAFE = "branch.py:4 JAX301", "reuse.py:4 JAX201", "unsafe.py:3 JAX310"


@pytest.fixture
def faulty(project):
    project.write(
        {"branch.py": project.BRANCH, "reuse.py": project.REUSE, "unsafe.py": project.UNSAFE}
    )
    return project


def test_clean_code_exits_with_0(project):
    project.write({"m.py": "import jax\n"})
    assert project.run("check") == (0, "All checks passed!\n", "")


def test_a_folder_without_python_files_is_warned_of(project):
    result = project.run("check")
    assert (result.status, result.err) == (0, "jaxlint: warning: no Python files found\n")


def test_version(project):
    assert project.python("-m", "jaxlint", "--version").out == f"jaxlint {jaxlint.__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", [BRANCH, REUSE]),
        ("--select JAX201", [REUSE]),
        ("--select jax2", [REUSE]),
        ("--select key-reuse,traced-branch", [BRANCH, REUSE]),
        ("--select JAX201 --select JAX301", [BRANCH, REUSE]),
        ("--select ALL", [BRANCH, REUSE, UNSAFE]),
        ("--extend-select not-jit-safe", [BRANCH, REUSE, UNSAFE]),
        ("--ignore JAX3", [REUSE]),
        ("--select JAX301 --ignore JAX3", [BRANCH]),
        ("--select key-reuse --ignore JAX201", []),
        ("--select JAX310", [UNSAFE]),
        ("reuse.py --ignore JAX1 branch.py", [BRANCH, REUSE]),
        ("reuse.py ./reuse.py .", [BRANCH, REUSE]),
    ],
)
def test_selection_and_paths(faulty, arguments, expected):
    assert faulty.found(*arguments.split()) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "COMMAND"),
        (["check", "missing.py"], "no such file or folder: missing.py"),
        (["check", ""], "no such file or folder"),
        (["check", "--select", "key_reuse"], "did you mean `key-reuse`?"),
        (["check", "--ignore", "jax2011"], "did you mean `JAX2"),
        (["check", "--select", ""], "no rule is named"),
        (["check", "--sel", "JAX2"], "unrecognized arguments"),
        (["check", "--jobs", "0"], "whole number above 0"),
        (["check", "--config", "missing.toml"], "cannot read"),
        (["check", "--config", "a.toml", "--isolated"], "not allowed with"),
        (["check", "-", "reuse.py"], "standard input"),
        (["rule", "key-reus"], "did you mean `key-reuse`?"),
        (["rule", "JAX201", "JAX202"], "unrecognized arguments"),
    ],
)
def test_bad_usage(faulty, arguments, message):
    assert message in faulty.error(*arguments)


def test_an_error_that_stops_the_run_is_not_taken_for_findings(faulty, monkeypatch):
    monkeypatch.setattr(batch, "check_files", lambda *args, **kwargs: 1 / 0)
    result = faulty.run("check")
    assert result.status == 2
    assert "ZeroDivisionError" in result.err


def test_an_interrupt_during_the_walk_ends_the_run(faulty, monkeypatch):
    def interrupt(*args, **kwargs):
        raise KeyboardInterrupt

    monkeypatch.setattr(Settings, "excludes", interrupt)
    assert faulty.run("check") == (130, "", "")


def test_standard_input(project):
    assert project.found("-", stdin=project.REUSE) == ["-:4 JAX201"]


def test_standard_input_stands_for_a_file(project):
    project.write({"sub/lib.py": project.LIB, "sub/m.py": project.REUSE})
    arguments = "-", "--stdin-filename", "sub/m.py"
    assert project.found(*arguments, stdin=project.CALLER) == ["sub/lib.py:2 JAX301"]
    assert "5 | jax.jit(step)" in project.run("check", *arguments, stdin=project.CALLER).out


def test_ignored_and_foreign_files_are_passed_by(project):
    skipped = ["out/m.py", "a/gen.py", ".tox/m.py", "venv/m.py", "env/m.py", "m.pyi", "script"]
    project.write(dict.fromkeys([*skipped, "gen.py", "a/.hidden.py"], project.REUSE))
    project.write({".gitignore": "out/\n", "a/.gitignore": "gen.py\n", "env/pyvenv.cfg": ""})
    assert project.found() == ["a/.hidden.py:4 JAX201", "gen.py:4 JAX201"]
    assert project.found("out", "script") == ["out/m.py:4 JAX201", "script:4 JAX201"]


def test_gitignore_applies_without_git(project):
    (project.root / ".git").rmdir()
    project.write({".gitignore": "gen.py\n", "gen.py": project.REUSE, "m.py": project.REUSE})
    assert project.found() == ["m.py:4 JAX201"]


def test_a_gitignore_above_the_repository_does_not_apply(faulty):
    faulty.write({"../.gitignore": "*\n"})
    assert faulty.found() == [BRANCH, REUSE]


def test_a_bad_line_in_a_gitignore_is_passed_over(project):
    project.write({".gitignore": "[z-a]\n{a\n", "sub/m.py": project.REUSE})
    assert project.found() == project.found("sub") == ["sub/m.py:4 JAX201"]


def test_a_linked_folder_is_checked_only_when_named(project):
    project.write({"real/m.py": project.REUSE})
    (project.root / "link").symlink_to("real")
    assert project.found() == ["real/m.py:4 JAX201"]
    assert project.found("link") == ["link/m.py:4 JAX201"]


def test_a_fault_reached_from_many_files_is_reported_once(project):
    project.write({"lib.py": project.LIB, "a.py": project.CALLER, "b.py": project.CALLER})
    assert project.found() == project.found("b.py") == ["lib.py:2 JAX301"]
    assert project.found("lib.py") == []


@pytest.mark.parametrize("place", ["scripts/lib.py", "lib.py", "src/lib.py", "src/lib/__init__.py"])
def test_where_imports_are_found(project, place):
    project.write({place: project.LIB, "scripts/m.py": project.CALLER})
    assert project.found("scripts/m.py") == [f"{place}:2 JAX301"]


def test_a_folder_of_logs_does_not_hide_its_library(project):
    source = "import jax, wandb\n@jax.jit\ndef f(x):\n    wandb.log({'loss': x})\n    return x\n"
    project.write({"m.py": source, "wandb/debug.log": ""})
    assert project.found() == ["m.py:4 JAX101"]


def test_a_closed_pipe_is_quiet(faulty):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        command = [sys.executable, "-m", "jaxlint", "check"]
        done = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("check >&-", 1, ""),
        ("check missing.py 2>&-", 2, ""),
        ("check - <&-", 2, "jaxlint: error: standard input is closed\n"),
    ],
)
def test_closed_streams(faulty, line, status, said):
    command = ["sh", "-c", f'"$0" -m jaxlint {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", said)


def test_rule_lists_every_rule(project):
    lines = project.run("rule").out.splitlines()
    assert [line.split()[:2] for line in lines] == [
        [r.code, r.name] for r in catalog.RULES.values()
    ]
    opt_in = {line[:6] for line in lines if "opt-in" in line}
    assert opt_in == {rule.code for rule in catalog.RULES.values() if not rule.default}
    assert project.run("rule", "JAX4").out.splitlines() == [s for s in lines if s[:4] == "JAX4"]


@pytest.mark.parametrize("name", ["JAX201", "jax201", "key-reuse"])
def test_rule_shows_a_page(project, name):
    assert project.run("rule", name) == (0, catalog.page(catalog.RULES["JAX201"]), "")


def test_rule_renders_its_page_in_colour(project, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = project.run("rule", "JAX201").out
    assert "\x1b[" in out
    assert "```" not in out
