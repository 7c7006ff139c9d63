"""Every look-up here is answered by a mock, and only the test's own listener can be reached."""

import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from compliance.notices import outbound
from compliance.notices.outbound import NotDelivered, checked_addresses, post
from tests.support.listeners import listening

PUBLIC = "93.184.215.14"
NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.1", "169.254.7.7"),
    *("100.64.0.1", "224.0.0.5", "240.0.0.1", "::1", "::", "fe80::1", "fd12::1", "fec0::1"),
    *("ff0e::1", "::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::1"),
]


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_a_host_with_any_address_that_is_not_public_is_never_dialed(network, address):
    network.names["hooks.example"] = [PUBLIC, address]

    with pytest.raises(NotDelivered, match="not on the public internet"):
        post("https://hooks.example/", b"", {})

    assert network.dialed == []


def test_a_public_host_is_accepted_only_over_https(network):
    network.names["hooks.example"] = [PUBLIC]

    assert checked_addresses("https://hooks.example/a") == [(PUBLIC, 443)]
    with pytest.raises(NotDelivered, match="https://"):
        checked_addresses("http://hooks.example/a")


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("ftp://hooks.example/", "must start with https"),
        ("hooks.example/a", "must start with https"),
        ("https://hooks.example:99999/", "not a web address"),
        ("https://[oops/", "not a web address"),
        ("https://pat:word@hooks.example/", "user name"),
        ("https://unknown.example/", "was not found"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(network, url, message):
    with pytest.raises(NotDelivered, match=message):
        checked_addresses(url)


def test_allowing_one_network_allows_no_other(network, listener):
    network.names["other.example"] = ["10.1.2.3"]

    with pytest.raises(NotDelivered, match="not on the public internet"):
        checked_addresses("https://other.example/")


def test_it_connects_to_the_very_address_that_it_checked(network, listener):
    assert post(listener.url + "&é x", b"{}", {}) == 200

    assert network.asked == ["hooks.example"]
    assert network.dialed == [("127.0.0.1", listener.server_port)]
    [(path, headers, _)] = listener.requests
    assert path == "/in?token=t0ken&%C3%A9%20x"
    assert headers["Host"] == f"hooks.example:{listener.server_port}"


def test_a_redirect_is_not_followed(listener):
    listener.status = 307

    assert post(listener.url, b"{}", {}) == 307
    assert len(listener.requests) == 1


def test_an_answer_that_never_ends_is_cut_off(listener, monkeypatch):
    def drip(handler):
        with suppress(OSError):
            while True:
                handler.wfile.write(b"H")
                time.sleep(0.02)

    listener.answer = drip
    monkeypatch.setattr(outbound, "SECONDS", 0.3)

    with pytest.raises(NotDelivered, match="took over"):
        post(listener.url, b"{}", {})


def test_the_certificate_must_be_trusted_and_name_the_host(
    network, listener, tmp_path, monkeypatch
):
    pem = self_signed("hooks.example", tmp_path / "both.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    network.names["other.example"] = ["127.0.0.1"]
    with listening(context) as server:
        network.open_ports.add(port := server.server_port)

        with pytest.raises(NotDelivered, match="certificate"):
            post(f"https://hooks.example:{port}/", b"{}", {})
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        with pytest.raises(NotDelivered, match="certificate"):
            post(f"https://other.example:{port}/", b"{}", {})
        assert post(f"https://hooks.example:{port}/", b"{}", {}) == 200
        assert len(server.requests) == 1


def self_signed(host, path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string(f"CN={host}")
    now, day = datetime.now(UTC), timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False)
    path.write_bytes(
        builder.sign(key, SHA256()).public_bytes(Encoding.PEM)
        + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    return path
