"""`python -m jaxlint`."""

import sys

from jaxlint.frontends.cli import main

if __name__ == "__main__":
    sys.exit(main())
