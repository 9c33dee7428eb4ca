"""Move findings from the rows of a notebook's program into its cells."""

from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.driver.results import Finding, failure
from jaxlint.syntax.notebooks import Notebook

Located = TypeVar("Located", Diagnostic, Related)


def in_cells(findings: list[Finding], path: Path, notebook: Notebook) -> list[Finding]:
    """The findings by cell and row, and one more for each cell that cannot be parsed."""

    def within(position: Position) -> tuple[int, Position]:
        cell, row = notebook.locate(position.row)
        return cell, Position(row, position.column)

    def moved(item: Located) -> Located:
        if item.filename != path:
            return item
        cell, start = within(item.location)
        return replace(item, cell=cell, location=start, end_location=within(item.end_location)[1])

    def relocated(finding: Finding) -> Finding:
        found = moved(finding.diagnostic)
        cell, origin = within(finding.origin)
        return finding._replace(
            diagnostic=replace(found, related=tuple(map(moved, found.related))),
            origin=origin,
            origin_cell=cell,
            route=tuple(map(moved, finding.route)),
        )

    broken = [
        failure("JAX001", f"cannot read this cell: {error}", path, error.position)
        for error in notebook.errors
    ]
    return [relocated(finding) for finding in (*findings, *broken)]
