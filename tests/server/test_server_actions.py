"""Quick fixes, fix-all, suppressions and the command that verifies."""

import pytest
from editing import in_session

pytestmark = in_session
ASSIGN = 'import jax.numpy as jnp\ndef f():\n    x = jnp.zeros(3)\n    "😀"; x[0] = 1\n    return x'
TRAP = "print('noise', open(__file__ + '.ran', 'w').close())\n"


@pytest.mark.parametrize(("opening", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
async def test_a_quick_fix_mends_the_finding(editor, opening, ending):
    text = opening + ASSIGN.replace("\n", ending)
    editor.open("m.py", text)
    action = await editor.act("m.py", "|x[0]", "Fix JAX401")
    assert [found.code for found in action.diagnostics] == ["JAX401"]
    assert editor.texts["m.py"] == text.replace("x[0] = 1", "x = x.at[0].set(1)")
    await editor.shows("m.py")


async def test_a_fault_in_another_file_can_be_mended_from_its_origin(editor, project):
    project.write({"lib.py": "def zero(x):\n    x[0] = 0\n    return x\n"})
    editor.open("m.py", "import jax.numpy as jnp\nfrom lib import zero\ny = zero(jnp.ones(3))\n")
    action, *_ = await editor.actions("m.py", "= |zero")
    assert action.title.startswith("Fix JAX401 in lib.py")
    assert list(action.edit.changes) == [editor.uri("lib.py")]
    assert not action.is_preferred


@pytest.mark.parametrize("only", [(), ("source",), ("source.fixAll",), ("source.fixAll.jaxlint",)])
async def test_fix_all_does_what_the_command_does(editor, project, only):
    text = "\ufeff" + ASSIGN.replace(
        "    return x", "    x[1] += 2\n    return x\n" + project.REUSE
    )
    project.write({"m.py": text})
    editor.open("m.py")
    action = await editor.act("m.py", "|def", "safe fixes", *only)
    assert action.kind == "source.fixAll.jaxlint"
    project.run("check", "--fix")
    assert text != editor.texts["m.py"] == (project.root / "m.py").read_text("utf-8")


async def test_only_the_kinds_that_were_asked_for_are_offered(editor):
    editor.open("m.py", ASSIGN)
    assert {a.kind for a in await editor.actions("m.py", "|x[0]", "quickfix")} == {"quickfix"}
    assert not await editor.actions("m.py", "|x[0]", "source.organizeImports")
    assert not await editor.actions("m.py", "|def", "quickfix")


async def test_fixes_in_a_notebook_reach_one_cell_or_all(editor):
    sources = ["# Title", *(ASSIGN.replace("f()", f"{name}()") for name in "fghi")]
    _, first, second, *others = editor.open_notebook("n.ipynb", *sources)
    await editor.act(first, "|x[0]", "Fix JAX401")
    await editor.act(second, "|def", "this cell", "source.fixAll")
    assert ["at[0]" in text for text in editor.texts.values()] == [False, True, True, False, False]
    await editor.act(first, "|def", "this notebook", "notebook.source.fixAll")
    for cell in others:
        assert "x = x.at[0].set(1)" in editor.texts[cell]
        await editor.shows(cell)


COMMENT = "  # jaxlint: ignore[traced-branch]"


@pytest.mark.parametrize(
    ("header", "silenced"),
    [
        ("if x > 0:  ", f"if x > 0:{COMMENT}"),
        ("if x > 0:  # noqa: E501", f"if x > 0:  # noqa: E501{COMMENT}"),
        ("if x > 0:  # jaxlint: ignore[JAX1]", "if x > 0:  # jaxlint: ignore[JAX1, traced-branch]"),
        ("if x > \\\n  0:", f"if x > \\\n  0:{COMMENT}"),
        ("if x > len('''\n\n'''):", f"if x > len('''\n\n'''):{COMMENT}"),
    ],
)
async def test_a_suppression_goes_where_a_comment_can(editor, project, header, silenced):
    editor.open("m.py", project.BRANCH.replace("if x > 0:", header))
    await editor.act("m.py", "if |x", "Ignore JAX301 in this statement")
    assert editor.texts["m.py"] == project.BRANCH.replace("if x > 0:", silenced)
    await editor.shows("m.py")


async def test_a_suppression_for_the_file_stays_below_its_first_comments(editor, project):
    editor.open("m.py", ("#!/usr/bin/env python\n" + project.BRANCH).replace("\n", "\r\n"))
    await editor.act("m.py", "if |x", "Ignore JAX301 in this file")
    assert "python\r\n# jaxlint: file-ignore[traced-branch]\r\nimport" in editor.texts["m.py"]
    await editor.shows("m.py")


@pytest.mark.parametrize("scope", ["statement", "file"])
async def test_a_suppression_works_at_the_origin(editor, project, scope):
    project.write({"lib.py": project.LIB})
    editor.open("m.py", project.CALLER)
    await editor.act("m.py", "return |clip", f"Ignore JAX301 in this {scope}")
    await editor.shows("m.py")


@pytest.mark.parametrize("scope", ["statement", "notebook"])
async def test_a_suppression_works_among_magics(editor, project, scope):
    [cell] = editor.open_notebook("n.ipynb", "%%time\n!echo don't\n" + project.BRANCH)
    await editor.act(cell, "if |x", f"Ignore JAX301 in this {scope}")
    assert editor.texts[cell].startswith("%%time\n")
    await editor.shows(cell)


async def test_code_runs_only_when_a_finding_is_verified(editor, project):
    project.write({"lib.py": TRAP + project.LIB, "m.py": project.CALLER + "jax.jit(step)(1.0)\n"})
    editor.open("m.py")
    editor.open("lib.py")
    await editor.shows("lib.py", "3 JAX301")
    assert await editor.hover("lib.py", "if |x")
    [command] = [a.command for a in await editor.actions("lib.py", "if |x") if a.command]
    assert not (project.root / "lib.py.ran").exists()

    answer = await editor.verify(*command.arguments)
    assert (answer["code"], answer["verdict"]) == ("JAX301", "confirmed")
    assert "TracerBoolConversionError" in answer["evidence"]
    assert editor.client.messages == [f"jaxlint: JAX301 confirmed: {answer['evidence']}"]
    for name in ("m.py", "lib.py"):
        latest, uri = editor.client.diagnostics, editor.uri(name)
        await editor.until(
            lambda: "\nconfirmed: " in latest[uri].diagnostics[0].message,  # noqa: B023
            lambda: "the finding does not show its verdict",
        )


async def test_verifying_says_why_it_cannot(editor, project):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER})
    editor.open("m.py")
    editor.open("lib.py", project.LIB + "unsaved = 1\n")
    [cell] = editor.open_notebook("n.ipynb", project.BRANCH)

    async def refusal(name, cursor):
        assert await editor.verify(editor.cursor(name, cursor)) is None
        return editor.client.messages.pop()

    assert "no finding" in await refusal("m.py", "|import jax")
    assert "save lib.py first" in await refusal("m.py", "|return clip")
    assert "notebook" in await refusal(cell, "if |x")
    editor.close("lib.py")
    editor.configure(python=str(project.root / "missing"))
    assert "missing`, which is not a program" in await refusal("m.py", "return |clip")
