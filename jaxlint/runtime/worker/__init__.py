"""What runs in the same process as user code: the probes and the evidence they gather."""
