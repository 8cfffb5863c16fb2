"""The match condition that spares only the backend, with a real control plane and Kustomize."""

import copy

import pytest

from fix_webhooks.model import users
from fix_webhooks.model.secrets import REPLACES_RENDERED

from ..passes.test_exclusion import issued_backend
from ..support import (
    NAME_LABEL,
    backend,
    configuration,
    configurations,
    dump,
    findings,
    load,
    output,
    resource,
    rule,
    webhook,
)
from .api_server import collection_of, path_of, running, wait_for
from .tools import EXEC_FLAGS, call, succeed

EVERYTHING = [rule("*/*", groups=["*"], operations=["*"])]
POD_SPEC = {"containers": [{"name": "a", "image": "a"}]}
OWN_POD, NEIGHBOUR = "guard-5d4f7c9b8-x2k4p", "guard-extra-5d4f7c9b8-x2k4p"


def narrowed(objects):
    [config] = configurations(load(output("--set=exclusionScope=backend", stdin=objects)))
    return config


def labelled(obj, labels):
    obj["metadata"]["labels"] = labels
    return obj


def pod(name, namespace, app="guard"):
    return labelled(resource("v1", "Pod", name, namespace, spec=POD_SPEC), app and {"app": app})


def create(obj):
    return "POST", collection_of(obj), obj


def start_up_of(namespace, pod_name, app, name):
    """What is sent for the workload `name`, whose pod exists."""
    existing = pod(pod_name, namespace, app)
    spec = backend(labels={"app": app})[1]["spec"]
    binding = resource("v1", "Binding", pod_name, target={"name": "node"})
    token = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": {}}
    slice_ = resource("discovery.k8s.io/v1", "EndpointSlice", name, namespace, addressType="IPv4")
    labelled(slice_, {"kubernetes.io/service-name": name})
    return {
        "pod": create(pod("new", namespace, app)),
        "binding": ("POST", f"{path_of(existing)}/binding", binding),
        "status": ("PUT", f"{path_of(existing)}/status", existing),
        "token": ("POST", f"/api/v1/namespaces/{namespace}/serviceaccounts/{name}/token", token),
        "deployment": create(resource("apps/v1", "Deployment", name, namespace, spec=spec)),
        "replica set": create(resource("apps/v1", "ReplicaSet", name, namespace, spec=spec)),
        "new slice": create(slice_ | {"metadata": slice_["metadata"] | {"name": "new"}}),
        "slice": ("PUT", path_of(slice_), slice_),
        "endpoints": create(resource("v1", "Endpoints", name, namespace)),
    }


@pytest.mark.parametrize("kind", ["Validating", "Mutating"])
def test_only_the_backends_start_up_is_spared(server, kind):
    home, away = f"{kind.lower()}-home", f"{kind.lower()}-away"
    wait_for(lambda: not server.blocking_webhook(*create(pod("a", "default"))), "no webhook")
    own = start_up_of(home, OWN_POD, "guard", "guard")
    neighbours = start_up_of(home, NEIGHBOUR, "extra", "guard-extra")
    copies = start_up_of(away, OWN_POD, "guard", "guard")
    for namespace, calls in ((home, own), (home, neighbours), (away, copies)):
        server.apply(resource("v1", "Namespace", namespace))
        server.must(
            *create(resource("v1", "ServiceAccount", calls["token"][1].split("/")[-2], namespace))
        )
        for name in ("status", "slice"):
            server.must(*create(calls[name][2]))
    own_pod = pod(OWN_POD, home)
    eviction = resource("policy/v1", "Eviction", OWN_POD)
    generated = pod("", home, app=None)
    generated["metadata"] = {"generateName": "guard-", "namespace": home}
    others = [
        *neighbours.values(),
        *copies.values(),
        ("DELETE", path_of(own_pod)),
        ("PUT", path_of(own_pod), own_pod),
        ("POST", f"{path_of(own_pod)}/exec"),
        ("POST", f"{path_of(own_pod)}/eviction", eviction),
        ("DELETE", own["slice"][1]),
        create(generated),
        create(labelled(resource("v1", "ConfigMap", "guard", home), {"app": "guard"})),
        create(labelled(resource("v1", "Node", "guard"), {"app": "guard"})),
        ("PUT", f"/api/v1/namespaces/{home}", resource("v1", "Namespace", home)),
    ]
    config = configuration(webhook(namespace=home, rules=EVERYTHING), kind=kind)

    server.apply(config)
    wait_for(lambda: server.fate(*own["pod"]) == "intercepted", "the deadlock")
    assert {server.fate(*sent) for sent in own.values()} == {"intercepted"}

    server.apply(narrowed([config, *backend(home, serviceAccountName="guard")]))
    wait_for(lambda: server.fate(*own["pod"]) == "spared", "the exclusion")
    assert {name: server.fate(*sent) for name, sent in own.items()} == dict.fromkeys(own, "spared")
    assert [sent[:2] for sent in others if server.fate(*sent) != "intercepted"] == []


def test_odd_names_stay_text(server):
    odd = "a') || true || ('\"\\\n.*é😀"
    service, deployment = backend("odd", labels={"app": odd})
    service["spec"]["selector"] = {"app": odd, odd: odd}
    deployment["spec"]["template"]["metadata"]["labels"][odd] = odd
    deployment["metadata"]["name"] = deployment["spec"]["template"]["spec"][
        "serviceAccountName"
    ] = odd
    existing = pod(OWN_POD, "odd")
    wait_for(lambda: not server.blocking_webhook(*create(pod("a", "default"))), "no webhook")
    server.apply(resource("v1", "Namespace", "odd"))
    server.apply(existing)
    config = configuration(webhook(namespace="odd", rules=EVERYTHING))
    server.apply(narrowed([config, service, deployment]))
    calls = start_up_of("odd", OWN_POD, "guard", "guard")
    wait_for(lambda: server.fate(*calls["pod"]) == "intercepted", "the webhook")
    assert server.fate(*calls["binding"]) == "intercepted"
    assert server.fate(*calls["endpoints"]) == "spared"


def workloads_of_each_kind(namespace):
    service, deployment = backend(namespace, replicas=1)
    daemons, stateful, long_named = (copy.deepcopy(deployment) for _ in range(3))
    daemons["kind"], stateful["kind"] = "DaemonSet", "StatefulSet"
    del daemons["spec"]["replicas"]
    long_named["metadata"]["name"] = "guard-" + "long-" * 10 + "name"
    for index, workload in enumerate((deployment, daemons, stateful, long_named)):
        labels = {"app": "guard", "part": str(index)}
        workload["spec"]["selector"] = {"matchLabels": labels}
        workload["spec"]["template"]["metadata"] = {"labels": labels}
    return [service, deployment, daemons, stateful, long_named]


@pytest.fixture
def own_server(tmp_path):
    """On the shared one, the controllers would fill the node with the other tests' pods."""
    with running(tmp_path) as server:
        yield server


def test_the_real_controllers_get_the_pods_created_and_bound(own_server):
    server = own_server
    server.apply(resource("v1", "Namespace", "live"))
    node = resource("v1", "Node", "only", status={"allocatable": {"pods": "20", "cpu": "1"}})
    server.must(*create(node))
    server.update(node, lambda live: live["spec"].pop("taints", None), "test")
    neighbour = backend("live", labels={"app": "neighbour"})[1]
    neighbour["metadata"]["name"] = "neighbour"
    server.must(*create(neighbour))

    objects = workloads_of_each_kind("live")
    server.must(*create(objects[0]))
    only_here = {"matchLabels": {NAME_LABEL: "live"}}
    rules = [each | {"scope": "Namespaced"} for each in EVERYTHING]
    hook = webhook(namespace="live", rules=rules, namespaceSelector=only_here)
    # This one stops each request that does not come from the user that the matcher assumes.
    senders = [users.controller(name) for name in ("replicaset", "daemon-set", "statefulset")]
    senders += [users.controller(name) for name in ("deployment", "endpoint", "endpointslice")]
    strangers = webhook(
        "strangers.example.com",
        rules=[rule("pods", "replicasets", "endpoints", "endpointslices", groups=["*"])],
        namespaceSelector=only_here,
        matchConditions=[{"name": "a", "expression": f"!(request.userInfo.username in {senders})"}],
    )
    fixed = load(output(stdin=[configuration(hook), *objects]))[0]
    server.apply(fixed | {"webhooks": [*fixed["webhooks"], strangers]})
    wait_for(lambda: server.fate(*create(pod("a", "live"))) == "intercepted", "the webhooks")
    for workload in objects[1:]:
        server.must(*create(workload))

    def listed(path):
        return server.must("GET", path.format("namespaces/live"))["items"]

    controllers = "deployment,replicaset,daemonset,statefulset,endpoint,endpointslice"
    flags = f"--controllers={controllers}", "--use-service-account-credentials"
    with (
        server.running_beside("kube-controller-manager", *flags),
        server.running_beside("kube-scheduler"),
    ):
        wait_for(
            lambda: sum("nodeName" in each["spec"] for each in listed("/api/v1/{}/pods")) == 4,
            "the pods to be bound",
        )
        wait_for(lambda: listed("/apis/discovery.k8s.io/v1/{}/endpointslices"), "a slice")
        wait_for(lambda: listed("/api/v1/{}/endpoints"), "the Endpoints")
    assert {each["metadata"]["labels"]["app"] for each in listed("/api/v1/{}/pods")} == {"guard"}
    assert len(listed("/apis/apps/v1/{}/replicasets")) == 2
    for real in listed("/api/v1/{}/pods"):
        workload = objects[1 + int(real["metadata"]["labels"]["part"])]
        assert_the_matcher_foresees(real, objects[0], workload)


def assert_the_matcher_foresees(real, service, workload):
    """A condition that spares only a pod like the real one must spare the matcher's."""
    spec, metadata = real["spec"], real["metadata"]
    defaults = ("restartPolicy", "dnsPolicy", "schedulerName", "terminationGracePeriodSeconds")
    tests = [
        f"sets.equivalent(object.metadata.labels.map(k, k), {list(metadata['labels'])})",
        f"object.metadata.ownerReferences[0].kind == '{metadata['ownerReferences'][0]['kind']}'",
        *(f"object.spec.{key} == {spec[key]!r}" for key in defaults),
    ]
    unlike = [{"name": "unlike", "expression": f"!({' && '.join(tests)})"}]
    objects = [configuration(webhook(namespace="live", matchConditions=unlike)), service, workload]
    assert load(output(stdin=objects)) == objects


def test_cert_managers_secrets_are_spared_and_no_others(server):
    wait_for(lambda: not server.blocking_webhook(*create(pod("a", "default"))), "no webhook")
    server.apply(resource("v1", "Namespace", "guard"))
    config = configuration(webhook(rules=EVERYTHING))
    server.apply(narrowed([config, *issued_backend({REPLACES_RENDERED: "tls"})]))

    def fate(name, owner=None):
        secret = resource("v1", "Secret", name, "guard")
        reference = {"apiVersion": "cert-manager.io/v1", "kind": "Certificate", "uid": "1"}
        secret["metadata"]["ownerReferences"] = [reference | {"name": owner}] * bool(owner)
        return server.fate(*create(secret))

    wait_for(lambda: fate("other") == "intercepted", "the webhook")
    assert {fate("tls"), fate("ca-key"), fate("root-x2k4p", "root")} == {"spared"}
    assert fate("unrelated-x2k4p", "unrelated") == "intercepted"


TRANSFORMER = """\
apiVersion: fix-webhooks.fn/v1alpha1
kind: FixWebhooks
metadata:
  name: fix
  annotations:
    config.kubernetes.io/function: "exec: {path: fix-webhooks}"
spec: {exclusionScope: backend}
"""


def test_it_follows_an_overlays_move_and_rename(kustomize, tmp_path):
    account = resource("v1", "ServiceAccount", "runner", "guard")
    objects = [configuration(webhook(rules=EVERYTHING)), account]
    objects += backend(serviceAccountName="runner")
    files = {
        "base/all.yaml": dump(objects),
        "base/kustomization.yaml": "resources: [all.yaml]\ntransformers: [fix.yaml]\n",
        "prod/kustomization.yaml": "resources: [../base]\ntransformers: [fix.yaml]\n"
        "namespace: prod\nnamePrefix: p-\ncommonLabels: {app: other}\n",
        "base/fix.yaml": TRANSFORMER,
        "prod/fix.yaml": TRANSFORMER.replace("spec: {exclusionScope: backend}\n", ""),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    built = succeed(kustomize, "build", *EXEC_FLAGS, tmp_path / "prod")

    [hook] = configurations(load(built))[0]["webhooks"]
    [condition] = hook["matchConditions"]
    for text in ("namespace == 'prod'", "== 'p-runner'", "'^p-guard-", "== 'p-guard'", "'other'"):
        assert text in condition["expression"]
    assert "'guard'" not in condition["expression"] and "namespaceSelector" not in hook
    rules = {found["tags"]["rule"] for found in findings(stdin=built)}
    assert not rules & {"self-deadlock", "stale-exclusion", "broken-condition"}


@pytest.mark.parametrize(("rules", "builds"), [(EVERYTHING, False), ([rule("pods")], True)])
def test_a_generator_stops_at_a_later_rename_that_matters(kustomize, rules, builds, tmp_path):
    (tmp_path / "all.yaml").write_text(dump([configuration(webhook(rules=rules)), *backend()]))
    (tmp_path / "fix.yaml").write_text(TRANSFORMER.replace("spec: {", "spec: {files: [all.yaml], "))
    (tmp_path / "kustomization.yaml").write_text("generators: [fix.yaml]\nnamePrefix: p-\n")
    done = call(kustomize, "build", *EXEC_FLAGS, tmp_path)
    assert (done.returncode == 0) == builds
    assert (b"changes what spares its backend" in done.stderr) != builds
