"""`python -m queenslab` is the `queenslab` command."""

import sys

from .cli.main import main

if __name__ == "__main__":
    sys.exit(main())
