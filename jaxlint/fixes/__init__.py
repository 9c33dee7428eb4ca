"""Source rewrites. `offers` and the modules that it imports load LibCST; `edits` does not."""
