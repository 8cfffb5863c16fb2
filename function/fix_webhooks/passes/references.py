"""Mends the references that a move or a rename has left behind."""

from collections.abc import Iterator

from ..krm import Field, Result
from ..model.endpoint import CRD
from ..model.evidence import INJECT_FROM_SECRET
from ..model.install import Install


def follow_conversion_services(install: Install) -> Iterator[Result]:
    endpoints = [endpoint for endpoint in install.endpoints() if endpoint.owner.kind == CRD]
    if not endpoints:
        return
    from ..model.moves import References  # most installs have none

    references = References(install)
    for endpoint in endpoints:
        if stale := references.to_service(endpoint):
            _mend(stale.mends)
            yield stale.field.changed(stale.problem, endpoint.part)


def mend_certificate_references(install: Install) -> Iterator[Result]:
    has_certificates = install.inventory.of_kind("Certificate")
    owners = install.endpoint_owners()
    owners = [
        o for o in owners if has_certificates or INJECT_FROM_SECRET in o["metadata"]["annotations"]
    ]
    if not owners:
        return
    from ..model.moves import References

    references = References(install)
    doubts: dict[tuple[object, str], Result] = {}
    for endpoint in (found for owner in owners for found in install.endpoints_of(owner)):
        for stale in references.to_certificates(endpoint):
            if stale.mends:
                _mend(stale.mends)
                yield stale.field.changed(f"{stale.problem}, so it now has that name")
            else:
                message = f"{stale.problem}; left alone, since it is unclear what is meant"
                doubts[stale.field.owner, message] = stale.field.result("warning", message)
    yield from doubts.values()


def _mend(mends: list[tuple[Field, str | list[str]]]) -> None:
    for field, value in mends:
        if isinstance(value, list):
            field.replace_items(value)
        elif field != value:
            field.set(value)
