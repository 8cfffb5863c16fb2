"""docs/incident.md, run block by block."""

import re

import pytest

from ..support import ROOT, backend, configuration, resource, webhook
from .api_server import collection_of, path_of, wait_for
from .kubeconfig import kubectl_environment
from .tools import call

PAGE = (ROOT / "docs/incident.md").read_text()
FIND, NOTE, SPARE, FAIL_OPEN, DELETE, PUT_BACK = re.findall(r"(?s)```sh\n(.*?)```", PAGE)
CULPRIT = "pods.guard.example.com"
OWN_CONDITION = {"name": "own", "expression": "request.operation == 'CREATE'"}


class Incident:
    def __init__(self, server, folder, conditions):
        self.server, self.folder = server, folder
        for name in ("guard", "web"):
            server.apply(resource("v1", "Namespace", name))
        for obj in backend():
            server.apply(obj)
        bystander = webhook("other.guard.example.com", rules=[])
        self.config = configuration(bystander, webhook(CULPRIT, matchConditions=conditions))
        self.before = server.apply(self.config)["webhooks"]
        self.wait_until(guard=CULPRIT, web=CULPRIT)

    def run(self, *blocks):
        script = "exec 2>&1\n" + "".join(blocks)
        environment = kubectl_environment(self.server, self.folder)
        return call("bash", "-c", script, cwd=self.folder, env=environment).stdout.decode()

    def wait_until(self, **blockers):
        def blocker(namespace):
            spec = {"containers": [{"name": "a", "image": "a"}]}
            pod = resource("v1", "Pod", "probe", namespace, spec=spec)
            return self.server.blocking_webhook("POST", collection_of(pod), pod)

        wait_for(lambda: {name: blocker(name) for name in blockers} == blockers, blockers)

    def assert_is_as_before(self):
        self.wait_until(guard=CULPRIT, web=CULPRIT)
        assert self.server.must("GET", path_of(self.config))["webhooks"] == self.before


@pytest.fixture(params=[[], [OWN_CONDITION]], ids=["plain", "with a condition"])
def incident(request, server, tmp_path):
    return Incident(server, tmp_path, request.param)


def test_the_culprit_is_found(incident):
    explained, _, checked = incident.run(FIND).partition("error [")
    assert "ValidatingWebhookConfiguration guard" in explained
    assert CULPRIT in explained and "other.guard" not in explained
    assert "BLOCKED" in explained and "no ready endpoint" in " ".join(explained.split())
    assert re.search(rf"no-backend\] .*{CULPRIT} fails closed", checked)
    assert "self-deadlock]" in checked


@pytest.mark.parametrize(
    ("way_out", "web"), [(SPARE, CULPRIT), (FAIL_OPEN, None)], ids=["spare", "fail open"]
)
def test_a_way_out_and_back(incident, way_out, web):
    assert "patched" in incident.run(NOTE, way_out)
    incident.wait_until(guard=None, web=web)
    assert "patched" in incident.run(NOTE, PUT_BACK)
    incident.assert_is_as_before()


def test_a_deleted_configuration_comes_back_from_the_copy(incident):
    incident.run(NOTE, DELETE)
    incident.wait_until(guard=None, web=None)
    incident.run(re.search(r"`(kubectl create .*?)`", PAGE)[1])
    incident.assert_is_as_before()
