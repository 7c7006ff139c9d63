import http.client
import json
import signal
import socket
import stat
import subprocess
from urllib.parse import urlsplit

import pytest

from tests.support.server import installation, wait_for

MAKE_ORGANIZATION = """
from compliance.accounts.models import User
from compliance.accounts.services.organizations import open_organization
user = User.objects.create_superuser("pat@example.com", "Pat", None)
open_organization(user=user, name="Acme")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    (folder / "data").mkdir(mode=0o755)
    with installation(folder) as site:
        site.serve().python(MAKE_ORGANIZATION)
        yield site


def ask(site, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=30)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.headers, response.read().decode()


def processes():
    """Each live process's id, with its parent's."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def test_health_needs_no_sign_in(site):
    status, _, body = ask(site, "/healthz")

    assert (status, json.loads(body)) == (200, {"status": "ok"})


def test_everything_stored_is_private(site):
    modes = {
        (path.is_dir(), stat.S_IMODE(path.stat().st_mode))
        for path in [site.data_dir, *site.data_dir.rglob("*")]
    }

    assert modes == {(True, 0o700), (False, 0o600)}


def test_pages_forbid_inline_code_framing_and_caching(site):
    _, headers, _ = ask(site, "/accounts/login/")

    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Frame-Options"] == "DENY"
    assert "no-store" in headers["Cache-Control"]


@pytest.mark.parametrize("name", ["evenhand/site.css", "engine/document.css", "admin/css/base.css"])
def test_static_files_are_served_with_no_build_step(site, name):
    assert ask(site, f"/static/{name}")[0] == 200


def test_a_wrong_address_gets_a_plain_page_and_no_debugging_detail(site):
    status, _, body = ask(site, "/nowhere/")

    assert status == 404
    assert "Page not found" in body
    assert "URLconf" not in body


def test_another_host_name_is_refused(site):
    status, _, body = ask(site, "/accounts/login/", Host="other.example")

    assert status == 400
    assert "EVENHAND_PUBLIC_URL" in body


def test_a_stranger_cannot_fill_the_disk(site):
    status, _, body = ask(site, "/accounts/login/", "POST", Content_Length=str(65 * 1024**2))

    assert status == 413
    assert "Sign in to send a file of more than 64 MB" in body


def test_a_signed_in_user_may_send_more_but_not_past_the_limit(site):
    key = site.python(
        "from django.test import Client; from compliance.accounts.models import User;"
        "client = Client(); client.force_login(User.objects.get());"
        "print(client.session.session_key)"
    )
    cookie = f"evenhand_session={key}"
    connection = http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=60)
    connection.request("GET", "/healthz", body=bytes(65 * 1024**2), headers={"Cookie": cookie})

    assert connection.getresponse().status == 200
    assert ask(site, "/", "POST", Cookie=cookie, Content_Length=str(21 * 1024**3))[0] == 413


def test_a_taken_port_is_named_and_nothing_is_created(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, installation(tmp_path) as site:
        port = taken.getsockname()[1]
        done = site.run("serve", "--port", str(port))

    assert done.returncode == 2
    assert f"Port {port} is already in use" in done.stderr
    assert not site.data_dir.exists()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_the_workers_end_with_the_server(tmp_path, stop):
    with installation(tmp_path, services=False) as site:
        site.serve()

        def all_workers():
            found = {pid for pid, parent in processes().items() if parent == site.process.pid}
            return found if len(found) == 3 else None

        children = wait_for(all_workers, "the workers")
        site.process.send_signal(stop)

        assert site.process.wait(30) == (0 if stop == signal.SIGTERM else -stop)
        wait_for(lambda: not children & processes().keys(), "the workers to end")
        assert "Traceback" not in site.output


def test_the_operator_gets_a_reset_link_and_a_clear_word_about_an_unknown_address(site):
    port = str(urlsplit(site.url).port)
    link = site.run("reset-password", "Pat@example.com", "--port", port).stdout.strip()
    unknown = site.run("reset-password", "nobody@example.com")

    assert link.startswith(site.url)
    assert ask(site, urlsplit(link).path)[1]["Location"].endswith("/set-password/")
    assert unknown.returncode == 2
    assert "No account has the address nobody@example.com" in unknown.stderr


def test_verify_log_passes_a_whole_log_and_fails_an_edited_or_replaced_one(site):
    whole = site.run("verify-log", "--format", "json")
    digest = json.loads(whole.stdout)["organizations"]["acme"]["head"]["digest"]
    replaced = site.run("verify-log", "--expect", digest, "--expect", "f" * 64)
    site.python(
        "from compliance.accounts.models import LogEntry;"
        "LogEntry.objects.filter(number=1).update(summary='did nothing')"
    )
    edited = site.run("verify-log")

    assert (whole.returncode, replaced.returncode, edited.returncode) == (0, 1, 1)
    assert replaced.stdout.count("MISSING") == 1
    assert "acme: BROKEN. Entry 1" in edited.stdout


def test_verify_log_does_not_pass_a_mistyped_directory(tmp_path):
    with installation(tmp_path, services=False) as site:
        done = site.run("verify-log")

    assert done.returncode == 2
    assert "holds no Evenhand installation" in done.stderr
    assert not site.data_dir.exists()


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("EVENHAND_PUBLIC_URL", "evenhand.example.com"),
        ("EVENHAND_DATABASE_URL", "nonsense"),
        ("EVENHAND_TIME_ZONE", "Mars/Olympus"),
    ],
)
def test_a_bad_setting_gets_a_message(tmp_path, variable, value):
    with installation(tmp_path, services=False, **{variable: value}) as site:
        done = site.run("serve", "--port", "0")

    assert done.returncode == 2
    assert "EVENHAND_" in done.stderr
    assert "Traceback" not in done.stderr


def test_behind_a_tls_proxy_the_public_address_is_used_and_cookies_are_secure(tmp_path):
    with installation(
        tmp_path, services=False, EVENHAND_PUBLIC_URL="https://audit.example"
    ) as site:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        site.spawn("serve", "--port", str(port))
        site.url = f"http://127.0.0.1:{port}"
        assert site.setup_url.startswith("https://audit.example/setup/")

        status, headers, _ = ask(site, "/accounts/login/", Host="audit.example")

    assert status == 200
    assert "Secure" in headers["Set-Cookie"]
    assert headers["Strict-Transport-Security"]
