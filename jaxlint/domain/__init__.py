"""Abstract values, the state they live in, and the events that the evaluation reports."""
