"""After any edits, every way of running gives what a fresh run gives."""

import random
from pathlib import Path

import pytest
from test_notebooks import notebook

from jaxlint.driver import batch
from jaxlint.driver.checker import Checker
from jaxlint.driver.results import most_specific
from jaxlint.engine.modules import Project
from jaxlint.project import store
from jaxlint.settings import Options, SettingsFinder

MODULES = ["a", "b", "c", "pkg", "pkg.d"]
FILES = ["a.py", "b.py", "c.py", "c/__init__.py", "pkg/__init__.py", "pkg/d.py", "n.ipynb"]
PIECES = [
    "def f(x):\n    return 1 if x > 0 else 2",
    "def f(x):\n    return 1 if x > 0 else 2  # noqa: JAX301",
    "def f(x):\n    return x",
    "from {} import f",
    "from {} import f",
    "from {} import *",
    "from {} import g as f",
    "import {0}\ndef g(x):\n    print(x)\n    return {0}.f(x)",
    "import {0}\ng = {0}.f",
    "from {} import TABLE\njax.jit(TABLE['f'])",
    "TABLE = dict(f=f)",
    "h = jax.jit(f)",
    "@jax.jit\ndef step(x):\n    return g(x) + f(x)",
]


def program(rng, name):
    pieces = [rng.choice(PIECES).format(rng.choice(MODULES)) for _ in range(rng.randint(2, 5))]
    pieces = ["import jax", *pieces, *["("] * (rng.random() < 0.05)]
    return notebook(*pieces) if name.endswith(".ipynb") else "\n".join(pieces) + "\n"


def edit(project, rng):
    name = rng.choice(FILES)
    if rng.random() < 0.2:
        (project.root / name).unlink(missing_ok=True)
    else:
        project.write({name: program(rng, name)})


def start(project, seed):
    rng = random.Random(seed)
    project.write({name: program(rng, name) for name in FILES})
    return rng, SettingsFinder(Options())


def files(project):
    return sorted(project.root / name for name in FILES if (project.root / name).exists())


@pytest.mark.parametrize("seed", range(8))
def test_cold_warm_parallel_and_shuffled_runs_agree(project, monkeypatch, seed):
    rng, finder = start(project, seed)
    monkeypatch.setattr(batch, "CHUNK", 2)
    seen = set()
    for step in range(15):
        edit(project, rng)
        paths, settings = files(project), finder.for_folder(project.root)
        alone = most_specific(f for path in paths for f in Checker().check(path, settings).findings)
        shuffled = rng.sample(paths, len(paths))
        jobs = 2 if step % 5 == 0 else 1
        assert batch.check_files(shuffled, finder) == alone
        assert batch.check_files(shuffled[::-1], finder, jobs=jobs, use_cache=True) == alone
        assert batch.check_files(paths, finder, use_cache=True) == alone
        seen.add(tuple(alone))
    assert len(seen) > 1


@pytest.mark.parametrize("seed", range(8))
def test_a_checker_that_is_kept_agrees_with_a_fresh_one(project, seed):
    rng, finder = start(project, seed)
    kept, buffers, settings = Checker(), {}, finder.for_folder(project.root)
    for _ in range(30):
        name = rng.choice(FILES)
        path, text = project.root / name, program(rng, name)
        if rng.random() < 0.4:
            edit(project, rng)
            kept.refresh()
        else:
            buffers[path] = rng.choice([None, text, text.encode()])
            kept.update(path, buffers[path])
        fresh = Checker({path: text for path, text in buffers.items() if text is not None})
        for path in files(project):
            assert kept.check(path, settings).findings == fresh.check(path, settings).findings


def test_a_kept_checker_notices_that_a_folder_has_become_a_package(project):
    project.write({"src/deep/lib.py": project.LIB, "src/deep/app/m.py": project.CALLER})
    path = project.root / "src/deep/app/m.py"
    settings, checker = SettingsFinder(Options()).for_folder(project.root), Checker()
    assert checker.check(path, settings).findings == []
    project.write({"src/deep/app/__init__.py": ""})
    checker.refresh()
    assert len(checker.check(path, settings).findings) == 1


def test_an_edit_costs_only_what_rests_on_it(project, monkeypatch):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER})
    path, settings = project.root / "m.py", SettingsFinder(Options()).for_folder(project.root)
    checker = Checker()
    checker.check(path, settings)
    work, parse, evaluate = [], store.parse_file, Project._evaluate
    monkeypatch.setattr(store, "parse_file", lambda p, c: work.append(p.name) or parse(p, c))
    monkeypatch.setattr(Project, "_evaluate", lambda *a: work.append(a[3]) or evaluate(*a))
    checker.update(path, "\n" + project.CALLER)
    checker.refresh()
    (finding,) = checker.check(path, settings).findings
    assert (finding.origin.row, work) == (5, ["m.py"])
    Path("lib.py").write_text("def clip(x):\n    return x\n")
    checker.refresh()
    assert checker.check(path, settings).findings == []
    assert work == ["m.py", "lib.py", "clip"]
