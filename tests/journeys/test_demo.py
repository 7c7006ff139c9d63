import re
import stat

import pytest

from tests.support.browser import assert_accessible, sign_in
from tests.support.offline import evenhand
from tests.support.server import installation, wait_for

ROLES = {"owner", "governance", "analyst", "legal", "viewer", "auditor"}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with installation(tmp_path_factory.mktemp("demo")) as site:
        yield site.serve("demo")


def sign_ins(demo):
    wait_for(lambda: "Ctrl-C" in demo.output, "the sign-ins")
    return dict(re.findall(r"(\w+)@example\.com +(\S+)", demo.output))


def test_each_printed_sign_in_leads_to_accessible_pages(demo, new_page):
    assert set(sign_ins(demo)) == ROLES
    for role, password in sign_ins(demo).items():
        page = new_page()
        sign_in(page, demo, f"{role}@example.com", password)
        assert page.get_by_role("heading", level=1).inner_text() == "Example Stores (made up)"
        if role == "owner":
            menu = page.get_by_role("navigation", name="Main").get_by_role("link")
            for address in menu.evaluate_all("links => links.map(link => link.href)"):
                assert page.goto(address).ok
                assert_accessible(page)


def test_passwords_differ_and_only_their_owner_can_read_the_installation(demo):
    assert len(set(sign_ins(demo).values())) == len(ROLES)
    paths = [demo.data_dir, *demo.data_dir.rglob("*")]
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_the_export_verifies_and_reproduces(demo, monkeypatch):
    done = demo.run("demo", "--export", "out")
    assert done.returncode == 0, done.stderr
    monkeypatch.chdir(demo.folder / "out")

    assert {path.name for path in (demo.folder / "out").iterdir()} == {
        *("report.pdf", "trust.pem", "applicants.csv"),
        *("bundle.zip", "workbook.xlsx", "summary.html"),
    }
    assert "Attested and approved" in evenhand("verify", "report.pdf", "--trust", "trust.pem")
    assert "Reproduced" in evenhand("reproduce", "bundle.zip", "--data", "applicants.csv")


def test_the_demo_leaves_a_real_installation_alone(server):
    server.python(
        "from compliance.accounts.models import User;"
        "User.objects.create_user('pat@example.com', 'Pat Example', 'a long test password')"
    )

    done = server.run("demo", "--export", "out")

    assert done.returncode == 2
    assert "real installation" in done.stderr
    assert server.query("SELECT count(*) FROM accounts_user") == [(1,)]
