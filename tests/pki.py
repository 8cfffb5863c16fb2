"""Certificates as a chart would make them, and an install that uses them."""

import base64
import ipaddress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID

from .support import backend, configuration, resource, rule, webhook


def b64(text):
    return base64.b64encode(text.encode()).decode()


def unb64(text):
    return base64.b64decode(text).decode()


@dataclass
class Pair:
    certificate: x509.Certificate
    private: object

    @property
    def crt(self):
        return self.certificate.public_bytes(serialization.Encoding.PEM).decode()

    @property
    def key(self):
        form = serialization.PrivateFormat.TraditionalOpenSSL
        plain = serialization.NoEncryption()
        return self.private.private_bytes(serialization.Encoding.PEM, form, plain).decode()


def issue(name, *hosts, by=None, is_ca=False, days=300, age=0, private=None, ips=(), usages=()):
    """Self-signed without `by`."""
    private = private or ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)] if name else [])
    start = datetime.now(UTC) - timedelta(days=age, minutes=1)
    builder = x509.CertificateBuilder(
        by.certificate.subject if by else subject,
        subject,
        private.public_key(),
        x509.random_serial_number(),
        start.replace(tzinfo=None),
        (start + timedelta(days=days)).replace(tzinfo=None),
    ).add_extension(x509.BasicConstraints(is_ca, None), True)
    names = [*map(x509.DNSName, hosts), *(x509.IPAddress(ipaddress.ip_address(ip)) for ip in ips)]
    if names:
        builder = builder.add_extension(x509.SubjectAlternativeName(names), not name)
    if usages:
        builder = builder.add_extension(x509.ExtendedKeyUsage(usages), False)
    return Pair(builder.sign(by.private if by else private, hashes.SHA256()), private)


def chain(host="guard.guard.svc", **options):
    ca = issue("guard-ca", is_ca=True, days=3650)
    return ca, issue("guard", host, by=ca, **options)


def secret(name, files, namespace="guard"):
    return resource("v1", "Secret", name, namespace, data={k: b64(v) for k, v in files.items()})


def volume(name, **source):
    return {"name": "tls", "secret": {"secretName": name} | source}


def install(ca, leaf, files=None, namespace="guard", **pod):
    """A Secret, a Service, a Deployment and a webhook configuration."""
    files = files or {"ca.crt": ca.crt, "tls.crt": leaf.crt, "tls.key": leaf.key}
    hook = webhook(namespace=namespace, ca=b64(ca.crt), rules=[rule("widgets", scope="*")])
    return [
        secret("guard-tls", files, namespace),
        *backend(namespace, **{"volumes": [volume("guard-tls")]} | pod),
        configuration(hook),
    ]


def only(objects, kind, name=None):
    [found] = [o for o in objects if o["kind"] == kind and name in (None, o["metadata"]["name"])]
    return found


def pod_of(objects, kind="Deployment"):
    return only(objects, kind)["spec"]["template"]
