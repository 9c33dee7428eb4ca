import types

knobs = types.SimpleNamespace(temperature=1.0, floor=0.0)
