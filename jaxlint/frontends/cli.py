"""The `jaxlint` command: its arguments and its exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from jaxlint.diagnostic import UsageError
from jaxlint.output.text import printable
from jaxlint.version import __version__

USAGE_ERROR, INTERRUPTED = 2, 130
FORMATS = ("full", "concise", "json", "sarif", "github", "gitlab", "junit")
GATES = ("any", "warning", "error", "never")


def _rules(text: str) -> list[str]:
    # An unset shell variable must not turn every rule off.
    if not (rules := text.replace(",", " ").split()):
        raise argparse.ArgumentTypeError("no rule is named")
    return rules


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"`{text}` is not a whole number above 0")
    return int(text)


def _add_reporting(command: argparse.ArgumentParser, gates: Sequence[str]) -> None:
    add = command.add_argument
    for flag, text in (
        ("--select", "run these rules alone: codes, prefixes, names or ALL, with commas"),
        ("--extend-select", "run these rules too"),
        ("--ignore", "do not run these rules"),
    ):
        add(flag, type=_rules, action="extend", metavar="RULES", help=text)
    add("--output-format", choices=FORMATS, default="full", help="default: full")
    add("--output-file", type=Path, metavar="FILE", help="write the report to this file")
    add("--statistics", action="store_true", help="count the findings of each rule")
    text = "the findings that give exit code 1 (default: any); unread code always does"
    add("--fail-on", choices=gates, default="any", help=text)
    add("--baseline", type=Path, metavar="FILE", help="hide the findings that this file knows")


def _add_settings(command: argparse.ArgumentParser) -> None:
    source = command.add_mutually_exclusive_group()
    source.add_argument("--config", type=Path, metavar="FILE", help="use this settings file")
    source.add_argument("--isolated", action="store_true", help="use no settings file")


def _add_runtime(command: argparse.ArgumentParser) -> None:
    _add_reporting(command, (*GATES, "confirmed"))
    _add_settings(command)
    command.set_defaults(write_baseline=None)
    add = command.add_argument
    add("--python", metavar="PATH", help="the interpreter for your code (default: this one)")
    add("--platform", choices=("cpu", "gpu", "tpu"), help="default: JAX's own choice")
    add("--devices", type=_count, metavar="N", help="run on this many simulated CPU devices")


def _parser() -> argparse.ArgumentParser:
    from jaxlint.frontends import fix  # Loaded here, an interrupt meanwhile is caught.

    # No abbreviations: a later option would make one ambiguous and break its users.
    parser = argparse.ArgumentParser("jaxlint", description="A linter for JAX.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"jaxlint {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    check = commands.add_parser("check", help="lint files and folders", allow_abbrev=False)
    add = check.add_argument
    add("paths", nargs="*", metavar="PATH", help="files, folders or `-` (default: `.`)")
    _add_reporting(check, GATES)
    add("--write-baseline", type=Path, metavar="FILE", help="record the findings as known")
    add("--ruff", action="store_true", help="run ruff too, and give one report for both")
    add(
        "--stdin-filename",
        type=Path,
        metavar="PATH",
        help="the file that standard input stands for",
    )
    add("--force-exclude", action="store_true", help="apply `exclude` to named files too")
    add("--jobs", type=_count, metavar="N", help="worker processes (default: one for each core)")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    _add_settings(check)
    fix.add_options(check)

    text = "lint, then try each finding under JAX; runs parts of your code"
    verify = commands.add_parser("verify", help=text, allow_abbrev=False)
    add = verify.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders (default: `.`)")
    _add_runtime(verify)
    add("--call", action="append", metavar="EXPR", help="reach findings through this call")
    text = "time for each attempt at a finding (default: 60)"
    add("--timeout", type=_count, default=60, metavar="SECONDS", help=text)
    add("--force-exclude", action="store_true", help="apply `exclude` to named files too")
    add("--jobs", type=_count, metavar="N", help="worker processes (default: up to 4)")

    text = "run a program, and confirm findings with its real arguments"
    usage = "jaxlint run [OPTION ...] (SCRIPT | -m MODULE) [ARG ...]"
    run = commands.add_parser("run", help=text, usage=usage, allow_abbrev=False)
    add = run.add_argument
    _add_runtime(run)
    add("-m", dest="module", nargs=argparse.REMAINDER, help="a module and its arguments")
    add("program", nargs=argparse.REMAINDER, metavar="SCRIPT", help="a script and its arguments")

    rule = commands.add_parser("rule", help="list the rules, or explain one", allow_abbrev=False)
    rule.add_argument("rule", nargs="?", metavar="RULE", help="a code or a name")

    text = "serve an editor, over standard input and output"
    server = commands.add_parser("server", help=text, allow_abbrev=False)
    server.add_argument("--stdio", action="store_true", help="the default; some clients pass it")
    return parser


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    # argparse takes one run of paths and leaves those that follow a later option.
    if arguments.command in ("check", "verify") and not any(
        word.startswith("-") and word != "-" for word in rest
    ):
        arguments.paths += rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return arguments


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # Closed by the caller, as with `>&-`.
            setattr(sys, name, stream := open(os.devnull, "w"))  # noqa: SIM115
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _finish_streams() -> None:
    """If a reader has left, as `head` does, keep Python's flush at exit from complaining."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        except ValueError:
            pass  # The server closes its output.


def _complain(message: str) -> int:
    with suppress(OSError):
        print(f"jaxlint: error: {printable(message)}", file=sys.stderr)
    return USAGE_ERROR


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        arguments = _arguments(argv)
        if arguments.command == "rule":
            from jaxlint.frontends.rule import run
        elif arguments.command == "verify":
            from jaxlint.frontends.verify import run
        elif arguments.command == "run":
            from jaxlint.frontends.run import run
        elif arguments.command == "server":
            from jaxlint.frontends.server import run
        else:
            from jaxlint.frontends.check import run
        status = run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 1
    except (UsageError, OSError) as error:
        return _complain(str(error))
    except Exception as error:  # Python would exit with 1, which means findings.
        sys.excepthook(type(error), error, error.__traceback__)
        return _complain("this is a bug in jaxlint; please report it")
    finally:
        _finish_streams()
    return status
