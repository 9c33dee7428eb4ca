"""`jax.random`, and the initializers that draw from a key."""

from jaxlint.domain.join import widen
from jaxlint.domain.key_arrays import MAX_NAMED, copies, view
from jaxlint.domain.keys import Derivation, Seed, seed_behind
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import exact_items, leaves, map_leaves, renewed
from jaxlint.domain.values import (
    Const,
    Data,
    External,
    Foreign,
    Notes,
    SameDraw,
    Value,
    as_int,
    bare,
    is_const,
    is_none,
    kind_of,
    now,
    present,
    term,
)
from jaxlint.models import (
    arrays,
    dependence,
    effects,
    flow,
    indexing,
    key_validity,
    precision,
    resizing,
    seeds,
    shapes,
    sharding,
    tables,
)
from jaxlint.models.arrays import is_left_behind
from jaxlint.models.key_sweeps import given_number
from jaxlint.models.key_validity import DERIVED
from jaxlint.models.reuse import is_invariant
from jaxlint.models.spending import spend
from jaxlint.models.tracers import needs_concrete, result_tracer, without_slope


def make_key(m: Machine, call: Call) -> Value:
    seed = call.get(0, "seed") or Data()
    key_validity.check_seed(m, call, seed)
    return seeded(m, call, present(seed))


def seeded(m: Machine, call: Call, seed: Value) -> Data:
    effects.freeze_host_input(m, leaves([seed]))
    tracer = result_tracer(m, [seed])
    if type(seed) is not Const and (type(seed) is not Data or seed.live_tracer):
        return Data("key", tracer)
    # With no script, whatever a caller can choose is unknown, and so is no constant.
    is_literal = (
        type(seed) is Const
        and call.written
        and (not m.closed or seeds.is_literal(m, call.node_of(seed)))
    )
    record = Seed(m.at(call.node), m.repeats, now(), is_literal)
    # The same seed gives the same key wherever it is made.
    identity = m.run.constants.child(("seed", term(seed)))
    return Data("key", tracer, None, Notes(seed=record), identity)


def split(m: Machine, call: Call) -> Value:
    needs_concrete(m, call, call.get(1, "num"), "shape", "`jax.random.split`")
    key_validity.check_argument(m, call)
    tracer, key = result_tracer(m, leaves(call.values)), call.get(0, "key")
    parent = key and present(key)
    if is_none(key):
        return Data()  # A default that callers replace, or an error: neither gives keys.
    if type(parent) is not Data:
        return Data("key", tracer)
    number = call.get(1, "num") or Const(2)
    unknown = number.identity if type(number) is Data else None
    derivation = Derivation("split", m.at(call.node), parent.identity, unknown)
    notes = Notes(derivation=derivation, varies=parent.notes.varies)
    if spend(m, call, key, "split"):
        return Data("key", tracer, None, notes)  # One finding is enough.
    identity, count = parent.identity.child(DERIVED), as_int(number)
    if count is not None and 0 < count <= MAX_NAMED and not call.is_open:
        identity = view(identity, range(count))
    elif exact_items(number) == ():
        identity = identity.child(0)
    return Data("key", tracer, None, notes._replace(seed=parent.notes.seed), identity)


def split_for_devices(m: Machine, call: Call) -> Value:
    inner = call.with_args([call.get(0, "prng_key") or Data(), Data("scalar")], {})
    inner.written = call.written  # So that the key keeps its name.
    return split(m, inner)


def fold_in(m: Machine, call: Call) -> Value:
    key_validity.check_argument(m, call)
    key, data = present(call.get(0, "key") or Data()), present(call.get(1, "data") or Data())
    effects.freeze_host_input(m, leaves([data]))
    tracer = result_tracer(m, [key, data])
    if type(key) is not Data:
        return Data("key", tracer)
    seed = key.notes.seed
    if seed and seed.is_literal and not (call.written and seeds.is_literal(m, call.node_of(data))):
        seed = Seed(seed.place, seed.repeats, seed.born, is_literal=False)
    varies = key.notes.varies | (data.notes.varies if type(data) is Data else frozenset())
    # A shard's index is the same in every run, so two runs are still told apart by their seeds.
    is_of_this_run = type(data) is Data and data.live_tracer and data.identity.born
    notes = Notes(
        seed=None if is_of_this_run else seed,
        derivation=Derivation("fold", m.at(call.node), key.identity, seed=seed_behind(key)),
        varies=varies,
    )
    # Under the default generator `fold_in(key, i)` equals `split(key, n)[i]`.
    number = given_number(m, data)
    step = number if type(number) is int else ("fold", number)
    folded = Data("key", tracer, None, notes, key.identity.child(DERIVED).child(step))
    return m.updated(folded, call.name, call.node) if is_left_behind(m, call) else folded


def unrelated_key(m: Machine, call: Call) -> Value:
    return Data("key", result_tracer(m, leaves(call.values)))


def draw(m: Machine, call: Call) -> Value:
    sampler = call.name.rpartition(".")[2]
    shape = call.get(tables.SAMPLERS.get(sampler, -1), "shape")
    needs_concrete(m, call, shape, "shape", f"`{call.name}`")
    population = call.get(1, "x", "a") if sampler in ("permutation", "choice") else None
    if population and shapes.of(population) == ():  # A number stands for `arange` of it.
        needs_concrete(m, call, population, "shape", f"`{call.name}`")
    if sampler in tables.SAMPLERS:
        key_validity.check_argument(m, call)
        arrays.needs_static_parameters(m, call)
        indexing.check_arguments(m, call, call.name)
    result = _drawn(m, call, shape)
    result.kind = "mask" if sampler == "bernoulli" else "array"
    precision.request(m, call)
    if sampler == "randint":
        precision.mark(result, call, sampler)
    if sampler in ("bernoulli", "categorical"):
        dependence.link(m, result, call.values[1:], call.node)
        result.tracer = without_slope(result.tracer)
    resizing.made(m, result, call)
    if sampler in ("permutation", "shuffle") and is_left_behind(m, call):
        m.updated(result, call.name, call.node)
    if shape is None or sampler not in tables.SHAPED_SAMPLERS:
        return result
    result.shape = shapes.parse(shape)
    return sharding.with_requested_layout(m, flow.created(m, result, shape, call), call)


def _is_on_every_shard(m: Machine, key: Data) -> bool:
    """Replicas of a model are meant to start from the same weights."""
    for repeat in m.repeats:
        if repeat.kind == "shards" and is_invariant(key.identity, repeat):
            frames = (place.frame for place in m.at(repeat.place.node).outwards())
            return not any("init" in frame.name for frame in frames if frame.born > repeat.born)
    return False


def drop_out(m: Machine, key: Value | None, call: Call) -> None:
    """A layer draws a mask from this key for the call's arrays."""
    if type(key) is not Data or not _is_on_every_shard(m, key):
        return
    if any(array.notes.varies - key.notes.varies for array in leaves(call.args)):
        flow.report_same_draw(m, m.at(call.node))


def _drawn(m: Machine, call: Call, shape: Value | None) -> Data:
    given = call.get(0, "key", "rng", "rng_key")
    others = [value for value in call.values if value is not given and value is not shape]
    result, key = arrays.computed(m, others, call.node), given and present(given)
    if type(key) is not Data:
        return result
    spend(m, call, given, "draw")
    result.tracer = result_tracer(m, [result, key])
    if key.notes.varies:
        result.notes = result.notes._replace(varies=result.notes.varies | key.notes.varies)
    if _is_on_every_shard(m, key):
        result.notes = result.notes._replace(same_draw=SameDraw(m.at(call.node), key.notes.varies))
        result.notes = flow.combine(m, [result], elementwise=True)
    return result


def draw_like(m: Machine, call: Call) -> Value:
    """Optax's draw of a whole pytree from one key."""
    return _drawn(m, call, None).as_kind("unknown")


def replicate(m: Machine, call: Call) -> Value:
    """A copy of each leaf for each device."""

    def leaf(value: Value) -> Value:
        return copies(value) if type(value) is Data and value.kind == "key" else bare(widen(value))

    return map_leaves(renewed(call.first) if kind_of(call.first) != "key" else call.first, leaf)


def initializer(m: Machine, call: Call) -> Value:
    """`initializers.normal(0.1)` makes an initializer, and `initializers.zeros` is one."""
    name = call.name.rpartition(".")[2]
    if name in ("zeros", "ones"):
        return call_initializer(m, Foreign("initializer", {"draws": Const(False)}), call)
    return Foreign("initializer", {"draws": Const(name not in tables.CONSTANT_INITIALIZERS)})


def is_constant_initializer(value: Value) -> bool:
    if type(value) is External:
        return value.name in ("jax.nn.initializers.zeros", "jax.nn.initializers.ones")
    return type(value) is Foreign and is_const(value.options.get("draws"), False)


def call_initializer(m: Machine, maker: Foreign, call: Call) -> Value:
    shape, draws = call.get(1, "shape"), is_const(maker.options.get("draws"), True)
    result = _drawn(m, call, shape) if draws else Data("array", result_tracer(m, ()))
    result.shape = shapes.parse(shape) if shape is not None else None
    return flow.created(m, result, shape, call)
