"""Parsing, and questions that the syntax tree alone can answer."""
