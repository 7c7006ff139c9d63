"""A real `evenhand serve`, in its own empty folder.

With EVENHAND_TEST_DATABASE_URL it gets a PostgreSQL database of its own, and with
EVENHAND_TEST_BROKER_URL a real `evenhand worker` on Redis, under a key prefix of its own.
"""

import re
import secrets
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.django_setup import BROKER_URL, DATABASE_URL, clean_environment

EVENHAND = [sys.executable, "-m", "evenhand_site"]
needs_broker = pytest.mark.skipif(not BROKER_URL, reason="needs Redis: EVENHAND_TEST_BROKER_URL")


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Installation:
    def __init__(self, folder, environment, cleanup):
        self.folder, self.environment, self._cleanup = folder, environment, cleanup
        self.data_dir = folder / "data"
        self.log = folder / "output.log"
        self.url = self.process = None

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_url(self):
        return wait_for(lambda: re.findall(r"http\S+/setup/\S+", self.output), "the link")[-1]

    def run(self, command, *arguments):
        """Run an `evenhand` command on this installation, to its end."""
        return subprocess.run(
            [*EVENHAND, command, "--data-dir", self.data_dir, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def python(self, code):
        """Run code with this installation's database, and return what it prints."""
        done = self.run("manage", "shell", "--no-imports", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def query(self, statement):
        """Rows from this installation's database; far quicker than `python`."""
        if url := self.environment.get("EVENHAND_DATABASE_URL"):
            import psycopg

            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(self.data_dir / "evenhand.sqlite3", timeout=20)
        with closing(connection):
            return connection.execute(statement).fetchall()

    def spawn(self, command, *arguments):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [*EVENHAND, command, "--data-dir", self.data_dir, *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self._cleanup.callback(_stop, process)
        return process

    def serve(self, command="serve"):
        """`command` may be any that takes the flags of `serve` and prints the address."""
        already = len(self.output) if self.log.exists() else 0
        self.process = self.spawn(command, "--port", "0")

        def address():
            assert self.process.poll() is None, self.output
            return re.search(r"http://127\.0\.0\.1:\d+", self.output[already:])

        self.url = wait_for(address, "the server")[0]
        if "EVENHAND_BROKER_URL" in self.environment:
            self.spawn("worker")
        return self


@contextmanager
def installation(folder, *, services=True, **variables):
    """Nothing runs until `.serve()`. With `services=False`, always the embedded default."""
    name = f"evenhand_test_{secrets.token_hex(4)}"
    with ExitStack() as cleanup:
        environment = clean_environment() | variables
        if services and DATABASE_URL:
            _execute(f"CREATE DATABASE {name}")
            cleanup.callback(_execute, f"DROP DATABASE {name} WITH (FORCE)")
            url = urlsplit(DATABASE_URL)._replace(path=f"/{name}")
            environment["EVENHAND_DATABASE_URL"] = url.geturl()
        if services and BROKER_URL:
            cleanup.callback(_delete_keys, name)
            environment |= {"EVENHAND_BROKER_URL": BROKER_URL, "EVENHAND_BROKER_PREFIX": name}
        yield Installation(folder, environment, cleanup)


@pytest.fixture
def server(tmp_path):
    """An empty installation that is serving; `server.setup_url` leads to its first account."""
    with installation(tmp_path) as empty:
        yield empty.serve()


def _stop(process):
    process.terminate()
    process.wait(30)


def _execute(statement):
    import psycopg

    with psycopg.connect(DATABASE_URL, dbname="postgres", autocommit=True) as connection:
        connection.execute(statement)


def _delete_keys(prefix):
    import redis

    with redis.Redis.from_url(BROKER_URL) as broker:
        for key in broker.scan_iter(f"{prefix}*"):
            broker.delete(key)
