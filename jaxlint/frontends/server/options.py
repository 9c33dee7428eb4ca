"""The editor's own settings, which lie over the settings files as command-line options do."""

from typing import Any, NamedTuple

from jaxlint import catalog
from jaxlint.diagnostic import UsageError
from jaxlint.settings import DEFAULT_RULES, Selection

KEYS = ("select", "extendSelect", "ignore", "python")


class EditorOptions(NamedTuple):
    selection: Selection = Selection()
    python: str | None = None  # The interpreter that verifies findings.


def read_options(given: object) -> EditorOptions:
    # Lua cannot tell an empty table from an empty list.
    if not given:
        return EditorOptions()
    if not isinstance(given, dict):
        raise UsageError("they must be a table")
    for key in given:
        if key not in KEYS:
            raise UsageError(f"unknown setting `{key}`{catalog.suggest(key, KEYS)}")
    python = given.get("python")
    if not isinstance(python, str | None):
        raise UsageError("`python` must be a string")
    selection = Selection(
        _rules(given, "select") or None, _rules(given, "extendSelect"), _rules(given, "ignore")
    )
    selection.apply(DEFAULT_RULES)  # Raises for a rule that does not exist.
    return EditorOptions(selection, python or None)


def _rules(given: dict[str, Any], key: str) -> tuple[str, ...]:
    rules = given.get(key) or []
    if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
        raise UsageError(f"`{key}` must be a list of rules")
    return tuple(rules)
