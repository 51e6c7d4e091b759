"""The `fairboard` command."""

import sys

from fairboard._native import run_command


def main() -> None:
    sys.exit(run_command(["fairboard", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
