"""Arguments that several commands share."""

import argparse


def add_force(parser: argparse.ArgumentParser) -> None:
    """Add `--force`, which has one meaning in every command."""
    parser.add_argument(
        "--force", action="store_true", help="replace a source, or a file that this did not make"
    )
