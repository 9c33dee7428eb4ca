"""Which functions of a large file are worth entering with unknown arguments.

Arithmetic alone shows no fault until it is traced, and then it is reached from the transform. So a
function is entered only if it has the outline of a fault that eager code can have. A new rule for
eager code needs its cue here.
"""

import ast
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from jaxlint.domain.machine import Run
from jaxlint.domain.objects import Class, Function, Scope, Transformed
from jaxlint.domain.values import Data, External, Foreign, Value
from jaxlint.engine.overwritten import copy_and_original
from jaxlint.engine.traits import (
    ARRAYS,
    FIRST_OPERAND,
    OVERWRITES,
    STORES,
    UPDATES,
    Traits,
    changed_in_place,
    traits_of,
)
from jaxlint.models import backends, demands, snapshots
from jaxlint.models.arrays import ACTIVATIONS, TOUCH_UPS
from jaxlint.patterns import regex
from jaxlint.source import Source
from jaxlint.syntax import scopes, spellings

LIBRARIES = ("jax", "flax", "equinox", "optax", "haiku", "chex", "numpyro", "distrax", "diffrax")
TRANSFORMS = (
    *("jit", "vmap", "pmap", "shard_map", "vectorize", "eval_shape", "make_jaxpr", "checkify"),
    *("grad(", "grad,", "jvp", "vjp", "linearize", "jacfwd", "jacrev", "jacobian(", "hessian("),
    *("scan(", "_loop(", "cond(", "switch(", "lax.map", "remat(", "remat,", "remat\n"),
    *(".checkpoint(", ".checkpoint,", "filter_checkpoint", "pallas_call", ".when("),
    *(
        "odeint",
        "apply_along_axis",
        "optx.",
        "diffeqsolve",
        "hk.transform",
        "MCMC(",
        "SVI(",
        "Predictive(",
    ),
)
IN_TESTS = ("jit", "vmap", "pmap", "grad(", "scan(", "_loop(", "cond(", "shard_map", "remat")
IN_PLACE = (*OVERWRITES, ".itemset(", ".resize(", "np.put", "np.place(", "np.copyto(")
FREEZING = ("freeze(", "FrozenDict(")
PAST_THE_END = ("[len(", ".shape[0]]", ".size]")
LAYOUTS = ("Mesh(", "make_mesh", "NamedSharding(", "with_sharding_constraint", "device_put")
# The last name of a call that does nothing but return a copy, or of a helper that may.
COPYING = regex(
    r"error_if|deserialise|^restore_checkpoint|^from_(bytes|state_dict)"
    r"|replace|tree_at|^index_|apply_(updates|gradients)|^(sort|clip|reshard|device_put)$|constrain|shard"
    r"|^(permutation|fold_in|inference_mode|evolve|pmean|psum|merge|combine)$"
    r"|^_*(set|add|put|write|insert|fill|with|update|step|train)(_|$)|_(step|update)$"
)
SPLIT = regex(r"(^|random\.|jr\.|rnd\.)split$")
KEPT_KEY = regex(rf"self\._?(rng|key){spellings.IS_SET}")
EVERYWHERE = frozenset({"JAX608", "JAX708"})  # Opt-in rules about plain arithmetic.


class Cues(NamedTuple):
    """Words that count in one file."""

    of_jax: tuple[str, ...]  # The function deals with JAX.
    suspicious: tuple[str, ...]  # It may well have a fault.
    suspicious_with_jax: tuple[str, ...] = ()
    has_refs: bool = False
    imports_jax: bool = True  # Or a library that is built on it.
    transformed: tuple[str, ...] = ()  # The file's names for transforms and their results.
    functions: Mapping[str, Function] = {}  # Its functions and methods.


def cues_of(run: Run, module: Scope) -> Cues:
    text, slots = module.source.text, module.slots
    transformed = tuple(_transformed_names(module))
    if run.is_test:  # A test that computes eagerly shows its own faults when it runs.
        return Cues(UPDATES, IN_TESTS, transformed=transformed)
    own = [str(name) for name, value in slots.items() if _is_of_jax(value)]
    computes = spellings.uses("jnp", module.source)
    of_jax = (*UPDATES, *ARRAYS, "jax", "Array", *own, *(("] = ", "] += ", "]=", "]+=") * computes))
    functions = {f.name: f for _, f in _named(module) if type(f) is Function}
    if ".at[" in text or "replace(" in text:
        of_jax += tuple(f"{name}(" for name, f in functions.items() if traits_of(f).makes_an_update)
    shims = backends.WORDS if "JAX708" in run.settings.rules else ()
    if not own and "jax" not in text and "jnp" not in text:
        suspicious = ("jit", "vmap", *shims)
        return Cues(
            of_jax, suspicious, imports_jax=False, transformed=transformed, functions=functions
        )
    words = [*TRANSFORMS, *shims]
    words += (*of_jax, "self.") if run.settings.rules & EVERYWHERE else ()
    words += ("self.", *_donors(functions)) if "donate" in text else ()
    words += ("perf_counter", "time()", "timeit") if "jit" in text or computes else ()
    words += (".update(", "apply_updates", "apply_gradients") if "optax" in text else ()
    is_copied = snapshots.has_the_outline(module.source)
    words += ("nnx.state(", "nnx.split(", "nnx.merge(") if is_copied else ()
    words += ("opt_update(0,",) if "example_libraries" in text or "stax" in text else ()
    words += ("default_device(",) if "default_device(" in text else ()
    words += (".init(",) if "linen" in text else ()
    words += (
        LAYOUTS if "Mesh(" in text or "make_mesh" in text else ('P("', "P('", 'Spec("', "Spec('")
    )
    words += ("for ", "while ") if KEPT_KEY.search(text) else ()
    with_jax = (
        *IN_PLACE,
        *PAST_THE_END,
        ".delete()",
        "jnp.prod(",
        ").set(",
        *_telling_helpers(module),
    )
    suspicious, has_refs = tuple(dict.fromkeys(words)), "pallas" in text
    return Cues(
        of_jax, suspicious, with_jax, has_refs, transformed=transformed, functions=functions
    )


def _donors(functions: Mapping[str, Function]) -> list[str]:
    """The signs of a function that makes a donating callable, or gets one from a factory."""
    found = [f"{name}(" for name, f in functions.items() if traits_of(f).has(("donate",))]
    return ["donate", *found]


def _is_of_jax(value: Value) -> bool:
    if type(value) is External:
        return value.name.startswith(LIBRARIES)
    if type(value) is Class:
        return value.is_frozen or value.family == "nnx"
    return value.kind in ("array", "key") if type(value) is Data else type(value) is Foreign


def _named(module: Scope) -> list[tuple[Hashable, Value]]:
    """Its globals, and the members of its classes."""
    classes = [value for value in module.slots.values() if type(value) is Class]
    return [*module.slots.items(), *(item for cls in classes for item in cls.members.items())]


def _transformed_names(module: Scope) -> list[str]:
    return [
        str(name)
        for name, value in _named(module)
        if (type(value) is Transformed and value.name != "functools.cache")
        or (type(value) is External and f"{value.name.rpartition('.')[2]}(" in TRANSFORMS)
    ]


def _telling_helpers(module: Scope) -> list[str]:
    """The file's own functions and classes that can be misused by a mere call."""
    return [
        f"{name}("
        for name, value in module.slots.items()
        if (type(value) is Function and traits_of(value).changes_an_argument)
        or (type(value) is Class and any(f.is_declared_static for f in value.fields.values()))
    ]


def has_a_cue(run: Run, function: Function, cues: Cues) -> bool:
    traits = traits_of(function)
    if traits.has(cues.suspicious) or (cues.transformed and traits.names(cues.transformed)):
        return True
    may_have_keys = cues.imports_jax or "rng" in traits.code or "random" in run.source.text
    if run.checks_keys and may_have_keys and traits.may_spend_twice:
        return True
    return traits.has(cues.of_jax) and _has_a_suspect_statement(traits, cues)


def _has_a_suspect_statement(traits: Traits, cues: Cues) -> bool:
    if traits.has(cues.suspicious_with_jax) or traits.unread_successors:
        return True
    if traits.code.count("].set(") > traits.code.count(".at["):  # One lacks its `.at`.
        return True
    if traits.has(FREEZING) and traits.has(STORES):
        return True
    if traits.names_an_update and _may_replace_a_copy(traits):
        return True
    operands = {
        operand
        for name, operand in FIRST_OPERAND.findall(traits.code)
        if f"jax.numpy.{name}" in demands.ARRAY_OPERANDS
    }
    has_stores = bool(traits.changed)
    lists = {"["}
    mutable: set[str] = set()
    arrays: set[str] = set()
    for statement in traits.statements:
        if type(statement) is ast.Expr:
            if _may_drop_a_copy(statement.value, cues.functions, traits.source):
                return True
        elif type(statement) is ast.FunctionDef:
            if statement.decorator_list:  # A decorator of the project's own may trace it.
                return True
        elif isinstance(statement, (ast.Assign, ast.AugAssign, ast.Delete)):
            if _may_be_a_bad_store(statement, traits) or _is_a_miscounted_split(statement):
                return True
            # Beside Pallas, a store is into a Ref unless the function has made the array.
            stored = _stored_into(statement) if has_stores else None
            if stored and (stored & arrays if cues.has_refs else stored - (mutable - arrays)):
                return True
        if type(statement) is ast.Assign and (has_stores or operands):
            if _is_a_list(statement.value):
                lists.update(scopes.bound_names(statement))
            if _makes_an_array(statement.value, traits.source):
                arrays.update(scopes.bound_names(statement))
            elif _is_a_list(statement.value) or _is_a_dict_or_numpy(statement.value):
                mutable.update(scopes.bound_names(statement))
    return not operands.isdisjoint(lists)


def _may_replace_a_copy(traits: Traits) -> bool:
    # A loop's statements count twice, as one may replace its own result on the next pass.
    looped = [inner for s in traits.statements if type(s) is ast.For for inner in s.body]
    pairs = [pair for s in (*traits.statements, *looped) if (pair := copy_and_original(s))]
    return len(set(pairs)) < len(pairs)


def _is_a_list(node: ast.expr | None) -> bool:
    if type(node) is ast.Call:
        return scopes.dotted_name(node.func).endswith(("leaves", "list", "sorted"))
    return isinstance(node, (ast.List, ast.ListComp))


def _is_a_dict_or_numpy(node: ast.expr | None) -> bool:
    if type(node) is ast.Call:
        name = scopes.dotted_name(node.func)
        return name.endswith(("dict", "Dict")) or name in ("np.zeros", "np.ones", "np.empty")
    return isinstance(node, (ast.Dict, ast.DictComp))


def _makes_an_array(node: ast.expr | None, source: Source) -> bool:
    return type(node) is ast.Call and spellings.usual_name(node.func, source).startswith("jnp.")


def _may_drop_a_copy(node: ast.expr, own: Mapping[str, Function], source: Source) -> bool:
    if type(node) is not ast.Call:
        return False
    owner = getattr(node.func, "value", None)
    if type(owner) is ast.Subscript and getattr(owner.value, "attr", None) == "at":
        return True
    if spellings.usual_name(node.func, source).rpartition(".")[0] in ("jnp", "lax", "jax.lax"):
        return True
    name = scopes.last_name(node.func)
    if name in TOUCH_UPS or name in ACTIVATIONS:
        return True
    if name == "copy":  # Of a `FrozenDict`, and not of a file.
        return ast.Dict in map(type, scopes.arguments(node))
    if name in own and traits_of(own[name]).makes_an_update:
        return True
    is_of_a_container = owner is not None and name in ("add", "update", "write", "insert", "put")
    return not is_of_a_container and bool(COPYING.search(name))


def _is_a_miscounted_split(statement: ast.stmt) -> bool:
    if type(statement) is not ast.Assign or type(names := statement.targets[0]) is not ast.Tuple:
        return False
    call = statement.value
    if type(call) is not ast.Call or not SPLIT.search(scopes.dotted_name(call.func)):
        return False
    counts = [*call.args[1:], *(k.value for k in call.keywords if k.arg == "num"), ast.Constant(2)]
    return type(counts[0]) is ast.Constant and counts[0].value != len(names.elts)


def _stored_into(statement: ast.stmt) -> set[str]:
    """The names whose items it sets. Anything but a plain name is the empty one."""
    targets = changed_in_place(statement)
    return {getattr(t.value, "id", "") for t in targets if type(t) is ast.Subscript}


def _may_be_a_bad_store(statement: ast.stmt, traits: Traits) -> bool:
    for target in scopes.targets(statement):
        if type(target) is ast.Attribute:  # Of a frozen record, perhaps.
            if getattr(target.value, "id", "") != "self":
                return True
        elif type(target) is ast.Name and _may_be_lost(statement, target.id, traits):
            return True
    return False


def _may_be_lost(statement: ast.stmt, name: str, traits: Traits) -> bool:
    """`x += v` or `x = y.at[i].set(v)`, and nothing below names `x`."""
    if type(statement) is not ast.AugAssign:
        value = getattr(statement, "value", None)
        if type(value) is not ast.Call or not traits.names_an_update:
            return False
        root = scopes.root_name(value.func)
        if not ((root and root.id == name) or copy_and_original(statement)):
            return False
    return not traits.names_below(statement, name)
