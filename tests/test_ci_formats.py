"""The formats for CI, read back by others' libraries; where a report goes; what fails the gate."""

import json
import os
import shutil
import stat
from pathlib import Path
from urllib.parse import unquote

import pytest
from cells import notebook
from junitparser import Error, Failure, JUnitXml
from sarif_pydantic import Sarif

ODD_NAME = "a b,c:%0A&<é>#\n.py"
ODD_TEXT = (
    "import jax\n@jax.jit\ndef f(x, g):\n    if x > len({'%0A::<&\x1b\uffff'}):\n        g()\n"
)
PRINTING = "import jax\n@jax.jit\ndef f(x):\n    print(x)\n    return x\n"


@pytest.fixture
def crossing(project):
    project.write({"pkg/lib.py": project.LIB, "pkg/m.py": project.CALLER})
    return project


def report(project, form, *arguments):
    return project.run("check", "--output-format", form, *arguments).out


def sarif(project, *arguments):
    (run,) = Sarif.model_validate_json(report(project, "sarif", *arguments)).runs
    return run


def junit(project):
    return JUnitXml.fromstring(report(project, "junit").encode())


def where(location):
    physical = location.physical_location
    return physical.artifact_location.uri, physical.region.start_line, physical.region.start_column


def test_sarif(crossing):
    run = sarif(crossing)
    (result,) = run.results
    rule = run.tool.driver.rules[result.rule_index]
    assert (result.rule_id, result.level.value) == ("JAX301", "error")
    assert (rule.id, rule.name) == ("JAX301", "traced-branch")
    assert "## Why" in rule.help.markdown
    assert where(result.locations[0]) == ("pkg/lib.py", 2, 8)
    (raw,) = json.loads(report(crossing, "sarif"))["runs"][0]["results"]
    steps = [step["location"] for step in raw["codeFlows"][0]["threadFlows"][0]["locations"]]
    files = [step["physicalLocation"]["artifactLocation"]["uri"] for step in steps]
    assert files == ["pkg/m.py", "pkg/lib.py"]
    assert "traces `x`" in steps[0]["message"]["text"]


def test_sarif_and_json_carry_fixes(project):
    project.write({"m.py": "import jax.numpy as jnp\nx = jnp.ones(3)\nx[0] = 1\n"})
    (edit,) = project.findings()[0]["fix"]["edits"]
    (fix,) = json.loads(report(project, "sarif"))["runs"][0]["results"][0]["fixes"]
    (replacement,) = fix["artifactChanges"][0]["replacements"]
    assert replacement["insertedContent"]["text"] == edit["content"] == "x = x.at[0].set(1)"
    assert list(replacement["deletedRegion"].values()) == [3, 1, 3, 9]
    assert len(sarif(project).results[0].fixes) == 1


def test_github(crossing):
    (line,) = report(crossing, "github").splitlines()
    assert line.startswith(
        "::error title=JAX301 (traced-branch),file=pkg/lib.py,line=2,endLine=2,col=8,endColumn=13"
        "::pkg/lib.py:2:8: JAX301 "
    )
    assert "%0Apkg/m.py:5:1: traces" in line
    assert "%0Ahelp: " in line
    crossing.write({"w.py": PRINTING.replace("(x)\n", "(\n        x)\n")})
    assert report(crossing, "github", "w.py").split("::")[1].endswith("w.py,line=4,endLine=5")


def test_gitlab(crossing):
    crossing.write({"w.py": PRINTING})
    error, warning = json.loads(report(crossing, "gitlab"))
    assert error["location"] == {"path": "pkg/lib.py", "lines": {"begin": 2, "end": 2}}
    assert error["check_name"] == "JAX301"
    assert (error["severity"], warning["severity"]) == ("major", "minor")


def test_junit(crossing):
    crossing.write({"broken.py": "def ("})
    xml = junit(crossing)
    assert (xml.tests, xml.failures, xml.errors) == (2, 1, 1)
    results = {suite.name: type(case.result[0]) for suite in xml for case in suite}
    assert results == {"broken.py": Error, "pkg/lib.py": Failure}


def test_a_clean_report_is_valid(project):
    project.write({"m.py": ""})
    assert sarif(project).results == json.loads(report(project, "gitlab")) == []
    assert report(project, "github") == ""
    assert [case.is_passed for suite in junit(project) for case in suite] == [True]


def test_paths_and_messages_are_escaped(project):
    project.write({ODD_NAME: ODD_TEXT})
    (result,) = sarif(project).results
    assert unquote(where(result.locations[0])[0]) == ODD_NAME
    assert "{{'%0A::<&" in result.message.text
    (line,) = report(project, "github").splitlines()
    assert ",file=a b%2Cc%3A%250A&<é>#%0A.py,line=4," in line
    assert "{'%250A::<&" in line
    assert json.loads(report(project, "gitlab"))[0]["location"]["path"] == ODD_NAME
    ((case,),) = junit(project)
    assert "{'%0A::<&\ufffd\ufffd'}" in case.result[0].message


def test_a_name_that_is_not_unicode(project):
    project.write({os.fsdecode(b"\xff.py"): project.REUSE})
    assert where(sarif(project).results[0].locations[0])[0] == "%FF.py"
    assert junit(project).failures == 1
    assert project.run("check", "--write-baseline", "b.json").status == 0
    assert project.found("--baseline", "b.json") == []


def test_fingerprints_are_unique_and_survive_moves(project, monkeypatch):
    def prints():
        results = json.loads(report(project, "sarif"))["runs"][0]["results"]
        found = [result["partialFingerprints"]["jaxlint/v1"] for result in results]
        assert found == [item["fingerprint"] for item in json.loads(report(project, "gitlab"))]
        return found

    twice = project.BRANCH * 2
    project.write({"pkg/a.py": twice, "pkg/b.py": twice})
    before = prints()
    assert len(set(before)) == 4
    project.write({"pkg/a.py": "# Moved.\n" + twice.replace("\n", "\r\n")})
    monkeypatch.chdir(shutil.copytree(project.root, project.root.with_name("copy")) / "pkg")
    assert prints() == before
    assert "file=pkg/a.py," in report(project, "github")


def test_a_file_outside_the_repository_has_a_whole_uri(project):
    project.write({"../out.py": project.REUSE})
    (result,) = sarif(project, "../out.py").results
    assert where(result.locations[0])[0] == project.root.with_name("out.py").as_uri()


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("full", "n.ipynb:cell 3:2:8\n  |\n2 |     if x > 0:"),
        ("full", "n.ipynb:cell 4:1:1\n  |\n1 | jax.jit(clip)"),
        ("concise", "n.ipynb:cell 3:2:8: JAX301"),
        ("json", '"cell": 3'),
        ("sarif", "cell 3, line 2: "),
        ("github", "line=1,endLine=1,col=1,endColumn=1::n.ipynb:cell 3:2:8: JAX301"),
        ("gitlab", "JAX301 cell 3, line 2: "),
        ("junit", "JAX301 n.ipynb:cell 3:2:8"),
    ],
)
def test_every_format_names_the_cell(project, form, expected):
    project.write({"n.ipynb": notebook("## Title", "import jax", project.LIB, "jax.jit(clip)")})
    assert expected in report(project, form)


def test_output_file(crossing, monkeypatch):
    expected = report(crossing, "full")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert crossing.run("check", "--output-file", "new/folder/out.txt") == (1, "", "")
    assert [file.read_text() for file in Path("new/folder").iterdir()] == [expected]


def test_output_file_keeps_links_and_pipes(crossing):
    Path("link").symlink_to("target")
    crossing.run("check", "--output-file=link")
    assert Path("link").is_symlink()
    assert "JAX301" in Path("target").read_text()
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        crossing.run("check", "--output-file=pipe")
        assert "JAX301" in pipe.read()
    assert stat.S_ISFIFO(os.stat("pipe").st_mode)


def test_a_failed_write_keeps_the_old_report(crossing, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    crossing.write({"out/report.txt": "old"})
    monkeypatch.setattr(os, "replace", full_disk)
    assert "No space left" in crossing.error("check", "--output-file=out/report.txt")
    assert [file.read_text() for file in Path("out").iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--output-file pkg", "it is a folder"),
        ("--output-file pkg/m.py", "names a source file"),
        ("--output-file pkg/m.py/out.txt", "not a writable folder"),
        ("--statistics --output-format sarif", "no `sarif` format"),
        ("--fail-on confirmed", "invalid choice"),
        ("--diff --output-file out.txt", "`--diff` writes no file"),
    ],
)
def test_bad_usage(crossing, arguments, message):
    assert message in crossing.error("check", *arguments.split())


@pytest.mark.parametrize(
    ("gate", "statuses"),
    [("any", [1, 1, 1]), ("warning", [1, 1, 1]), ("error", [0, 1, 1]), ("never", [0, 0, 1])],
)
def test_fail_on(project, gate, statuses):
    files = {"warning.py": PRINTING, "error.py": project.REUSE, "unread.py": "def ("}
    project.write(files)
    results = [project.run("check", "--fail-on", gate, name) for name in files]
    assert [result.status for result in results] == statuses
    assert all("Found 1 problem." in result.out for result in results)


def test_verify_gives_verdicts_on_what_the_baseline_leaves(project):
    project.write({"old.py": project.REUSE})
    project.run("check", "--write-baseline", "base.json")
    project.write({"new.py": project.BRANCH})
    options = ["--baseline=base.json", "--output-format=sarif", "--output-file=out.sarif"]
    assert project.run("verify", "--fail-on=confirmed", *options) == (1, "", "")
    (result,) = Sarif.model_validate_json(Path("out.sarif").read_text()).runs[0].results
    assert "[confirmed: " in result.message.text


def test_run_takes_the_baseline_and_the_formats(project):
    project.write({"m.py": project.REUSE})
    project.run("check", "--write-baseline", "base.json")
    project.write({"m.py": project.REUSE + PRINTING + "f(1)\n"})
    options = ["--baseline=base.json", "--output-format=junit", "--output-file=out.xml"]
    assert project.run("run", "--fail-on=error", *options, "m.py").status == 0
    ((case,),) = JUnitXml.fromfile("out.xml")
    assert case.name.startswith("JAX101")
    assert "\nconfirmed: " in case.result[0].text
