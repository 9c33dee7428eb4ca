"""Limits on the work that one entry point may cause. They count work, never time."""

# Expressions and statements evaluated before calls are no longer followed.
FUNCTION_STEPS = 6_000
SCRIPT_STEPS = 100_000
GLOBAL_STEPS = 2_000
# Once a file has used this much, each of its remaining entry points gets the smaller budget.
FILE_STEPS, FILE_STEPS_PER_LINE = 30_000, 10
LATE_FUNCTION_STEPS = 600
# What a call written in the entry point itself may still use once its budget is gone.
GRACE_STEPS = 300

CALL_DEPTH = 600
RECURSION = 2  # Calls of one function that may be on the stack at once.
UNROLLED_ITEMS = 6  # A longer loop, or one nested deeper, runs twice on a typical item.
UNROLLED_DEPTH = 2
SUMMARY_STEPS = 40  # A cheaper call is evaluated again rather than looked up.
# Outside a script, a function is left once like calls have cost this much and shown nothing.
BARREN_CALLS = 2
BARREN_STEPS = 400

# The interpreter recurses as deeply as the program nests, so it runs on a stack of its own.
PYTHON_RECURSION = 50_000
STACK_BYTES = 256 << 20
