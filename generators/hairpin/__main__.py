"""`python -m hairpin`, for when the `hairpin` script is not on the PATH."""

import sys

from hairpin.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
