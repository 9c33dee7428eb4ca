"""What a layer or an optimizer needs of the call that leads to it."""

from collections.abc import Iterable

from jaxlint.domain.applications import Application, Misfit, Names
from jaxlint.domain.context import Place
from jaxlint.domain.hazards import Lack, MissingArgument
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, DictValue
from jaxlint.domain.trees import constants, exact_items
from jaxlint.domain.values import (
    FALSE,
    LINEN_VARIABLES,
    NONE,
    SEEN_WHOLE,
    Const,
    Data,
    Foreign,
    Value,
    as_text,
    is_const,
    is_given,
    is_none,
    now,
)
from jaxlint.models import collectives, linen_scopes, nnx_state, repetition, sharding, tables
from jaxlint.source import Node

FLAG_OF = {"flax.linen.Dropout": "deterministic", "flax.linen.BatchNorm": "use_running_average"}
ATTENTION = tables.names(
    "MultiHeadAttention MultiHeadDotProductAttention SelfAttention", "flax.linen."
)
NEEDS_OF_OPTIMIZERS = {
    **dict.fromkeys(
        tables.names(
            "adadelta adafactor adamaxw adamw adan add_decayed_weights contrib.muon "
            "contrib.prodigy contrib.schedule_free_adamw fromage lamb lars lbfgs lion nadamw "
            "novograd",
            "optax.",
        ),
        "params",
    ),
    **dict.fromkeys(tables.names("contrib.reduce_on_plateau polyak_sgd", "optax."), "value"),
}


def application(m: Machine, call: Call, *, is_init: bool) -> Application:
    begun = Application(m.at(call.node), now(), is_init)
    if is_init:
        return begun
    variables = call.get(0, "variables")
    begun = begun._replace(collections=_keys(variables), misfit=_misfit(variables))
    if call.more_keywords:
        return begun
    mutable = call.kwargs.get("mutable", FALSE)
    names = () if is_const(mutable, False) else constants(mutable)
    is_listed = names is not None and all(type(name) is str for name in names)
    return begun._replace(
        streams=_keys(call.kwargs.get("rngs", NONE)),
        mutable=frozenset(map(str, names or ())) if is_listed and is_given(mutable) else None,
    )


def _keys(table: Value | None) -> Names:
    if type(table) is DictValue and table.content.rest is None and table.born:
        return frozenset(map(str, table.content.known))
    return frozenset() if is_none(table) else None


def _misfit(variables: Value | None) -> Misfit | None:
    if type(variables) is Data and (whole := variables.identity.parent):
        is_inner = variables.identity.step == "params" and whole.step == LINEN_VARIABLES
        return "unwrapped" if is_inner else None
    inner = variables.content.known.get("params") if type(variables) is DictValue else None
    return "wrapped" if type(inner) is Data and inner.identity.step == LINEN_VARIABLES else None


def _is_chosen(m: Machine, call: Place) -> bool:
    """Whether a test in the calling function may have picked the form of call that suits."""
    tests = (guard for guard in m.guards if guard.place.frame is call.frame)
    return not all(
        repetition.is_periodic(test) or repetition.is_routine(test.place, call.node)
        for test in tests
    )


def _lacks(m: Machine, lack: Lack, name: str, user: str, node: Node) -> None:
    """The running `apply` does. Linen raises at the first such thing."""
    running = linen_scopes.running(m)
    if running is None or linen_scopes.WAS_BOUND in m.ledger.slots or _is_chosen(m, running.place):
        return
    if linen_scopes.is_certain(m, node, running.born):
        m.emit(MissingArgument(running.place, lack, name, user, m.at(node)))
        m.note(linen_scopes.RUNNING, (Application(running.place, running.born, False),))


def needs_stream(m: Machine, name: str | None, user: str, node: Node) -> None:
    """A stream that is missing falls back on the one for parameters."""
    running = linen_scopes.running(m)
    if name and running and running.streams is not None and not running.streams & {name, "params"}:
        _lacks(m, "stream", name, user, node)


def needs_collection(m: Machine, name: str, user: str, node: Node, *, writes: bool = False) -> None:
    running = linen_scopes.running(m)
    if running is None or running.mutable is None or name in running.mutable:
        return
    if running.misfit:
        _lacks(m, running.misfit, name, user, node)
    elif running.collections is not None and name not in running.collections:
        _lacks(m, "collection", name, user, node)
    elif writes:
        _lacks(m, "mutable", name, user, node)


def check_layer(m: Machine, layer: Foreign, call: Call) -> None:
    short = layer.maker.rpartition(".")[2]
    may_be_bare = "use_scale" in layer.options and short != "BatchNorm"
    if linen_scopes.WITH_PARAMETERS.match(layer.maker) and not may_be_bare:
        linen_scopes.check_use(m, layer, short, call.node)
    if layer.maker.startswith(("flax.linen.Dense", "flax.linen.Conv", "flax.linen.Embed")):
        needs_collection(m, "params", short, call.node)
    if SEEN_WHOLE not in layer.options or call.is_open:
        return
    if layer.maker in FLAG_OF:
        _check_mode(m, layer, call)
    elif layer.maker in ATTENTION:
        _check_attention(m, layer, call)
    elif layer.maker == "equinox.nn.BatchNorm":
        inference = (layer.options | call.kwargs).get("inference", FALSE)
        if is_const(inference, False) and _is_in_training(m, layer):
            _check_axis(m, layer, call)
    elif _lacks_a_key(layer, call) and _is_in_training(m, layer):
        name, place = "rngs" if layer.maker.startswith("flax.") else "key", m.at(call.node)
        if linen_scopes.is_certain(m, call.node):
            m.emit(MissingArgument(place, "key", name, "Dropout", place))


def _check_mode(m: Machine, layer: Foreign, call: Call) -> None:
    short, name = layer.maker.rpartition(".")[2], FLAG_OF[layer.maker]
    flags = [flag for flag in (layer.options.get(name), call.get(1, name)) if is_given(flag)]
    if not flags and linen_scopes.is_certain(m, call.node) and not _is_chosen(m, m.at(call.node)):
        m.emit(MissingArgument(m.at(call.node), "flag", name, short, m.at(call.node)))
    is_training = len(flags) == 1 and is_const(flags[0], False)
    if short == "BatchNorm":
        needs_collection(m, "batch_stats", short, call.node, writes=is_training)
        if is_training and (running := linen_scopes.running(m)) and not running.is_init:
            _check_axis(m, layer, call)
    elif is_training and _has_a_rate(layer) and not is_given(call.get(2, "rng")):
        stream = as_text(layer.options.get("rng_collection", Const("dropout")))
        needs_stream(m, stream, short, call.node)


def _check_attention(m: Machine, layer: Foreign, call: Call) -> None:
    """With a dropout rate, it needs what `Dropout` does."""
    short, given = layer.maker.rpartition(".")[2], layer.options | call.kwargs
    if not _is_a_rate(given.get("dropout_rate")) or is_given(given.get("dropout_rng")):
        return
    flag, place = given.get("deterministic"), m.at(call.node)
    if is_const(flag, False):
        needs_stream(m, "dropout", short, call.node)
    is_unsaid = flag is None and len(call.args) < 3 and not _is_chosen(m, place)
    if is_unsaid and linen_scopes.is_certain(m, call.node):
        m.emit(MissingArgument(place, "flag", "deterministic", short, place))


def _check_axis(m: Machine, norm: Foreign, call: Call) -> None:
    """In training, it averages its statistics over this axis."""
    collectives.check_bound(m, sharding.axis_names(norm.options.get("axis_name")) or (), call.node)


def _has_a_rate(dropout: Foreign) -> bool:
    return _is_a_rate(dropout.options.get("rate") or dropout.options.get("p"))


def _is_a_rate(rate: Value | None) -> bool:
    return type(rate) is Const and type(rate.value) is float and 0 < rate.value < 1


def _lacks_a_key(layer: Foreign, call: Call) -> bool:
    given = layer.options | call.kwargs
    if any(is_given(given.get(name)) for name in ("key", "rngs")):
        return False
    if layer.maker == "equinox.nn.Sequential":
        members = exact_items(layer.options.get("layers")) or ()
        known = (part for part in members if type(part) is Foreign and SEEN_WHOLE in part.options)
        return any(_lacks_a_key(part, call) for part in known)
    flags = (given.get(name, NONE) for name in ("inference", "deterministic"))
    is_on = all(is_none(flag) or is_const(flag, False) for flag in flags)
    return (
        layer.maker in ("equinox.nn.Dropout", "flax.nnx.Dropout") and is_on and _has_a_rate(layer)
    )


def _is_in_training(m: Machine, layer: Foreign) -> bool:
    """A model's whole life must be in sight, since anyone who holds it can switch its mode."""
    if not m.closed or not layer.born or m.truncated or nnx_state.EVALUATING in m.ledger.slots:
        return False
    text = m.run.source.text
    return "tree_at" not in text and not nnx_state.WALKS_MODULES.search(text)


def of_optimizer(maker: str, parts: Iterable[Foreign]) -> dict[str, Value]:
    """As options of a transformation: what its `update` needs, and for whose sake."""
    needs = {k: v for part in parts for k, v in part.options.items() if k.startswith("needs ")}
    if maker in NEEDS_OF_OPTIMIZERS:
        needs[f"needs {NEEDS_OF_OPTIMIZERS[maker]}"] = Const(maker)
    return needs


def check_update(m: Machine, optimizer: Foreign, call: Call) -> None:
    place = m.at(call.node)
    for position, name in () if call.is_open else ((2, "params"), (-1, "value")):
        user = as_text(optimizer.options.get(f"needs {name}"))
        if user and not is_given(call.get(position, name)):
            if not linen_scopes.is_tried(m) and not _is_chosen(m, place):
                m.emit(MissingArgument(place, "update", name, user, place))
            return
