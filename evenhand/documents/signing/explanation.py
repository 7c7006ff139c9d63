"""A verdict in plain words, for the terminal and for the public page."""

from evenhand.documents.signing.certificates import ROLE_TITLES
from evenhand.documents.signing.verdict import Signature, Status, Verdict
from evenhand.presentation.blocks import Block, Bullets, Facts, Paragraph, Section
from evenhand.presentation.figures import long_date

STATUS_TITLES: dict[Status, str] = {
    "invalid": "Not verified",
    "unsigned": "Not signed",
    "attested": "Attested, with no legal approval in this file",
    "approved": "Attested and approved",
    "approved_with_conditions": "Attested, and approved with conditions",
}
_KINDS = {
    "independent": "Independent bias audit",
    "internal": "Internal assessment, not an independent audit",
    "document": "The issuer’s own document. Its signatures do not show that the law is met.",
}
OFFLINE_LIMITS = (
    "Whether the report was later superseded or withdrawn. "
    "The issuer's page for checking a report can say.",
    "Whether the trust file is really the issuer's. Get it from them, apart from the report.",
    "Whether the data was complete, or the signers' statements true. "
    "`evenhand reproduce` recomputes the figures from the data.",
)


def verdict_blocks(verdict: Verdict) -> tuple[Block, ...]:
    fingerprint = Facts(items=(("SHA-256 of the file", verdict.file_sha256),), style="code")
    if verdict.kind is None:
        problems = " ".join(verdict.problems)
        return Paragraph(
            text=f"{STATUS_TITLES[verdict.status]}. {problems}", tone="warning"
        ), fingerprint
    return (
        Paragraph(text="Verified. The file is exactly as it was signed.", tone="lead"),
        Facts(
            items=(
                ("Document" if verdict.kind == "document" else "Report", verdict.title),
                ("Kind", _KINDS[verdict.kind]),
                ("Status", STATUS_TITLES[verdict.status]),
            )
        ),
        fingerprint,
        *(_signature_section(signature) for signature in verdict.signatures),
    )


def offline_limits() -> Section:
    return Section(
        title="What an offline check cannot know", blocks=(Bullets(items=OFFLINE_LIMITS),)
    )


def _signature_section(signature: Signature) -> Section:
    moment = signature.signed_at
    key = f"Made for this signature by {signature.certificate_issuer}"
    if signature.key == "own":
        key = f"The signer’s own: {signature.certificate_subject}"
    facts = Facts(
        items=(
            ("Signed by", ", ".join(filter(None, (signature.name, signature.organization)))),
            ("Declaration", signature.declaration),
            ("When", f"{long_date(moment.date())}, {moment:%H:%M} UTC, {_clock(signature)}"),
            ("Key", key),
        )
    )
    code = Facts(
        items=(("SHA-256 of the certificate", signature.certificate_sha256),), style="code"
    )
    return Section(title=ROLE_TITLES[signature.role], blocks=(facts, code))


def _clock(signature: Signature) -> str:
    service = signature.timestamp_service
    if signature.time_source == "timestamped":
        return f"timestamped by {service}"
    if service:
        return f"as claimed; a timestamp in the name of {service} is present but not trusted here"
    return "as claimed by the signing computer, with no independent timestamp"
