"""The flake8 plugin."""

import ast
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from jaxlint import catalog
from jaxlint.diagnostic import UsageError
from jaxlint.output.text import place, printable
from jaxlint.settings import Options, SettingsFinder, absolute
from jaxlint.version import __version__


class Plugin:
    name = "flake8-jaxlint"
    version = __version__
    _options: ClassVar[Namespace] = Namespace()

    # flake8 picks a plugin's kind by its parameters: `tree` makes this one run once for each file.
    def __init__(self, tree: ast.AST, lines: list[str], filename: str) -> None:
        self._text = "".join(lines)
        self._path = absolute(filename)

    @classmethod
    def parse_options(cls, options: Namespace) -> None:
        cls._options = options

    def run(self) -> Iterator[tuple[int, int, str, type]]:
        from jaxlint.driver.checker import Checker
        from jaxlint.driver.results import without_echoes

        options = vars(self._options)
        try:
            settings = SettingsFinder(Options()).for_folder(self._path.parent)
        except UsageError as error:  # An exception here would end flake8's whole run.
            yield 1, 0, f"JAX002 {printable(str(error))}", type(self)
            return
        # flake8 was asked for this file, whatever ruff is told to pass by.
        if replace(settings, ruff_exclude=()).excludes(self._path):
            return
        # An opt-in rule runs if flake8 selects it by its whole code.
        named = {*(options.get("select") or ()), *(options.get("extend_select") or ())}
        settings = replace(settings, rules=settings.rules | (named & catalog.RULES.keys()))
        checker = Checker(
            {self._path: self._text}, noqa="off" if options.get("disable_noqa") else "host"
        )
        for found, _, origin, *_ in without_echoes(checker.check(self._path, settings).findings):
            # flake8 cannot point into another file, so the message does.
            elsewhere = "" if found.filename == self._path else f" (at {place(found)})"
            text = f"{found.code} {printable(found.message)}{elsewhere}"
            yield origin.row, origin.column - 1, text, type(self)
