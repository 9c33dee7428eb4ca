"""`jaxlint rule`."""

from argparse import Namespace

from jaxlint import catalog
from jaxlint.frontends.terminal import use_colour


def run(arguments: Namespace) -> int:
    rules = [catalog.RULES[code] for code in sorted(catalog.expand(arguments.rule or "ALL"))]
    if len(rules) > 1:
        for rule in rules:
            print(
                f"{rule.code}  {rule.name:<28} {rule.severity}{'' if rule.default else ', opt-in'}"
            )
    elif use_colour():
        from rich.console import Console
        from rich.markdown import Markdown

        Console(force_terminal=True).print(Markdown(catalog.page(rules[0])))
    else:
        print(catalog.page(rules[0]), end="")
    return 0
