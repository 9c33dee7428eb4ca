"""Files as they are really saved, files that cannot be read, and errors of our own."""

import ast
import errno
import os
import sys

import pytest

from jaxlint.driver import checker
from jaxlint.models import library
from jaxlint.source import MAX_FILE
from jaxlint.syntax.newer import overwrite_newer_syntax

INLINE = 'import jax\nf = jax.jit(lambda x: ("{}", 1 if x > 0 else 2))\n'


def place(item):
    return item["code"], item["location"]["row"], item["location"]["column"]


@pytest.mark.parametrize(
    ("start", "newline", "encoding"),
    [
        ("", "\r\n", "utf-8"),
        ("", "\r", "utf-8"),
        ("", "\n", "utf-8-sig"),
        ("# coding: latin-1", "\n", "latin-1"),
        ("\f# a\u2028b\x85c", "\n", "utf-8"),
    ],
)
def test_line_ends_and_encodings(project, start, newline, encoding):
    text = f"{start}\n{INLINE.format('ééé')}".replace("\n", newline)
    project.write({"m.py": text.encode(encoding)})
    assert list(map(place, project.findings())) == [("JAX301", 3, 36)]


@pytest.mark.parametrize("text", ["abc", "éθ勾", "🙂🙂🙂"])
def test_columns_count_code_points(project, text):
    (item,) = project.findings("-", stdin=INLINE.format(text))
    assert (item["location"]["column"], item["end_location"]["column"]) == (36, 41)


@pytest.mark.parametrize(
    ("content", "row", "cause"),
    [
        (b"x = 1\ndef f(:\n", 2, "invalid syntax"),
        (b"def f[T](x): pass\n\nx = = 1\n", 3, "invalid syntax"),
        (b"x = 1\ny = 'open\n", 2, "unterminated string"),
        (b"if x:\n\ty = 1\n        z = 1\n", 3, "tabs and spaces"),
        (b"x = 1\n\0", 2, "null bytes"),
        (b"\n\nx = 'caf\xe9'\n", 3, "byte 0xe9 is not valid utf-8"),
        ("x = 1\n".encode("utf-16"), 1, "UTF-16"),
        (b"# coding: uft-8\n", 1, "coding comment"),
        (b"# coding: hex\n", 1, "coding comment"),
        (b"x = " + b"[" * 1000 + b"]" * 1000, 1, "200 open brackets"),
        (b"".join(b" " * n + b"if x:\n" for n in range(101)), 101, "99 levels of indentation"),
        (b"x = " + b"1 if x else " * 20_000 + b"1", 1, "in a chain"),
        (b"x = 1\n" * 700_000, 1, "limit of 4,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gives_its_cause_and_the_run_goes_on(project, content, row, cause):
    project.write({"bad.py": content, "good.py": project.REUSE})
    assert project.found() == [f"bad.py:{row} JAX001", "good.py:4 JAX201"]
    assert cause in project.run("check").out


def test_code_at_the_limits_of_nesting(project):
    blocks = "".join(" " * n + "if a:\n" for n in range(99)) + " " * 99 + "pass\n"
    chains = "b = a" + " + a.f()" * 2000 + "\nif a: pass\n" + "elif a: pass\n" * 2000
    project.write({"m.py": project.REUSE + "c = " + "(" * 200 + ")" * 200 + "\n" + blocks + chains})
    assert project.found() == ["m.py:4 JAX201"]


def test_a_huge_file_is_not_read(project):
    with open("big.ipynb", "wb") as stream:
        stream.truncate(MAX_FILE + 1)
    (item,) = project.findings()
    assert "larger than the limit of 256 MiB" in item["message"]


def test_a_syntax_error_after_newer_syntax_on_its_row(project):
    (item,) = project.findings("-", stdin="def f[T](x): return = 1\n")
    assert place(item) == ("JAX001", 1, 21)


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_things_that_are_not_files(project):
    (project.root / "link.py").symlink_to("missing.py")
    os.mkfifo(project.root / "pipe.py")
    assert project.found() == ["link.py:1 JAX001", "pipe.py:1 JAX001"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_unicode(project):
    project.write({"caf\udce9.py": project.REUSE, "d\udce9/m.py": project.REUSE})
    assert project.found() == ["caf\udce9.py:4 JAX201", "d\udce9/m.py:4 JAX201"]
    assert "caf\ufffd.py:4:24" in project.run("check").out


def test_an_unreadable_folder(project, monkeypatch):
    project.write({"locked/m.py": "", "m.py": project.REUSE})
    listdir = os.listdir

    def refuse(path):  # Permissions do not bind the superuser.
        if os.path.normpath(path) == str(project.root / "locked"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return listdir(path)

    monkeypatch.setattr(os, "listdir", refuse)
    assert project.found() == ["locked:1 JAX001", "m.py:4 JAX201"]
    assert "cannot read this folder: Permission denied" in project.run("check", "locked").out
    project.write({"jaxlint.toml": 'exclude = ["locked"]'})
    assert project.found() == ["m.py:4 JAX201"]


def test_a_broken_import_is_reported_by_its_own_check(project):
    project.write({"lib.py": "def clip(:\n", "m.py": project.CALLER + project.REUSE})
    assert project.found("m.py") == ["m.py:9 JAX201"]
    assert project.found() == ["lib.py:1 JAX001", "m.py:9 JAX201"]


@pytest.mark.parametrize(
    ("arguments", "is_reported"),
    [
        ("--select JAX2", True),
        ("--ignore ALL --extend-select JAX2", True),
        ("--ignore JAX001", False),
        ("--ignore JAX0", False),
    ],
)
def test_only_naming_a_failure_turns_it_off(project, arguments, is_reported):
    assert project.found("-", *arguments.split(), stdin="(") == ["-:1 JAX001"] * is_reported


def test_an_internal_error_costs_one_entry_point(project, monkeypatch):
    call_external = library.call_external

    def fail(machine, name, call):
        return 1 / 0 if name == "trap.spring" else call_external(machine, name, call)

    monkeypatch.setattr(library, "call_external", fail)
    source = "import trap\ndef broken():\n    trap.spring()\n" + project.BRANCH
    project.write({"a.py": source, "b.py": project.REUSE})
    assert project.found() == ["a.py:2 JAX002", "a.py:7 JAX301", "b.py:4 JAX201"]
    assert "ZeroDivisionError" in project.findings()[0]["message"]
    project.write({"a.py": source.replace("broken():", "broken():  # noqa: JAX002")})
    assert project.found("a.py") == ["a.py:7 JAX301"]


def test_an_error_in_a_rule_costs_one_finding(project, monkeypatch):
    judge = checker.judge
    monkeypatch.setattr(checker, "judge", lambda e: 1 / 0 if e.place.text == "key" else judge(e))
    assert project.found("-", stdin=project.REUSE + project.BRANCH) == ["-:4 JAX002", "-:8 JAX301"]


NEWER = [
    "type Pair[T] = tuple[T, T]",
    "type Größe = int",
    "class Box[T: (int, str), *Ts, **P](list[T]): pass",
    "def g[\n    T = dict['é]', int],  # ]\n](x): pass",
    's = f"{d["k"]} {"\\n".join(d)!r:>{w}}"',
    "s = f'{\n    1  # é }\n}'",
    "s = t'{1}' rt'{2}'",
    "try: pass\nexcept KeyError, os.error: pass",
    "lazy import os\nlazy from os import path",
]


@pytest.mark.parametrize("newer", NEWER)
def test_newer_syntax_keeps_rows(project, newer):
    (item,) = project.findings("-", stdin=f"{newer}\n{project.BRANCH}")
    assert place(item) == ("JAX301", newer.count("\n") + 5, 8)


def test_newer_syntax_keeps_columns(project):
    line = 'def f[Größe](x): return f"{d["勾"]}", 1 if x > 0 else 2'
    (item,) = project.findings("-", stdin=f"import jax\n@jax.jit\n{line}\n")
    assert place(item) == ("JAX301", 3, line.index("x > 0") + 1)


def test_older_syntax_is_left_alone():
    text = (
        "type = lazy = 1\ntype[0] = 'def f[T](): pass'  # class A[T]:\n"
        "s = '''\ntype A = int\n''' f'{a!r:{b}} {{' if x else''\n"
    )
    assert ast.dump(ast.parse(overwrite_newer_syntax(text))) == ast.dump(ast.parse(text))
