import base64
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from fix_webhooks import api

from ..support import CASES, backend, configuration, dump, resource, rule, webhook

NOW = datetime(2030, 1, 1, tzinfo=UTC)
HOST = "guard.guard.svc"


def issue(name, issuer=None, *, names=(), days=365, is_ca=None):
    """A certificate and its key. It was made a year before NOW, and has `days` left."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(
        issuer[0].subject if issuer else subject,
        subject,
        key.public_key(),
        1,
        NOW - timedelta(365),
        NOW + timedelta(days),
    ).add_extension(x509.BasicConstraints(not names if is_ca is None else is_ca, None), True)
    if names:
        builder = builder.add_extension(
            x509.SubjectAlternativeName(map(x509.DNSName, names)), False
        )
    return builder.sign(issuer[1] if issuer else key, hashes.SHA256()), key


def encoded(*issued):
    pem = b"".join(each[0].public_bytes(serialization.Encoding.PEM) for each in issued)
    return base64.b64encode(pem).decode()


def faults(trusted, chain, **metadata):
    key = base64.b64encode(ssl.PEM_HEADER.replace("CERTIFICATE", "PRIVATE KEY").encode()).decode()
    data = {"tls.crt": encoded(*chain), "tls.key": key, "ca.crt": encoded(*trusted)}
    objects = [
        configuration(webhook(ca=encoded(*trusted), rules=[rule("widgets")]), **metadata),
        *backend(volumes=[{"name": "tls", "secret": {"secretName": "tls"}}]),
        resource("v1", "Secret", "tls", "guard", data=data),
    ]
    return messages(dump(objects).encode(), NOW)


def messages(manifests, now):
    found = api.check(manifests, now=now)
    return " ".join(
        f.result.message for f in found if f.rule.id in ("bad-certificate", "unreadable")
    )


CA, OTHER, OLD, ENDING = issue("ca"), issue("ca"), issue("old", days=-1), issue("ending", days=5)
MIDDLE, NO_CA = issue("middle", CA), issue("no-ca", is_ca=False)
LEAF = issue("leaf", CA, names=[HOST])
ITS_OWN = issue("own", names=[HOST], is_ca=True)


@pytest.mark.parametrize(
    ("trusted", "chain"),
    [
        ([CA], [LEAF]),
        ([LEAF], [LEAF]),
        ([ITS_OWN], [ITS_OWN]),
        ([OLD, CA], [LEAF]),
        ([CA], [issue("leaf", MIDDLE, names=["*.guard.svc"]), MIDDLE]),
    ],
    ids=["plain", "the leaf as the bundle", "its own CA", "a rotated bundle", "an intermediate"],
)
def test_what_go_accepts(trusted, chain):
    assert faults(trusted, chain) == ""


@pytest.mark.parametrize(
    ("trusted", "chain", "fault"),
    [
        ([OTHER], [LEAF], "does not verify"),
        ([NO_CA], [issue("leaf", NO_CA, names=[HOST])], "does not verify"),
        ([CA], [issue("leaf", MIDDLE, names=[HOST])], "does not verify"),
        ([CA], [issue(HOST, CA, names=["guard.old.svc"])], f"called as {HOST}"),
        ([CA], [issue("leaf", CA, names=[HOST], days=-1)], "serving certificate that expired"),
        ([OLD], [issue("leaf", OLD, names=[HOST])], "CA that expired on 2029-12-31"),
        ([ENDING], [issue("leaf", ENDING, names=[HOST])], "CA that expires on 2030-01-06"),
    ],
)
def test_what_go_refuses(trusted, chain, fault):
    assert fault in faults(trusted, chain)


def test_a_ca_that_an_injector_replaces_is_not_judged():
    assert faults([OLD], [LEAF], annotations={"cert-manager.io/inject-ca-from": "a/b"}) == ""


def test_a_ca_with_no_secret_is_judged_by_the_date():
    manifests = (CASES / "endpoints/expired-ca.yaml").read_bytes()
    assert "expired" in messages(manifests, NOW)
    assert messages(manifests, datetime(2000, 1, 1, tzinfo=UTC)) == ""
