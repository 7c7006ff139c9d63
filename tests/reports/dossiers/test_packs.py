import io
import zipfile
from hashlib import sha256

from compliance.accounts.selectors import timeline
from compliance.storage import read_bytes
from evenhand.documents.signing.certificates import read_trust
from evenhand.documents.signing.verification import verify
from reports.dossiers.services.packs import take_pack
from reports.services.notes import add_comment
from reports.services.signoff import refuse_report
from tests.support.cases import breach
from tests.support.dossiers import card, classified, countersigned, packed, signed, written
from tests.support.monitoring import new_monitor
from tests.support.reports import approved, decide


def unpacked(world):
    stored = take_pack(actor=world.viewer, pack_id=packed(world).id)
    with zipfile.ZipFile(io.BytesIO(read_bytes(stored))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_pack_checks_out_by_itself_and_is_logged(world):
    classified(world)
    new_monitor(world)
    audit = approved(world)
    countersigned(world)
    written(world, "declaration")
    card(world)

    files = unpacked(world)

    pdfs = [f"reports/independent-{audit.number}-v1.pdf", "documents/monitoring-plan-v1.pdf"]
    pages = [f"{page}.html" for page in ("index", "classification", "duties", "monitoring")]
    rest = ["model-card.pdf", "model-card.md", "log.csv", "trust.pem", "SHA256SUMS"]
    assert sorted(files) == sorted(pdfs + pages + rest)
    listed = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: sha256(content).hexdigest() for name, content in files.items()}
    roots = read_trust(files["trust.pem"], "trust.pem")
    assert [verify(files[name], roots).status for name in pdfs] == ["approved", "approved"]
    assert b"EU declaration of conformity: called for, and not signed" in files["index.html"]
    assert b"Post-market monitoring plan, version 1" in files["duties.html"]
    actions = [entry.action for entry in timeline(world.viewer)[:3]]
    assert actions == ["pack.downloaded", "pack.built", "pack.requested"]


def test_a_pack_holds_no_rows_comments_or_reasons_and_admits_what_is_stale(world):
    audit, plan = approved(world), signed(world)
    for each in (audit, plan):
        add_comment(actor=world.legal, report_id=each.id, text="PRIVATE remark")
    decide(refuse_report, world.legal, plan, reason="PRIVATE reason")
    card(world)
    breach(world.system)

    files = unpacked(world)

    everything = b"".join(files.values())
    assert b"PRIVATE" not in everything
    assert b"made-up rows" not in everything
    assert b"document.refused" in files["log.csv"]
    assert b"commented" not in files["log.csv"]
    assert b"case." not in files["log.csv"]
    assert b"Legal refused to approve it" in files["index.html"]
    assert b"Changed since it was written: the open findings" in files["index.html"]
