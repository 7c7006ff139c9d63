import pytest

from evenhand.documents.signing.authority import Authority
from tests.support.signing import approve, attest, now, prepared_report


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority.open(tmp_path_factory.mktemp("installation") / "keys", now=now())


@pytest.fixture(scope="module")
def attested(authority):
    return attest(prepared_report(), authority)


@pytest.fixture(scope="module")
def approved(authority, attested):
    return approve(attested, authority)
