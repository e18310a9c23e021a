"""The frozen program's first script."""

import sys

from weighup.__main__ import main

sys.exit(main())
