"""The page that maps JAX's pitfalls to rules, against the installed JAX and the catalogue."""

import re
from pathlib import Path

import jax

from jaxlint import catalog

PAGE = (Path(__file__).parents[1] / "docs" / "sharp-bits.md").read_text(encoding="utf-8")


def test_every_error_class_has_a_row():
    classes = {name for name, value in vars(jax.errors).items() if isinstance(value, type)}
    assert "TracerBoolConversionError" in classes
    assert classes - set(re.findall(r"^\| `(\w+)` \|", PAGE, re.M)) == set()


def test_the_rules_exist_and_the_opt_in_ones_are_marked():
    named = re.findall(r"(JAX\d{3})(\*?)", PAGE)
    assert len(named) > 30
    assert [code for code, star in named if catalog.RULES[code].default == bool(star)] == []
