import sys

from life.cli.main import main

sys.exit(main())
