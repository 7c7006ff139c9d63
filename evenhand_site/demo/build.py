"""Builds the demo once, and writes out its approved audit."""

import json
from pathlib import Path

from django.conf import settings
from django.db import transaction

from compliance.accounts.access import actor_for
from compliance.accounts.models import Role, User
from compliance.jobs.runner import run_due_jobs
from compliance.storage import read_bytes
from evenhand.errors import InputError
from evenhand_site.demo.audits import add_audits
from evenhand_site.demo.cases import add_cases
from evenhand_site.demo.cast import assemble_cast, email_of, new_passwords
from evenhand_site.demo.dossiers import add_dossiers
from evenhand_site.demo.guardrails import add_guardrails
from evenhand_site.demo.monitoring import add_monitoring
from evenhand_site.demo.register import add_register
from reports.keys import installation_authority
from reports.models import Report, State
from reports.services.exports import export

EXPORTS = {
    "report.pdf": "report-approved.pdf",
    "bundle.zip": "bundle-approved.zip",
    "workbook.xlsx": "workbook.xlsx",
    "summary.html": "summary.html",
}


def open_demo() -> dict[str, str]:
    """Return each role's password, after building the demo if the installation is empty."""
    saved = settings.KEYS_DIR / "demo-passwords.json"
    if not User.objects.exists():
        passwords = new_passwords()
        saved.write_text(json.dumps(passwords))
        # An interrupted build leaves an empty installation, and the next start builds it again.
        with transaction.atomic():
            cast = assemble_cast(passwords)
            systems = add_audits(cast)
            for add in (add_guardrails, add_monitoring, add_cases, add_register, add_dossiers):
                add(cast, systems)
            run_due_jobs()
    if not (saved.exists() and User.objects.filter(email=email_of(Role.OWNER)).exists()):
        raise InputError(
            f"{settings.DATA_DIR} holds a real installation, which the demo must not touch. "
            "Start it with `evenhand serve`, or give the demo another --data-dir."
        )
    return json.loads(saved.read_text())


def export_demo(folder: Path) -> list[Path]:
    report = Report.objects.filter(state=State.APPROVED).order_by("created_at").first()
    if report is None:
        raise InputError("This demo no longer has an approved report. Use a new --data-dir.")
    actor = actor_for(User.objects.get(email=email_of(Role.OWNER)), report.org.slug)
    files = {
        name: read_bytes(export(actor=actor, report_id=report.id, name=download))
        for name, download in EXPORTS.items()
    }
    files["trust.pem"] = installation_authority().trust_pem()
    files["applicants.csv"] = read_bytes(report.sources.all()[0].run.dataset.file)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in files]
