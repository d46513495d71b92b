"""Run one model on several solvers, check that they agree, and tabulate their timings."""

import sys

from queenslab.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["compare", *sys.argv[1:]]))
