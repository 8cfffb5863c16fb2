"""What the API server calls: an admission webhook, a conversion webhook or an aggregated API."""

from dataclasses import dataclass

from ..krm import Field, KubeObject, Result, Severity
from .defaults import SERVICE_PORT

CRD = "CustomResourceDefinition"
API_SERVICE = "APIService"

# Paths within an endpoint, spelled as in an admission webhook.
CA_BUNDLE = ("clientConfig", "caBundle")
SERVICE = ("clientConfig", "service")


@dataclass(eq=False)
class Endpoint:
    """An address with its CA, and the object that holds them."""

    field: Field
    client: Field  # holds `service` or `url`, and `caBundle`
    part: str  # how a message names it within its object
    name: str = ""  # only an admission webhook has one

    @property
    def owner(self) -> KubeObject:
        return self.field.owner

    def at(self, *path: str) -> Field:
        if path[:1] == ("clientConfig",):
            return self.client.at(*path[1:])
        return (self.owner.root if path[:1] == ("metadata",) else self.field).at(*path)

    @property
    def service(self) -> Field:
        return self.client["service"]

    @property
    def port(self) -> int:
        return self.service["port"].integer(SERVICE_PORT)

    @property
    def ca_bundle(self) -> Field:
        return self.client["caBundle"]

    @property
    def has_ca(self) -> bool:
        """False also for the values that charts write to keep a CA's place."""
        return self.ca_bundle.text().strip() not in ("", "Cg==")

    @property
    def skips_verification(self) -> bool:
        return self.owner.kind == API_SERVICE and self.field["insecureSkipTLSVerify"].value is True

    def result(self, severity: Severity, text: str, *path: str, **tags: str) -> Result:
        named = {"webhook": self.name} if self.name else {}
        return self.at(*path).result(severity, text, self.part, **named, **tags)

    def changed(self, text: str, *path: str) -> Result:
        return self.result("info", text, *path, action="changed")


def may_hold_endpoint(obj: KubeObject) -> bool:
    """For a CRD or an APIService, without parsing it."""
    if obj.kind == CRD:
        return obj.group == "apiextensions.k8s.io" and obj.may_have_entry("strategy", "Webhook")
    return obj.kind == API_SERVICE and obj.group == "apiregistration.k8s.io"


def endpoint_of(obj: KubeObject) -> Endpoint | None:
    """The endpoint of a CRD or an APIService, if it has one."""
    spec = obj["spec"]
    if obj.kind == API_SERVICE:  # without a Service, the API server answers by itself
        return Endpoint(spec, spec, "aggregated API") if spec["service"].exists else None
    conversion = spec["conversion"]
    if conversion["strategy"].text() != "Webhook":
        return None
    is_beta = "webhookClientConfig" in conversion
    client = conversion.at(*(["webhookClientConfig"] if is_beta else ["webhook", "clientConfig"]))
    return Endpoint(conversion, client, "conversion webhook")


def covers(dns_names: list[str], host: str) -> bool:
    """Whether a certificate with these names is valid for `host`."""
    host = host.lower().removesuffix(".")
    return not {host, f"*.{host.partition('.')[2]}"}.isdisjoint(map(str.lower, dns_names))
