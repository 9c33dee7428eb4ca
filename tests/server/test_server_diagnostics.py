"""Findings as the user types: their places, and what makes them change."""

import subprocess

import pytest
from editing import COMMAND, Editor, in_session, span, started
from lsprotocol import types

pytestmark = in_session
WIDE = 'import jax\n@jax.jit\ndef f(x):\n    return "é😀" if x > 0 else x\n'


async def test_an_unsaved_buffer_is_checked_as_it_is_typed(editor, project):
    project.write({"m.py": "x = 1\n"})
    editor.open("m.py", project.BRANCH)
    [found] = await editor.shows("m.py", "4 JAX301")
    assert (found.range, found.source) == (span(4, 7, 4, 12), "jaxlint")
    assert found.severity == types.DiagnosticSeverity.Error
    assert "`x > 0` is traced\nhelp: " in found.message
    [evidence] = found.related_information
    assert evidence.location == types.Location(editor.uri("m.py"), span(2, 1, 2, 8))
    editor.type("m.py", span(4, 8), ".ndim")
    await editor.shows("m.py")


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 23), ("utf-16", 20), ("utf-32", 19)])
async def test_ranges_and_edits_are_in_the_clients_units(project, encoding, column):
    async with started(project.root, encoding, {"ignore": ["JAX2"]}) as client:
        assert client.offered.capabilities.position_encoding == encoding
        editor = Editor(client, project.root)
        editor.open("m.py", WIDE + project.REUSE)
        [found] = await editor.shows("m.py", "4 JAX301")
        assert found.range == span(4, column, 4, column + 5)
        editor.type("m.py", span(4, column + 1), ".ndim")
        await editor.shows("m.py")


@pytest.mark.parametrize("opening", ["\f\n", "# \u2028 \x85\n", "\ufeff\r\n", "\r"])
async def test_lines_end_only_where_python_ends_them(editor, project, opening):
    editor.open("m.py", "")
    editor.replace("m.py", opening + project.BRANCH)
    await editor.shows("m.py", "5 JAX301")
    editor.type("m.py", span(5, 8), ".ndim")
    await editor.shows("m.py")


async def test_a_fault_shows_at_its_origin_and_in_its_own_file_once_that_is_open(editor, project):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER})
    editor.open("m.py")
    [origin] = await editor.shows("m.py", "4 JAX301")
    assert origin.range == span(4, 11, 4, 18)
    assert "(at lib.py:2:8)" in origin.message
    fault = types.Location(editor.uri("lib.py"), span(2, 7, 2, 12))
    assert origin.related_information[0].location == fault
    editor.open("lib.py")
    [found] = await editor.shows("lib.py", "2 JAX301")
    assert found.range == fault.range
    editor.close("m.py")
    await editor.shows("m.py")
    await editor.shows("lib.py")


async def test_an_edit_refreshes_the_importers_and_nothing_flickers(editor, project):
    middle = "from deep import clip\n"
    project.write({"deep.py": project.LIB, "lib.py": middle, "m.py": project.CALLER})
    editor.open("m.py")
    editor.open("deep.py")
    await editor.shows("deep.py", "2 JAX301")
    editor.client.publications.clear()
    editor.type("deep.py", span(1, 0), "\n")
    await editor.shows("deep.py", "3 JAX301")
    assert all(publication.diagnostics for publication in editor.client.publications)
    editor.type("deep.py", span(3, 8), ".ndim")
    await editor.shows("m.py")
    editor.close("deep.py")  # Without saving.
    await editor.shows("m.py", "4 JAX301")


async def test_changes_on_disk_are_noticed_even_if_the_client_reports_none(editor, project):
    editor.open("m.py", project.CALLER)
    await editor.shows("m.py")
    project.write({"lib.py": project.LIB})
    await editor.shows("m.py", "4 JAX301")
    project.write({"lib.py": project.LIB.replace("x > 0", "1 > 0")})
    await editor.shows("m.py")


async def test_a_file_that_is_opened_again_sees_its_imports_as_they_now_are(editor, project):
    project.write({"lib.py": project.LIB})
    editor.open("m.py", project.CALLER)
    await editor.shows("m.py", "4 JAX301")
    editor.close("m.py")
    await editor.shows("m.py")
    project.write({"lib.py": "def clip(x):\n    return x\n"})
    editor.open("m.py", project.CALLER)
    assert await editor.diagnostics("m.py") == []


async def test_a_change_of_the_settings_file_takes_effect(editor, project):
    editor.open("m.py", project.BRANCH)
    await editor.shows("m.py", "4 JAX301")
    project.write({"jaxlint.toml": "ignroe = []"})
    [error] = await editor.shows("m.py", "1 JAX002")
    assert "did you mean `ignore`" in error.message
    project.write({"jaxlint.toml": 'ignore = ["JAX3"]'})
    await editor.shows("m.py")


async def test_the_editors_settings_lie_over_the_files(editor, project):
    editor.open("m.py", project.UNSAFE)
    await editor.shows("m.py")
    editor.configure(extendSelect=["JAX310"])
    await editor.shows("m.py", "3 JAX310")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"select": ["JAX99"]}, "unknown rule `JAX99`"),
        ({"ignore": "JAX3"}, "`ignore` must be a list"),
        ({"extend_select": []}, "did you mean `extendSelect`"),
        ({"python": 3}, "`python` must be a string"),
    ],
)
async def test_bad_editor_settings_are_named_and_not_applied(editor, project, settings, cause):
    editor.configure(**settings)
    editor.open("m.py", project.BRANCH)
    await editor.shows("m.py", "4 JAX301")
    [message] = editor.client.messages
    assert cause in message


@pytest.mark.parametrize("name", ["old/m.py", ".venv/lib/site-packages/m.py"])
async def test_excluded_and_installed_files_are_left_alone(editor, project, name):
    project.write({"jaxlint.toml": 'exclude = ["old"]'})
    editor.open(name, project.BRANCH)
    await editor.shows(name)


@pytest.mark.parametrize("name", ["untitled:Untitled-1", "new/a b%20#é.py", "script", "j.ipynb"])
async def test_a_document_need_not_be_an_ordinary_file(editor, project, name):
    editor.open(name, project.BRANCH)
    [found] = await editor.shows(name, "4 JAX301")
    assert found.related_information[0].location.uri == editor.uri(name)


async def test_a_half_typed_file_gets_one_finding_at_most_and_no_message(editor, project):
    editor.open("m.py", "")
    codes = set()
    for length in range(0, len(project.BRANCH), 2):
        editor.replace("m.py", project.BRANCH[:length])
        found = await editor.diagnostics("m.py")
        assert len(found) <= 1
        codes |= {item.code for item in found}
    assert codes == {"JAX001", "JAX301"}
    assert not editor.client.messages


@pytest.mark.parametrize("text", ["x = 1\0", "x = '\ud800'", "(" * 5000])
async def test_text_that_python_refuses_does_not_stop_the_server(editor, project, text):
    editor.open("m.py", text)
    await editor.shows("m.py", "1 JAX001")
    editor.replace("m.py", project.BRANCH)
    await editor.shows("m.py", "4 JAX301")


async def test_what_is_published_belongs_to_the_version_that_it_names(editor, project):
    editor.open("m.py", project.BRANCH)
    for _ in range(200):
        editor.type("m.py", span(1, 0), "\n")
    await editor.shows("m.py", "204 JAX301")
    own = [p for p in editor.client.publications if p.uri == editor.uri("m.py")]
    assert [p.diagnostics[0].range.start.line for p in own] == [p.version + 2 for p in own]
    assert len(own) < 200


async def test_a_notebook_is_one_program_whose_findings_lie_in_cells(editor, project):
    project.write({"lib.py": project.LIB})
    _, first, broken, second, call = editor.open_notebook(
        "n.ipynb",
        "# Title",
        "%time import jax\nkey = jax.random.key(0)\na = jax.random.normal(key)",
        "def f(:",
        "!ls\nb = jax.random.uniform(key)",
        "from lib import clip\njax.jit(lambda x: clip(x))",
    )
    [reuse] = await editor.shows(second, "2 JAX201")
    assert reuse.related_information[0].location == types.Location(first, span(3, 22, 3, 25))
    await editor.shows(broken, "1 JAX001")
    [origin] = await editor.shows(call, "2 JAX301")
    assert origin.range == span(2, 18, 2, 25)
    editor.type(first, span(3, 0), "# ")
    await editor.shows(second)
    editor.delete_cell("n.ipynb", 2)
    await editor.shows(broken)
    editor.type(first, span(3, 0, 3, 2), "")
    await editor.shows(second, "2 JAX201")


async def test_the_server_ends_when_its_input_does():
    done = subprocess.run(COMMAND, input=b"", capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"")
