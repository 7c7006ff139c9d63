#!/usr/bin/env python3
"""Set up a private environment in .venv, then run Evenhand or its tests.

python3 scripts/run.py demo     any evenhand command, with its arguments
python3 scripts/run.py test     the tests, with any pytest arguments
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = ("audits", "compliance", "evenhand", "evenhand_site", "reports")


def install(pins: Path) -> None:
    """Does nothing if these pins are already installed."""
    wanted = hashlib.sha256(
        pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    )
    stamp = ENVIRONMENT / f"installed-{wanted.hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-r", str(pins), "-e", str(ROOT)], check=True, stdout=sys.stderr)
    subprocess.run([str(PYTHON), "-m", "compileall", "-q", *PACKAGES], check=True, cwd=ROOT)
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything is installed)
        sys.exit("Evenhand needs Python 3.11 or later.")
    if not arguments:
        sys.exit(__doc__)
    testing = arguments[0] == "test"
    try:
        install(ROOT / ("tests/requirements.txt" if testing else "requirements.txt"))
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; the cause is above. Run the command again to retry.")
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        command = [str(PYTHON.with_stem("evenhand")), *arguments]
    # On Windows, exec returns to the prompt while the program is still running.
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
