"""`python -m playground site/`"""

import argparse
import sys
from pathlib import Path

from .building import build
from .packages import BuildError


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m playground", description="Build the playground, as a static site."
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (BuildError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"wrote {folder}; to try it, run: python -m http.server --directory {folder}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
