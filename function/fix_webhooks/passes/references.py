"""Mends the references that a move or a rename has left behind."""

from collections.abc import Iterator

from ..krm import Result
from ..model.endpoint import CRD
from ..model.evidence import INJECT_FROM_SECRET
from ..model.install import Install
from ..model.moves import References, StaleReference


def follow_conversion_services(install: Install) -> Iterator[Result]:
    references = References(install)
    for endpoint in install.endpoints():
        if endpoint.owner.kind == CRD and (stale := references.to_service(endpoint)):
            _mend(stale)
            yield stale.field.changed(stale.problem, endpoint.part)


def mend_certificate_references(install: Install) -> Iterator[Result]:
    has_certificates = install.inventory.of_kind("Certificate")
    references = References(install)
    doubts: dict[tuple[object, str], Result] = {}
    for endpoint in install.endpoints():
        if has_certificates or INJECT_FROM_SECRET in endpoint.owner.annotations:
            for stale in references.to_certificates(endpoint):
                if stale.mends:
                    _mend(stale)
                    yield stale.field.changed(f"{stale.problem}, so it now has that name")
                else:
                    message = f"{stale.problem}; left alone, since it is unclear what is meant"
                    doubts[stale.field.owner, message] = stale.field.result("warning", message)
    yield from doubts.values()


def _mend(stale: StaleReference) -> None:
    for field, value in stale.mends:
        if isinstance(value, list):
            field.replace_items(value)
        elif field != value:
            field.set(value)
