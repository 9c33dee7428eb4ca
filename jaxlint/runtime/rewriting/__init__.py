"""Changes to the syntax trees of user code. No file is ever changed."""
