"""The rules. Each judges events and phrases a finding; none reads the syntax tree or a file."""
