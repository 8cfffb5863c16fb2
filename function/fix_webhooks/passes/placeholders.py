"""Deletes placeholders that every apply would write over a value filled in at run time."""

from collections.abc import Iterator

from ..krm import Result
from ..model.endpoint import CA_BUNDLE, Endpoint
from ..model.install import Install
from ..model.writers import REQUEST_RULES, writer_of


def delete_placeholders(install: Install) -> Iterator[Result]:
    for endpoint in install.endpoints():
        for path in _placeholders(endpoint):
            if writer := writer_of(install.evidence, endpoint, path):
                endpoint.at(*path).delete()
                message = f"removed the placeholder {path[-1]}, because {writer.name} fills it"
                yield endpoint.changed(message, *path)
        if endpoint.field["insecureSkipTLSVerify"].value is False:
            del endpoint.field["insecureSkipTLSVerify"]
            message = "removed insecureSkipTLSVerify: false, because the server does not store it"
            yield endpoint.changed(message, "insecureSkipTLSVerify")


def _placeholders(endpoint: Endpoint) -> Iterator[tuple[str, ...]]:
    if "caBundle" in endpoint.client and not endpoint.has_ca:
        yield CA_BUNDLE
    if "rules" in endpoint.field and not endpoint.field["rules"]:
        yield REQUEST_RULES
