"""`jax.random`, and the initializers that draw from a key."""

from jaxlint.domain.keys import Derivation, Seed
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import (
    NO_NOTES,
    Const,
    Data,
    Foreign,
    Identity,
    Notes,
    Value,
    as_int,
    now,
    present,
    term,
)
from jaxlint.models import arrays, effects, flow, seeds, shapes, tables
from jaxlint.models.spending import is_invariant, spend
from jaxlint.models.tracers import concretise, result_tracer


def make_key(m: Machine, call: Call) -> Value:
    seed = present(call.get(0, "seed") or Data())
    effects.freeze_host_input(m, leaves([seed]))
    tracer = result_tracer(m, [seed])
    if type(seed) is not Const and (type(seed) is not Data or seed.live_tracer):
        return Data("key", tracer)
    is_literal = type(seed) is Const and call.written and seeds.is_literal(m, call.node_of(seed))
    record = Seed(m.at(call.node), m.repeats, now(), is_literal)
    # The same seed gives the same key wherever it is made.
    identity = m.run.constants.child(("seed", term(seed)))
    return Data("key", tracer, None, Notes(seed=record), identity)


def split(m: Machine, call: Call) -> Value:
    key, count = call.get(0, "key"), call.get(1, "num") or Const(2)
    concretise(m, count, "shape", "`jax.random.split`", call.node, call.node_of(count))
    tracer = result_tracer(m, leaves(call.values))
    parent = present(key or Data())
    if key is None or type(parent) is not Data:
        return Data("key", tracer)
    reused = spend(m, parent, call.node_of(key), "split")
    derivation = Derivation("split", m.at(call.node), parent.identity)
    notes = Notes(seed=parent.notes.seed, derivation=derivation, varies=parent.notes.varies)
    # One finding is enough: the children of a key that was already reported count as new.
    is_reported = reused or getattr(m.ledger.slots.get(parent.identity), "reported", False)
    identity = Identity() if is_reported else parent.identity.child(("derived", None))
    return Data("key", tracer, None, notes._replace(seed=None) if is_reported else notes, identity)


def fold_in(m: Machine, call: Call) -> Value:
    key, data = present(call.get(0, "key") or Data()), present(call.get(1, "data") or Data())
    effects.freeze_host_input(m, leaves([data]))
    tracer = result_tracer(m, [key, data])
    if type(key) is not Data:
        return Data("key", tracer)
    seed = key.notes.seed
    if seed and seed.is_literal and not (call.written and seeds.is_literal(m, call.node_of(data))):
        seed = Seed(seed.place, seed.repeats, seed.born, is_literal=False)
    varies = key.notes.varies | (data.notes.varies if type(data) is Data else frozenset())
    notes = Notes(
        seed=None if type(data) is Data and data.live_tracer else seed,
        derivation=Derivation("fold", m.at(call.node), key.identity),
        varies=varies,
    )
    # Under the default generator `fold_in(key, i)` equals `split(key, n)[i]`.
    step = term(data) if as_int(data) is not None else ("fold", term(data))
    return Data("key", tracer, None, notes, key.identity.child(("derived", None)).child(step))


def unrelated_key(m: Machine, call: Call) -> Value:
    return Data("key", result_tracer(m, leaves(call.values)))


def draw(m: Machine, call: Call) -> Value:
    sampler = call.name.rpartition(".")[2]
    shape = call.get(tables.SAMPLERS.get(sampler, -1), "shape")
    if shape is not None:
        concretise(m, shape, "shape", f"`{call.name}`", call.node, call.node_of(shape))
    dimensions = shapes.parse(shape) if shape is not None else None
    result = _drawn(m, call, shape, "mask" if sampler == "bernoulli" else "array")
    result.shape = dimensions if sampler in tables.SHAPED_SAMPLERS else None
    return flow.created(m, result, shape, call) if sampler in tables.SHAPED_SAMPLERS else result


def _drawn(m: Machine, call: Call, shape: Value | None, kind: str) -> Data:
    key = call.get(0, "key", "rng")
    others = [value for value in call.values if value is not key and value is not shape]
    result = arrays.computed(m, others, call.node, "mask" if kind == "mask" else "array")
    if key is None:
        return result
    spend(m, key, call.node_of(key), "draw")
    key = present(key)
    result.tracer = result_tracer(m, [result, key])
    if type(key) is Data:
        if key.notes.varies:
            result.notes = result.notes._replace(varies=result.notes.varies | key.notes.varies)
        elif any(r.kind == "shards" and is_invariant(key.identity, r) for r in m.repeats):
            result.notes = result.notes._replace(same_draw=m.at(call.node))
            result.notes = flow.combine(m, [result], call.node, elementwise=True)
    return result


def initializer(m: Machine, call: Call) -> Value:
    """`initializers.normal(0.1)` makes an initializer, and `initializers.zeros` is one."""
    name = call.name.rpartition(".")[2]
    if name in ("zeros", "ones"):
        return call_initializer(m, Foreign("initializer", {"draws": Const(False)}), call)
    return Foreign("initializer", {"draws": Const(name not in tables.CONSTANT_INITIALIZERS)})


def call_initializer(m: Machine, maker: Foreign, call: Call) -> Value:
    shape, draws = call.get(1, "shape"), maker.options.get("draws")
    if type(draws) is Const and draws.value:
        result = _drawn(m, call, shape, "array")
    else:
        result = Data("array", result_tracer(m, ()), None, NO_NOTES)
    result.shape = shapes.parse(shape) if shape is not None else None
    return flow.created(m, result, shape, call)
