"""The cache and the workers change how long a run takes, and nothing else."""

import multiprocessing
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from jaxlint.driver import batch, records
from jaxlint.driver.checker import Checker

FAULT = ["lib.py:2 JAX301"]
MENDED = "def clip(x):\n    return x\n"


@pytest.fixture
def analysed(monkeypatch):
    """The names of the files that the engine has been given in this process."""
    names, check = [], Checker.check

    def spy(self, path, settings):
        names.append(path.name)
        return check(self, path, settings)

    monkeypatch.setattr(Checker, "check", spy)
    return names


@pytest.fixture
def many(project):
    kinds = [project.CALLER, project.REUSE, project.BRANCH]
    project.write({f"m{n:02}.py": kinds[n % 3] for n in range(2 * batch.CHUNK + 3)})
    project.write({"lib.py": project.LIB, "bad.py": "("})
    return project


def test_cold_warm_and_parallel_runs_agree(many):
    expected = many.run("check", "--no-cache", "--jobs", "1")
    assert "Found 14 problems." in expected.out
    for _ in ("cold", "warm"):
        assert many.python("-m", "jaxlint", "check", "--jobs", "2") == expected


def test_workers_that_start_afresh(many):
    program = (
        "import multiprocessing, sys; from jaxlint.frontends.cli import main; "
        "multiprocessing.set_start_method('spawn'); sys.exit(main())"
    )
    expected = many.run("check", "--no-cache", "--jobs", "1")
    assert many.python("-c", program, "check", "--jobs", "2") == expected


def test_a_system_without_workers(many, monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError("no more processes")

    monkeypatch.setattr(multiprocessing.Process, "start", refuse)
    assert many.found("--no-cache", "--jobs", "2") == many.found("--no-cache", "--jobs", "1")


# The command with two workers, each of which runs `{}` when it comes to `m04.py`.
AT_ONE_FILE = """
import multiprocessing, os, signal, sys
from jaxlint.driver.checker import Checker
from jaxlint.frontends.cli import main
def check(self, path, settings, real=Checker.check):
    if path.name == "m04.py":
        {}
    return real(self, path, settings)
Checker.check = check
multiprocessing.set_start_method("fork")
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
sys.exit(main(["check", "--jobs", "2", "--output-format", "concise"]))
"""
needs_fork = pytest.mark.skipif(
    "fork" not in multiprocessing.get_all_start_methods(), reason="needs fork"
)


def concise(project, *arguments):
    return project.run("check", "--jobs", "1", "--output-format", "concise", *arguments)


@needs_fork
def test_a_file_that_kills_its_worker_costs_only_itself(many):
    expected = concise(many, "--no-cache")
    result = many.python("-c", AT_ONE_FILE.format("os.kill(os.getpid(), signal.SIGKILL)"))
    before, after = ({s for s in run.out.split("\n") if ".py:" in s} for run in (expected, result))
    (lost,), (added,) = before - after, after - before
    assert lost.startswith("m04.py:4")
    assert added.startswith("m04.py:1:1: JAX002 a worker process died")
    assert concise(many) == expected


@needs_fork
def test_a_worker_that_is_killed_once_costs_nothing(many):
    once = "os.path.exists('died') or (os.mkdir('died'), os._exit(9))"
    assert many.python("-c", AT_ONE_FILE.format(once)) == concise(many, "--no-cache")
    assert os.path.exists("died")


@needs_fork
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_run_that_is_stopped_leaves_no_worker_and_a_sound_cache(many, name, status):
    # A worker that lived on would hold the pipes open, and this call would not return.
    result = many.python("-c", AT_ONE_FILE.format(f"os.kill(os.getppid(), signal.{name})"))
    assert result == (status, "", "")
    assert concise(many) == concise(many, "--no-cache")


def test_two_runs_at_once(many):
    expected = concise(many, "--no-cache")
    command = ["-m", "jaxlint", "check", "--jobs", "1", "--output-format", "concise"]
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(lambda _: many.python(*command), range(2))) == [expected] * 2
    assert concise(many) == expected


def test_runs_over_parts_of_a_folder_add_up(project, analysed):
    project.write({"a.py": "", "b.py": "("})
    assert [project.found(name) for name in ("a.py", "b.py", ".")][1:] == [["b.py:1 JAX001"]] * 2
    assert analysed == ["a.py", "b.py"]


def test_only_what_an_edit_touches_is_analysed_again(project, analysed):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER, "other.py": ""})
    assert project.findings() == project.findings() != []
    assert analysed == ["lib.py", "m.py", "other.py"]
    project.write({"lib.py": MENDED})
    assert project.found() == []
    assert analysed[3:] == ["lib.py", "m.py"]


def test_an_edit_that_keeps_size_and_time(project):
    project.write({"m.py": project.BRANCH})
    assert project.found() == ["m.py:4 JAX301"]
    before = os.stat("m.py")
    project.write({"m.py": project.BRANCH.replace("x > 0", "1 > 0")})
    os.utime("m.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.found() == []


def test_an_edit_behind_a_module_that_two_files_share(project):
    project.write({"lib.py": "from deep import clip\n", "deep.py": MENDED})
    project.write({"a.py": project.CALLER, "b.py": project.CALLER})
    assert project.found() == []
    project.write({"deep.py": project.LIB})
    assert project.found("b.py") == ["deep.py:2 JAX301"]


def test_a_module_that_appears_breaks_is_shadowed_and_goes(project):
    project.write({"m.py": project.CALLER})
    assert project.found("m.py") == []
    for content, expected in [(project.LIB, FAULT), ("(", []), (project.LIB, FAULT)]:
        project.write({"lib.py": content})
        assert project.found("m.py") == expected
    project.write({"lib/__init__.py": MENDED})
    assert project.found("m.py") == []
    shutil.rmtree("lib")
    assert project.found("m.py") == FAULT
    os.remove("lib.py")
    assert project.found("m.py") == []


def test_a_change_of_settings(project):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER})
    assert project.found() == FAULT
    assert project.found("--ignore", "JAX3") == []
    assert project.found() == FAULT
    project.write({"jaxlint.toml": 'per-file-ignores = {"lib.py" = ["JAX3"]}'})
    assert project.found() == []


def test_another_build_of_jaxlint(project, analysed, monkeypatch):
    project.write({"m.py": ""})
    project.found()
    monkeypatch.setattr(records, "_build", lambda: "another")
    project.found()
    assert analysed == ["m.py", "m.py"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"JAX201", b"JAX202"),
        lambda data: b"\xff" * 100,
    ],
)
def test_a_damaged_entry_is_a_miss(project, damage):
    project.write({"m.py": project.REUSE})
    expected = project.findings()
    entries = list((project.root / records.FOLDER).glob("[!.]*"))
    assert entries
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert project.findings() == expected


def test_a_cache_that_cannot_be_written(project):
    project.write({"m.py": project.REUSE, records.FOLDER: "a file in the way"})
    assert project.found() == project.found() == ["m.py:4 JAX201"]


def test_no_cache_neither_writes_nor_reads(project, analysed):
    project.write({"m.py": ""})
    project.found("--no-cache")
    assert not (project.root / records.FOLDER).exists()
    project.found()
    assert (project.root / records.FOLDER / ".gitignore").read_text() == "*\n"
    project.found("--no-cache")
    assert analysed == ["m.py"] * 3


def test_folders_outside_a_project_are_left_clean(project):
    project.write({"../elsewhere/a/m.py": "", "../elsewhere/m.py": ""})
    assert project.found("../elsewhere") == []
    assert list((project.root.parent / "elsewhere").rglob(records.FOLDER)) == []


def test_fixes_are_remembered_until_their_file_changes(project, monkeypatch):
    source = "import jax.numpy as jnp\nx = jnp.ones(3)\nx[0] = {}\n"
    project.write({"m.py": source.format(1)})
    (item,) = expected = project.findings("--no-cache")
    assert item["fix"]
    assert project.findings() == expected
    with monkeypatch.context() as patch:
        patch.setattr("jaxlint.fixes.offers.Offers", None)
        assert project.findings() == expected
    project.write({"m.py": source.format(1234)})
    assert project.findings() == project.findings("--no-cache") != expected
