"""Commands in a process of their own, away from the event loop of a browser test."""

import subprocess

from tests.support.server import EVENHAND


def evenhand(*arguments):
    done = subprocess.run([*EVENHAND, *arguments], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
