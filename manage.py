#!/usr/bin/env python
"""Django's commands from a checkout; the same as `evenhand manage`."""

import sys

from evenhand_site.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["manage", *sys.argv[1:]]))
