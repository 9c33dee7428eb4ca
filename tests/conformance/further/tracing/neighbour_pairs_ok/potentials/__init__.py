from .pairs import Soft

FIELDS = {"soft": Soft}


def build(name, **options):
    return FIELDS[name](**options)
