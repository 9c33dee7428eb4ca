"""Checking one file, many files, and remembering the results."""
