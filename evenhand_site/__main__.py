import sys

from evenhand_site.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
