"""Faults between an endpoint's CA and its backend's certificate."""

from collections.abc import Iterator

from ...model.endpoint import CA_BUNDLE
from ...model.evidence import injectors
from ...model.moves import References
from ...model.secrets import decoded
from ...model.writers import writer_of
from ..rule import Hit, hit, rule
from ..survey import Survey


@rule(
    "placeholder-ca",
    "warning",
    summary="A CA that is filled at run time has a placeholder in the manifests.",
    why="Each apply wipes the real CA or reports it as drift. From Kubernetes 1.31, an apply of "
    "such a CRD is rejected.",
    remedy="Delete caBundle, as fix-webhooks does.",
)
def placeholder_ca(survey: Survey) -> Iterator[Hit]:
    for endpoint in survey.endpoints:
        is_placeholder = "caBundle" in endpoint.client and not endpoint.has_ca
        if is_placeholder and (writer := writer_of(survey.install.evidence, endpoint, CA_BUNDLE)):
            yield hit(
                endpoint, f"has a placeholder for the CA that {writer.name} fills", *CA_BUNDLE
            )


@rule(
    "certificate-reference",
    "warning",
    summary="An injection annotation, or a Certificate's dnsNames or issuerRef, misses its target.",
    why="No CA is injected, or the certificate is for another name, so every call fails.",
    remedy="Name the present namespace and name. Kustomize's namespace and namePrefix do not "
    "rewrite these fields.",
)
def certificate_reference(survey: Survey) -> Iterator[Hit]:
    references = References(survey.install)
    found = (stale for e in survey.endpoints for stale in references.to_certificates(e))
    for stale in {(stale.field.owner, stale.problem): stale for stale in found}.values():
        yield Hit(stale.field, stale.problem, about=(stale.field.owner, stale.field.path))


@rule(
    "bad-certificate",
    "warning",
    summary="A CA or a serving certificate has expired or soon will, or does not fit the other or "
    "the Service's name.",
    why="Every call fails its TLS check, so requests are all denied or all admitted unchecked.",
    remedy="Render the chart again, with the namespace and the names that it is deployed under, "
    "or hand the certificate to cert-manager.",
)
def bad_certificate(survey: Survey) -> Iterator[Hit]:
    install = survey.install
    endpoints = [
        endpoint
        for endpoint in survey.endpoints
        if b"BEGIN CERTIFICATE" in decoded(endpoint.ca_bundle.text())
        and not (endpoint.skips_verification or injectors(endpoint.owner))
        # A CA that an operator overwrites is only a stand-in, unless its Secret came with it.
        and (
            install.secrets.rendered_with(endpoint)
            or not writer_of(install.evidence, endpoint, CA_BUNDLE)
        )
    ]
    if not endpoints:
        return
    from ..handshake import handshake_fault  # imports cryptography

    reported = set()
    for endpoint in endpoints:
        fault = handshake_fault(install, endpoint)
        if fault and (endpoint.owner, fault) not in reported:  # its webhooks share one CA
            reported.add((endpoint.owner, fault))
            yield hit(endpoint, fault, *CA_BUNDLE)
