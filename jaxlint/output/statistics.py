"""How many findings each rule gave."""

import json
from collections import Counter
from collections.abc import Sequence

from jaxlint.diagnostic import Diagnostic
from jaxlint.output.text import summary


def render(diagnostics: Sequence[Diagnostic], *, as_json: bool) -> str:
    counts = Counter((item.code, item.name) for item in diagnostics)
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    if as_json:
        items = [{"code": code, "name": name, "count": count} for (code, name), count in rows]
        return json.dumps(items, indent=2) + "\n"
    width = len(str(max(counts.values(), default=0)))
    lines = [f"{count:>{width}}\t{code}\t{name}" for (code, name), count in rows]
    return "\n".join([*lines, summary(diagnostics), ""])
