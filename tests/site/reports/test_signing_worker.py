"""Rendering and signing in a real worker process, which shares only the data directory."""

from pathlib import Path

from evenhand.documents.signing.certificates import read_trust
from evenhand.documents.signing.verification import verify
from tests.support.server import installation, needs_broker

SIGN_OFF = """
from reports.keys import installation_authority
from tests.support import reports
from tests.support.accounts import build_world
from tests.support.server import wait_for
from compliance.models import Job

unfinished = Job.objects.exclude(state__in=("succeeded", "failed"))
reports.run_due_jobs = lambda: wait_for(lambda: not unfinished.exists(), "the worker")
world = build_world("acme")
report = reports.approved(world, conditions="Retest by June.")
open("report.pdf", "wb").write(reports.downloaded(world.viewer, report, "report-approved.pdf"))
open("trust.pem", "wb").write(installation_authority().trust_pem())
"""


@needs_broker
def test_a_celery_worker_renders_and_signs(tmp_path):
    with installation(tmp_path, PYTHONPATH=str(Path(__file__).parents[3])) as site:
        assert site.run("manage", "migrate", "--skip-checks").returncode == 0
        site.spawn("worker")
        site.python(SIGN_OFF)

    roots = read_trust((tmp_path / "trust.pem").read_bytes(), "trust.pem")
    verdict = verify((tmp_path / "report.pdf").read_bytes(), roots)
    assert verdict.status == "approved_with_conditions"
