def write_scalar(stream, tag, value):
    print(tag, value, sep="\t", file=stream, flush=True)


def recorded(stream, tag):
    def decorate(step):
        def wrapper(*args):
            state, value = step(*args)
            write_scalar(stream, tag, value)
            return state, value

        return wrapper

    return decorate
