"""`python -m marblestick`."""

import sys

from marblestick.cli import main

sys.exit(main())
