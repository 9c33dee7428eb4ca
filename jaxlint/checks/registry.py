"""Every check, with the type of event that it judges."""

from collections.abc import Callable, Iterator
from typing import Any

from jaxlint.checks.api import deprecated_api, removed_api
from jaxlint.checks.keys import (
    colliding_keys,
    constant_seed,
    key_never_advanced,
    key_reuse,
    key_shared_by_body,
    loop_invariant_key,
    spent_key_kept,
    unused_subkey,
)
from jaxlint.checks.mutation import (
    array_item_assignment,
    discarded_update,
    in_place_api,
    lost_update,
    use_after_donation,
)
from jaxlint.checks.purity import (
    escaping_mutation,
    host_input,
    host_randomness,
    iterator_in_loop_body,
    outer_variable_write,
    output_under_trace,
    stale_capture,
    trace_time_message,
)
from jaxlint.checks.report import Report
from jaxlint.checks.sharding import (
    axis_type_mismatch,
    discarded_constraint,
    invalid_axis,
    missing_sharding_constraint,
    no_mesh_in_context,
    placement_ignored,
    same_key_on_each_shard,
    sharding_lost,
    spec_mismatch,
    unbound_axis,
    unreduced_output,
    unused_mesh,
)
from jaxlint.checks.tracing import (
    data_dependent_shape,
    not_jit_safe,
    structure_mismatch,
    traced_boolean,
    traced_branch,
    traced_index,
    traced_shape,
    traced_slice,
    traced_to_numpy,
    traced_to_python,
)
from jaxlint.domain import api_events, events

CHECKS: tuple[tuple[str, type[events.Event], Callable[[Any], Report | None]], ...] = (
    ("JAX101", events.Output, output_under_trace.check),
    ("JAX102", events.OuterWrite, outer_variable_write.check),
    ("JAX103", events.OuterWrite, escaping_mutation.check),
    ("JAX104", events.HostRandomness, host_randomness.check),
    ("JAX105", events.HostInput, host_input.check),
    ("JAX106", events.StaleCapture, stale_capture.check),
    ("JAX107", events.OuterIterator, iterator_in_loop_body.check),
    ("JAX108", events.Output, trace_time_message.check),
    ("JAX201", events.KeyReused, key_reuse.check),
    ("JAX202", events.KeyReused, loop_invariant_key.check),
    ("JAX203", events.KeyShared, key_shared_by_body.check),
    ("JAX204", events.KeyKept, spent_key_kept.check),
    ("JAX205", events.KeyReused, key_never_advanced.check),
    ("JAX206", events.ConstantSeed, constant_seed.check),
    ("JAX207", events.KeyReused, unused_subkey.check),
    ("JAX208", events.KeyReused, colliding_keys.check),
    ("JAX301", events.Concretised, traced_branch.check),
    ("JAX302", events.Concretised, traced_boolean.check),
    ("JAX303", events.Concretised, traced_to_python.check),
    ("JAX304", events.Concretised, traced_to_numpy.check),
    ("JAX305", events.Concretised, traced_index.check),
    ("JAX306", events.Concretised, traced_shape.check),
    ("JAX307", events.Concretised, traced_slice.check),
    ("JAX308", events.Concretised, data_dependent_shape.check),
    ("JAX309", events.StructureMismatch, structure_mismatch.check),
    ("JAX310", events.Concretised, not_jit_safe.check),
    ("JAX401", events.ItemAssignment, array_item_assignment.check),
    ("JAX402", events.Discarded, discarded_update.check),
    ("JAX403", events.InPlaceCall, in_place_api.check),
    ("JAX404", events.LostUpdate, lost_update.check),
    ("JAX405", events.DonatedUse, use_after_donation.check),
    ("JAX501", events.Replicated, missing_sharding_constraint.check),
    ("JAX502", events.PlacementIgnored, placement_ignored.check),
    ("JAX503", events.Gathered, sharding_lost.check),
    ("JAX504", events.UnusedMesh, unused_mesh.check),
    ("JAX505", events.Discarded, discarded_constraint.check),
    ("JAX506", events.InvalidAxis, invalid_axis.check),
    ("JAX507", events.SpecMismatch, spec_mismatch.check),
    ("JAX508", events.UnboundAxis, unbound_axis.check),
    ("JAX509", events.NoMesh, no_mesh_in_context.check),
    ("JAX510", events.AxisTypeMismatch, axis_type_mismatch.check),
    ("JAX511", events.UnreducedOutput, unreduced_output.check),
    ("JAX512", events.SameDrawOnShards, same_key_on_each_shard.check),
    ("JAX901", api_events.RetiredUse, removed_api.check),
    ("JAX902", api_events.RetiredUse, deprecated_api.check),
)


def judge(event: events.Event) -> Iterator[tuple[str, Report]]:
    for code, kind, check in CHECKS:
        if type(event) is kind and (report := check(event)):
            yield code, report
