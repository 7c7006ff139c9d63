"""What verifying a report found."""

from datetime import datetime
from typing import Literal

from evenhand.documents.signing.declaration import Role
from evenhand.record import Record

Kind = Literal["independent", "internal", "document"]
Status = Literal["invalid", "unsigned", "attested", "approved", "approved_with_conditions"]


class Signature(Record):
    role: Role
    name: str
    organization: str
    declaration: str
    conditions: str
    signed_at: datetime
    # "claimed" is the signer's own clock; "timestamped" is a timestamp service that you trust.
    time_source: Literal["claimed", "timestamped"]
    # Named whenever the signature carries a timestamp, trusted or not.
    timestamp_service: str
    # "installation" if the server made the key; "own" if the signer holds it.
    key: Literal["installation", "own"]
    certificate_subject: str
    certificate_issuer: str
    certificate_sha256: str


class Verdict(Record):
    """Nothing is said of the signers unless every check held."""

    valid: bool
    status: Status
    file_sha256: str
    kind: Kind | None = None
    title: str = ""
    signatures: tuple[Signature, ...] = ()
    problems: tuple[str, ...] = ()

    @property
    def approved(self) -> bool:
        return self.status in ("approved", "approved_with_conditions")
