"""Every check, with the type of event that it judges."""

from collections.abc import Callable, Iterator
from typing import Any

from jaxlint.checks.api import deprecated_api, removed_api
from jaxlint.checks.compilation import (
    host_sync_in_loop,
    jit_of_fresh_function,
    unblocked_timing,
    unhashable_static,
    unknown_static_argument,
    unrolled_loop,
    untraceable_argument,
    varying_static,
)
from jaxlint.checks.frameworks import (
    array_in_static_field,
    frozen_field_assignment,
    lost_module_update,
    non_array_leaves,
    stale_optimizer_state,
)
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
from jaxlint.checks.numerics import (
    float64_without_x64,
    grad_through_while,
    gradient_cut,
    index_out_of_bounds,
    invalid_grad_target,
    list_as_array,
    nan_gradient,
    unguarded_where,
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
from jaxlint.domain import api_events, events, hazards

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
    ("JAX601", hazards.Recompiled, jit_of_fresh_function.check),
    ("JAX602", hazards.UnknownParameter, unknown_static_argument.check),
    ("JAX603", hazards.UnhashableStatic, unhashable_static.check),
    ("JAX604", hazards.VaryingStatic, varying_static.check),
    ("JAX605", hazards.Untraceable, untraceable_argument.check),
    ("JAX606", hazards.UnblockedTiming, unblocked_timing.check),
    ("JAX607", hazards.UnrolledLoop, unrolled_loop.check),
    ("JAX608", hazards.HostSync, host_sync_in_loop.check),
    ("JAX701", hazards.WideType, float64_without_x64.check),
    ("JAX702", hazards.OutOfBounds, index_out_of_bounds.check),
    ("JAX703", hazards.MaskedSingularity, nan_gradient.check),
    ("JAX704", hazards.InvalidGradient, invalid_grad_target.check),
    ("JAX705", hazards.ReverseThroughLoop, grad_through_while.check),
    ("JAX706", hazards.ListAsArray, list_as_array.check),
    ("JAX707", hazards.GradientCut, gradient_cut.check),
    ("JAX708", hazards.MaskedSingularity, unguarded_where.check),
    ("JAX801", hazards.Untraceable, non_array_leaves.check),
    ("JAX802", hazards.FrozenAssignment, frozen_field_assignment.check),
    ("JAX803", hazards.StaticArray, array_in_static_field.check),
    ("JAX804", hazards.StaleOptimizer, stale_optimizer_state.check),
    ("JAX805", hazards.LostModuleUpdate, lost_module_update.check),
    ("JAX901", api_events.RetiredUse, removed_api.check),
    ("JAX902", api_events.RetiredUse, deprecated_api.check),
)


def judge(event: events.Event) -> Iterator[tuple[str, Report]]:
    for code, kind, check in CHECKS:
        if type(event) is kind and (report := check(event)):
            yield code, report
