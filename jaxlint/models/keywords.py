"""Put the required arguments of a library's function in their places, though given by keyword.

A model then needs to know one spelling. Each row of `keywords.tsv` has the leading parameters, and
the functions of one module that begin with them.
"""

from functools import cache
from itertools import takewhile
from pathlib import Path

from jaxlint.domain.objects import Call

TABLE = Path(__file__).with_name("keywords.tsv")


@cache
def leading_parameters() -> dict[str, list[str]]:
    rows = (row.split("\t") for row in TABLE.read_text(encoding="utf-8").splitlines()[1:])
    return {
        f"{module}.{name}": parameters.split()
        for module, parameters, names in rows
        for name in names.split()
    }


def put_in_place(call: Call) -> None:
    wanted = leading_parameters().get(call.name, ())[len(call.args) :]
    if wanted and wanted[0] in call.kwargs and call.rest is None:
        call.moved = {
            name: call.kwargs[name] for name in takewhile(call.kwargs.__contains__, wanted)
        }
        call.args = [*call.args, *call.moved.values()]
        call.kwargs = {name: value for name, value in call.kwargs.items() if name not in call.moved}
