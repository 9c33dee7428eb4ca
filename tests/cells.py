"""A notebook that is valid for other tools too."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


def notebook(*sources):
    """A source that starts with `## ` is Markdown."""
    cells = [(new_markdown_cell if s.startswith("## ") else new_code_cell)(s) for s in sources]
    return nbformat.writes(new_notebook(cells=cells))
