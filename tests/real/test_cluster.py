"""`--cluster`, with the real kubectl and API server."""

import json
import shlex

import pytest

from ..support import backend, configuration, resource, rule, selector, term, webhook
from .api_server import free_port, path_of, wait_for
from .kubeconfig import kubectl_environment
from .tools import call, search_path, tool

RBAC = "rbac.authorization.k8s.io"
WIDGETS = [rule("widgets", groups=["example.com"])]


def endpoint_slice(namespace, *ready):
    """Only webhooks on a resource that the server lacks get one, so nothing is ever dialled."""
    found = resource("discovery.k8s.io/v1", "EndpointSlice", "guard", namespace, addressType="IPv4")
    found["metadata"]["labels"] = {"kubernetes.io/service-name": "guard"}
    states = [{} if state is None else {"ready": state} for state in ready]
    return found | {"endpoints": [{"addresses": ["192.0.2.1"], "conditions": c} for c in states]}


@pytest.fixture
def cluster(server, tmp_path):
    def run(*arguments, user=None, env=None):
        environment = kubectl_environment(server, tmp_path, user) | (env or {})
        return call("fix-webhooks", *arguments, "--cluster", env=environment, cwd=tmp_path)

    for name in ("live-up", "live-down", "live-empty", "live-gone"):
        server.apply(resource("v1", "Namespace", name))
        for obj in backend(name) if name != "live-gone" else ():
            server.apply(obj)
    server.apply(endpoint_slice("live-up", False, None))
    server.apply(endpoint_slice("live-down", False))
    hooks = [
        webhook(f"{name}.example.com", f"live-{name}", rules=WIDGETS)
        for name in ("up", "down", "empty", "gone")
    ]
    hooks.append(webhook("open.example.com", "live-down", rules=WIDGETS, failurePolicy="Ignore"))
    hooks.append(webhook("port.example.com", "live-up", rules=WIDGETS))
    hooks[-1]["clientConfig"]["service"]["port"] = 8443
    server.apply(configuration(*hooks))
    return run


def found(done, rule_id):
    results = (r for r in json.loads(done.stdout) if r["tags"]["rule"] == rule_id)
    return sorted(f"{r['severity']}: {r['message']}" for r in results)


def reader(server, name, *resources):
    rules = [{"apiGroups": ["*"], "resources": list(resources), "verbs": ["list"]}]
    server.apply(resource(f"{RBAC}/v1", "ClusterRole", name, rules=rules))
    role = {"apiGroup": RBAC, "kind": "ClusterRole", "name": name}
    subjects = [{"apiGroup": RBAC, "kind": "User", "name": name}]
    server.apply(
        resource(f"{RBAC}/v1", "ClusterRoleBinding", name, roleRef=role, subjects=subjects)
    )
    attributes = {"verb": "list", "resource": resources[0]}
    review = {"spec": {"user": name, "resourceAttributes": attributes}}
    path = "/apis/authorization.k8s.io/v1/subjectaccessreviews"
    wait_for(lambda: server.must("POST", path, review)["status"]["allowed"], "the role")
    return name


CONFIGURATIONS = ("validatingwebhookconfigurations", "mutatingwebhookconfigurations")


def test_no_backend(cluster):
    done = cluster("check", "--format=json")
    closed = "error: webhook {}.example.com fails closed, and its Service live-{}/guard {}".format
    assert found(done, "no-backend") == [
        closed("down", "down", "has no ready endpoint"),
        closed("empty", "empty", "has no ready endpoint"),
        closed("gone", "gone", "does not exist"),
        closed("port", "up", "has no port 8443"),
        "warning: webhook open.example.com fails open, and its Service live-down/guard has no "
        "ready endpoint",
    ]
    assert done.returncode == 1
    assert b"saw 6 webhooks in the cluster" in done.stderr


def test_an_aggregated_api_and_a_conversion_webhook_without_a_backend(cluster, server):
    service = {"name": "guard", "namespace": "live-gone"}
    spec = {"group": "gone.example.com", "version": "v1", "service": service}
    spec |= {"groupPriorityMinimum": 1, "versionPriority": 1, "insecureSkipTLSVerify": True}
    api = resource("apiregistration.k8s.io/v1", "APIService", "v1.gone.example.com", spec=spec)
    hook = {"conversionReviewVersions": ["v1"], "clientConfig": {"service": service}}
    schema = {"openAPIV3Schema": {"type": "object"}}
    spec = {
        "group": "live.example.com",
        "scope": "Cluster",
        "names": {"kind": "Gizmo", "plural": "gizmos"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        "conversion": {"strategy": "Webhook", "webhook": hook},
    }
    kind = "CustomResourceDefinition"
    crd = resource("apiextensions.k8s.io/v1", kind, "gizmos.live.example.com", spec=spec)
    try:
        server.apply(api), server.apply(crd)
        messages = found(cluster("check", "--format=json"), "no-backend")
        explained = json.loads(cluster("explain", "--format=json", "--request=CREATE gizmo").stdout)
    finally:
        server.request("DELETE", path_of(api)), server.request("DELETE", path_of(crd))
    for part in ("aggregated API", "conversion webhook"):
        assert (
            f"error: {part} fails closed, and its Service live-gone/guard does not exist"
            in messages
        )
    assert [obj["name"] for obj in explained] == ["gizmos.live.example.com"]


def test_it_only_gets_and_needs_no_more_than_the_docs_say(cluster, server, tmp_path):
    spy, log = tmp_path / "spy/kubectl", tmp_path / "calls"
    spy.parent.mkdir()
    real = shlex.quote(tool("kubectl"))
    spy.write_text(f'#!/bin/sh\necho "$@" >> {shlex.quote(str(log))}\nexec {real} "$@"\n')
    spy.chmod(0o755)
    wide = ("customresourcedefinitions", "apiservices", "namespaces")
    local = ("services", "endpointslices", "deployments", "statefulsets", "daemonsets")
    user = reader(server, "documented", *CONFIGURATIONS, *wide, *local)
    done = cluster("check", user=user, env={"PATH": search_path(spy.parent)})
    assert done.stdout == cluster("check").stdout
    assert {line.split()[0] for line in log.read_text().splitlines()} == {"get"}
    assert "secret" not in log.read_text()


def test_what_it_may_not_list_is_cannot_tell(cluster, server):
    labelled = resource("v1", "Namespace", "live-up")
    labelled["metadata"]["labels"] = {"spared": "true"}
    server.apply(labelled)
    only_pods = {
        "rules": [rule("pods")],
        "namespaceSelector": selector(term("spared", "DoesNotExist")),
    }
    server.request("DELETE", path_of(endpoint_slice("live-up")))
    server.apply(configuration(webhook("pods.example.com", "live-up", **only_pods), name="pods"))
    assert found(cluster("check", "--format=json"), "self-deadlock") == []

    done = cluster("check", "--format=json", user=reader(server, "narrow", *CONFIGURATIONS))
    assert done.returncode == 0
    assert found(done, "no-backend") == []
    refusal = "warning: cannot tell about {}: this user may not list them".format
    assert {refusal("namespaces"), refusal("services in live-gone")} <= {*found(done, "unreadable")}
    [deadlock] = found(done, "self-deadlock")
    assert "cannot tell" in deadlock


def test_a_user_who_may_list_nothing_does_not_pass(cluster):
    for command in ("check", "explain"):
        done = cluster(command, user="nobody")
        assert done.returncode == 1
        assert b"cannot tell about validatingwebhookconfigurations" in done.stdout + done.stderr


def test_a_server_that_is_down_is_an_error(server, tmp_path):
    environment = kubectl_environment(server, tmp_path)
    config = tmp_path / "kubeconfig-admin"
    config.write_text(config.read_text().replace(f":{server.port}", f":{free_port()}"))
    done = call("fix-webhooks", "check", "--cluster", env=environment)
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"kubectl failed" in done.stderr and b"refused" in done.stderr
