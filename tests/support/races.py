"""Calls that start together, each on a database connection of its own.

The test needs `@pytest.mark.django_db(transaction=True)`.
"""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from evenhand.errors import InputError


def race(call, arguments):
    """What `call` returned for each argument, or the InputError that it raised."""
    start = threading.Barrier(len(arguments))

    def run(argument):
        connection.ensure_connection()
        start.wait()
        try:
            return call(argument)
        except InputError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(run, arguments))
