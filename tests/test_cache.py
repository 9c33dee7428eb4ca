"""The cache and the workers change how long a run takes, and nothing else."""

import concurrent.futures
import multiprocessing
import os
import shutil

import pytest

from jaxlint.driver import batch, cache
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
    assert expected.out.endswith("Found 36 problems.\n")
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
        raise NotImplementedError

    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", refuse)
    assert many.found("--no-cache", "--jobs", "2") == many.found("--no-cache", "--jobs", "1")


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_dead_worker_does_not_pass_for_clean(many):
    program = (
        "import multiprocessing, os, sys; from jaxlint.frontends.cli import main; "
        "from jaxlint.driver import batch; batch._check = lambda *args: os._exit(9); "
        "multiprocessing.set_start_method('fork'); sys.exit(main())"
    )
    result = many.python("-c", program, "check", "--jobs", "2")
    assert result.status == 1
    assert result.out.count("JAX002 a worker process died") == len(list(many.root.glob("*.py")))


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
    monkeypatch.setattr(cache, "_build", lambda: "another")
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
    (entry,) = (project.root / cache.FOLDER).glob("[!.]*")
    entry.write_bytes(damage(entry.read_bytes()))
    assert project.findings() == expected


def test_a_cache_that_cannot_be_written(project):
    project.write({"m.py": project.REUSE, cache.FOLDER: "a file in the way"})
    assert project.found() == project.found() == ["m.py:4 JAX201"]


def test_no_cache_neither_writes_nor_reads(project, analysed):
    project.write({"m.py": ""})
    project.found("--no-cache")
    assert not (project.root / cache.FOLDER).exists()
    project.found()
    assert (project.root / cache.FOLDER / ".gitignore").read_text() == "*\n"
    project.found("--no-cache")
    assert analysed == ["m.py"] * 3


def test_folders_outside_a_project_are_left_clean(project):
    project.write({"../elsewhere/a/m.py": "", "../elsewhere/m.py": ""})
    assert project.found("../elsewhere") == []
    assert list((project.root.parent / "elsewhere").rglob(cache.FOLDER)) == []
