def write_scalar(stream, tag, value):
    print(tag, value, sep="\t", file=stream, flush=True)  # expect: JAX1
