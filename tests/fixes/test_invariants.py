"""A seeded property: fixing is idempotent, and touches nothing but the faulty statements."""

import ast
import re
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyflakes import checker, messages

from jaxlint.driver.fixing import fix_text
from jaxlint.settings import Options, SettingsFinder

PATH = Path("/nowhere/main.py")
SETTINGS = SettingsFinder(Options(isolated=True)).for_folder(PATH.parent)
# Each mentions `hit`, by which its lines are known before and after.
FAULTS = [
    "hit[0] = 1",
    "hit[0, :] += y * 2",
    "hit.at[0].set(y)",
    "y = np.sqrt(hit) + math.exp(hit[0])",
    "y = hit if hit.sum() > 0 else -hit",
    "y = hit.sum() > 0 and not hit.max() > 1",
    "print('é {', hit, f'{hit!r}')",
    "y = jax.random.normal(hit_key) + jax.random.normal(hit_key)",
    "y = jax.tree_map(abs, hit)",
]
BYSTANDERS = [
    "subkey = 'x[0] = 1'",
    "jnp = 3",
    "z  =  ( 1,2 , )",
    "# print(x) \u2028 é",
    "z = '''\n# not a comment\n  '''",
    "z = 1 + \\\n      2",
    "pass;",
    "",
]
BLOCKS = ["", "", "if flag:", "for i in range(2):", "with jax.named_scope('s'):"]
ADDED = re.compile(r"import jax\.numpy as jnp")


@st.composite
def programs(draw):
    step = draw(st.sampled_from(["  ", "    ", "\t"]))
    lines = ["import jax, math", "import numpy as np", "flag = len(__name__) > 3", "@jax.jit"]
    lines += ["def f(x: jax.Array, key):", f"{step}hit, hit_key, y = x * 1, key, 0"]
    before = draw(st.lists(st.sampled_from(BYSTANDERS), max_size=3))
    faults = draw(st.lists(st.sampled_from(FAULTS), min_size=1, max_size=3))
    for n, code in enumerate(draw(st.permutations(before + faults))):
        block = draw(st.sampled_from(BLOCKS)) if code in faults else ""
        comment = draw(st.sampled_from(["", f"  # note {n}"]))
        if block and draw(st.booleans()):
            lines += [f"{step}{block}", f"{step * 2}{code}{comment}"]
        else:
            lines += f"{step}{block}{code}{comment}".split("\n")
    lines.append(f"{step}return hit, y")
    ends = st.sampled_from(draw(st.sampled_from([["\n"], ["\r\n"], ["\n", "\r\n"]])))
    return draw(st.sampled_from(["", "\ufeff"])) + "".join(line + draw(ends) for line in lines)


def untouched(text):
    lines = re.findall(r"[^\n]*\n", text)
    return [
        line
        for line in lines
        if not re.search("hit|subkey.*normal", line) and not ADDED.match(line)
    ]


def undefined(text):
    found = checker.Checker(ast.parse(text.removeprefix("\ufeff"))).messages
    kinds = (messages.UndefinedName, messages.UndefinedLocal)
    return [item.message_args[0] for item in found if isinstance(item, kinds)]


@settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(programs(), st.booleans())
def test_fixing_is_idempotent_and_touches_nothing_else(program, unsafe):
    fixed = fix_text(PATH, program, SETTINGS, unsafe=unsafe)
    assert fixed != program or not unsafe
    assert fix_text(PATH, fixed, SETTINGS, unsafe=unsafe) == fixed
    assert untouched(fixed) == untouched(program)
    assert re.findall(r"# note.*\n", fixed) == re.findall(r"# note.*\n", program)
    assert undefined(fixed) == []
