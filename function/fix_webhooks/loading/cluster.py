"""Reads kubectl's current context. It only runs `kubectl get`, and never for a Secret."""

import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ..krm import KrmError, Place, ResourceList, Result, Severity, UsageError
from ..model.coverage import CLUSTER, Coverage
from ..model.endpoint import CRD
from ..model.install import Context, Install
from ..model.readiness import SERVICES, SLICES
from ..model.webhook import CONFIGURATION_KINDS, GROUP
from ..settings import SettingValues
from .files import Source
from .scanning import Scan

_CONFIGURATIONS = [f"{kind.lower()}s.{GROUP}" for kind in CONFIGURATION_KINDS]
_CLUSTER_WIDE = [
    "customresourcedefinitions.apiextensions.k8s.io",
    "apiservices.apiregistration.k8s.io",
    "namespaces",
]
_BEHIND_A_SERVICE = [SERVICES, SLICES, "deployments.apps", "statefulsets.apps", "daemonsets.apps"]
_CALLS_AT_ONCE = 8
_PATIENCE = 120  # seconds

Objects = list[dict[str, Any]]


def read_cluster() -> Scan:
    """The endpoints' owners, the namespaces, and what is in each backend's namespace."""
    if not shutil.which("kubectl"):
        raise UsageError("--cluster needs kubectl, which is not on PATH")
    coverage = Coverage(is_cluster=True)
    objects = _list(_CONFIGURATIONS, "", coverage)
    with ThreadPoolExecutor(_CALLS_AT_ONCE) as pool:
        for found in pool.map(lambda resource: _list([resource], "", coverage), _CLUSTER_WIDE):
            objects += found
        namespaces = _backend_namespaces(objects)
        for found in pool.map(lambda name: _list(_BEHIND_A_SERVICE, name, coverage), namespaces):
            objects += found
    coverage.unread.sort(key=str)
    return Scan([_as_source(objects)], {CLUSTER}, coverage, may_be_empty=True)


def _list(resources: list[str], namespace: str, coverage: Coverage) -> Objects:
    """One call for all, and a call for each only to learn which of them fail."""
    objects, cause = _get(resources, namespace)
    if not cause:
        return objects
    is_forbidden, is_vital = "(Forbidden)" in cause, resources[0] in _CONFIGURATIONS
    if is_vital and not is_forbidden:
        raise KrmError(f"kubectl failed: {cause}", Place(CLUSTER))
    if len(resources) > 1:
        return [obj for each in resources for obj in _list([each], namespace, coverage)]
    what = resources[0].partition(".")[0] + (f" in {namespace}" if namespace else "")
    why = "this user may not list them" if is_forbidden else f"kubectl failed: {cause}"
    severity: Severity = "error" if is_vital else "warning"
    coverage.unread.append(Result(severity, f"cannot tell about {what}: {why}", Place(CLUSTER)))
    coverage.refused.add((resources[0], namespace))
    return []


def _get(resources: list[str], namespace: str) -> tuple[Objects, str]:
    """The objects, or why there are none."""
    command = ["kubectl", "get", ",".join(resources), "--output=json"]
    try:
        done = subprocess.run(
            [*command, f"--namespace={namespace}"] if namespace else command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PATIENCE,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return [], f"no answer in {_PATIENCE} s"
    if done.returncode:  # kubectl logs its retries first, and the cause last
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        return [], lines[-1] if lines else f"exit code {done.returncode}"
    try:
        return [_without_bulk(obj) for obj in json.loads(done.stdout)["items"]], ""
    except (ValueError, KeyError):
        return [], "its output is not a list in JSON"


def _without_bulk(obj: dict[str, Any]) -> dict[str, Any]:
    """Schemas are most of a cluster's bytes, and no rule reads them."""
    obj["metadata"].get("annotations", {}).pop(
        "kubectl.kubernetes.io/last-applied-configuration", None
    )
    for version in obj["spec"]["versions"] if obj["kind"] == CRD else ():
        version.pop("schema", None)
    return obj


def _as_source(objects: Objects) -> Source:
    return Source(CLUSTER, "".join(f"---\n{json.dumps(obj)}\n" for obj in objects).encode())


def _backend_namespaces(objects: Objects) -> list[str]:
    install = Install(ResourceList([_as_source(objects).parse()]), SettingValues(), Context())
    namespaces = set()
    for endpoint in install.endpoints():
        try:
            if backend := install.backends.known(endpoint):
                namespaces.add(backend.namespace)
        except KrmError:
            continue  # the rule `unreadable` reports it
    return sorted(namespaces)
