"""The command line, the Python API and the flake8 plugin."""
