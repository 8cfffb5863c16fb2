"""Faults between a webhook and its backend."""

from collections.abc import Iterator

from ..krm import KubeObject
from ..model.writers import CA_BUNDLE, RULES, writer_of
from .survey import Hit, Survey

_SERVICE = ("clientConfig", "service")


def service_mismatch(survey: Survey) -> Iterator[Hit]:
    inventory = survey.inventory
    services = inventory.of_kind("Service")
    by_name = {(service.file, service.name): service for service in services}
    by_namespace = {(s.file, inventory.namespace_of(s)): s for s in services}
    for subject, backend in survey.served():
        if not subject.webhook.client["service"].exists:
            continue
        if backend.service:
            ports = backend.service.root.at("spec", "ports").items()
            numbers = [port["port"].text() for port in ports]
            if str(subject.port) not in numbers:
                offered = ", ".join(numbers) or "none"
                message = f"calls port {subject.port}, but Service {backend} has {offered}"
                yield subject.hit(message, *_SERVICE)
            continue
        # A Service that is simply absent may come from another chart, so it takes a near miss.
        file = subject.webhook.config.file
        near = by_name.get((file, backend.name)) or by_namespace.get((file, backend.namespace))
        if near:
            found = f"{inventory.namespace_of(near)}/{near.name}"
            yield subject.hit(f"calls Service {backend}, but the input has {found}", *_SERVICE)


def missing_ca(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        # Outside the cluster a public CA may do, unless a placeholder takes its place.
        needs_ca = subject.backend or subject.webhook.client["caBundle"].value == "Cg=="
        is_missing = needs_ca and subject.has_no_ca
        if is_missing and not writer_of(survey.install.signs, subject.webhook, CA_BUNDLE):
            yield subject.hit("has no CA, and nothing in the input is known to fill it", *CA_BUNDLE)


def single_replica(survey: Survey) -> Iterator[Hit]:
    inventory = survey.inventory
    scaled = {
        (inventory.namespace_of(scaler), scaler["spec"].at("scaleTargetRef", "name").text())
        for scaler in inventory.deployed(inventory.of_kind("HorizontalPodAutoscaler"))
        if scaler["spec"]["minReplicas"].text() not in ("", "1")
    }
    reported: set[KubeObject] = set()
    for subject, backend in survey.served():
        workloads = survey.install.backends.workloads(backend) if subject.fails_closed else []
        if len(workloads) != 1 or workloads[0] in reported or workloads[0].kind == "DaemonSet":
            continue
        workload = workloads[0]
        is_scaled = (inventory.namespace_of(workload), workload.name) in scaled
        if workload["spec"]["replicas"].text() in ("", "1") and not is_scaled:
            reported.add(workload)
            yield subject.hit(f"fails closed, and {workload.kind} {workload.name} has one replica")


def runtime_rules(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        writer = writer_of(survey.install.signs, subject.webhook, RULES)
        if writer:
            yield subject.hit(f"gets its rules from {writer.name} at run time", *RULES)
        elif not subject.webhook.rules:
            yield subject.hit("has no rules here, so they are probably written at run time", *RULES)
