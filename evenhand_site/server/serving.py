"""The steps of `evenhand serve`: `listen`, `open_installation`, then `serve`."""

import errno
import socket
import time
from collections.abc import Callable
from pathlib import Path

from evenhand.errors import InputError
from evenhand_site.installation import require_database, start_django
from evenhand_site.server.supervisor import workers

LOOPBACK = ("127.0.0.1", "::1")
ABANDONED_AFTER = 24 * 3600


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a clash shows before any slow work."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use. Stop the program that has it, "
                "or choose another with --port."
            ) from None
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from None


def open_installation(data_dir: Path | None) -> None:
    """Start Django on the data directory, and create or upgrade its database."""
    from django.conf import settings
    from django.core.management import call_command

    start_django(data_dir)
    require_database()
    call_command("migrate", verbosity=0, skip_checks=True)
    call_command("clearsessions")
    for leftover in (settings.DATA_DIR / "tmp").glob("*.upload*"):
        if leftover.stat().st_mtime < time.time() - ABANDONED_AFTER:  # cut off by a crash
            leftover.unlink()


def serve(listener: socket.socket, greeting: Callable[[str], str]) -> None:
    """Serve until stopped. `greeting(address)` is printed once requests are being taken."""
    from django.conf import settings
    from django.core.handlers.wsgi import WSGIHandler
    from django.urls import reverse
    from waitress import create_server

    from compliance.models import Queue
    from evenhand_site.server.body_limit import LimitedChannel

    host, port = listener.getsockname()[:2]
    if host not in LOOPBACK and not settings.PUBLIC_URL:
        raise InputError(
            f"To listen on {host}, set EVENHAND_PUBLIC_URL to the address that people will type, "
            "such as https://evenhand.example.com."
        )
    own_address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    proxy = {
        "url_scheme": "https",
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for",
    }
    with workers([] if settings.BROKER_URL else Queue.values):
        reverse("start")  # imports every view now, instead of on the first request
        server = create_server(
            WSGIHandler(),
            sockets=[listener],
            ident="Evenhand",
            threads=8,
            connection_limit=500,
            asyncore_use_poll=True,
            recv_bytes=1024**2,
            **(proxy if settings.BEHIND_TLS_PROXY else {}),
        )
        server.channel_class = LimitedChannel
        print(greeting(settings.PUBLIC_URL or own_address), flush=True)
        server.run()
