"""Limits on the work that one entry point may cause. They count work, never time."""

# Expressions evaluated before calls are no longer followed. A function's size is counted in
# statements, so that a formatter or a docstring changes no finding.
ENTRY_STEPS, ENTRY_STEPS_PER_STATEMENT = 60, 10
# A call is not begun with less than this left for each of its statements.
CALL_STEPS_PER_STATEMENT = 2
# What a function that may spend a key can use beyond the budget. Most key faults span calls.
KEY_STEPS = 600
TRACED_FACTOR = 4  # For an entry point that is transformed.
SCRIPT_STEPS = 10_000
MODULE_STEPS = 1_500  # For the top level of a test, or of a large module that is no program.
# Until a script has used this much, it follows every call.
THOROUGH_STEPS = 3_000
GLOBAL_STEPS = 2_000
# Until a small file has used this much, all its functions are entered and its own calls followed.
SMALL_FILE_LINES, FREE_STEPS = 150, 1_000
# Outside a script, a longer Pallas kernel is left out: it costs much, and its faults fail at once.
KERNEL_STATEMENTS = 25
# What a call written in the entry point itself may still use once its budget is gone.
GRACE_STEPS = 40

ANCESTORS = 32  # Those further up a class's lineage are unknown.
CALL_DEPTH = 600
RECURSION = 2  # Calls of one function that may be on the stack at once.
UNROLLED_ITEMS = 6  # A longer loop, or one nested deeper, runs twice on a typical item.
UNROLLED_DEPTH = 2
SUMMARY_STEPS = 40  # A cheaper call is evaluated again rather than looked up.
# Outside a script, a function is left once like calls have cost this much and shown nothing.
BARREN_CALLS = 1
BARREN_STEPS = 60

# The interpreter recurses as deeply as the program nests, so it runs on a stack of its own.
PYTHON_RECURSION = 50_000
STACK_BYTES = 256 << 20
