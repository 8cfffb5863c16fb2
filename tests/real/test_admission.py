"""The matcher and the `invalid` rule against a real API server."""

import random

from fix_webhooks.krm import Stream
from fix_webhooks.model.matcher import Request, intercepts
from fix_webhooks.model.webhook import Webhook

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
    selector,
    term,
    webhook,
)
from .api_server import collection_of, path_of, wait_for

POD_SPEC = {"containers": [{"name": "a", "image": "a"}]}
NAMESPACES = {"plain": {}, "red": {"team": "red"}, "blue": {"team": "blue", "tier": "red"}}
KINDS = {
    "pods": ("v1", "Pod", {"spec": POD_SPEC}),
    "configmaps": ("v1", "ConfigMap", {}),
    "deployments": ("apps/v1", "Deployment", {"spec": backend()[1]["spec"]}),
    "nodes": ("v1", "Node", {}),
    "namespaces": ("v1", "Namespace", {}),
    "clusterroles": ("rbac.authorization.k8s.io/v1", "ClusterRole", {}),
}
ACTIONS = [
    *((verb, name) for name in KINDS for verb in ("CREATE", "UPDATE", "DELETE")),
    *[("CREATE", "pods/binding"), ("UPDATE", "pods/status"), ("UPDATE", "nodes/status")] * 2,
    ("UPDATE", "deployments/status"),
]
METHODS = {"CREATE": "POST", "UPDATE": "PUT", "DELETE": "DELETE"}


def namespace_object(name, labels):
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}


def random_selector(rng, names=()):
    terms = [
        term("team", "In", "red"),
        term("team", "NotIn", "red", "green"),
        term("tier", "Exists"),
        term("tier", "DoesNotExist"),
        *(term(NAME_LABEL, operator, rng.choice(names)) for operator in ("In", "NotIn") if names),
    ]
    shape = rng.random()
    if shape < 0.1:
        return {"matchLabels": {"team": "blue"}}
    return selector(*rng.sample(terms, rng.choice([0, 0, 1, 1, 2])))


def random_rule(rng, operation, group, path):
    name = path.partition("/")[0]
    resources = [path, path, name, "*", "*/*", f"{name}/*", "*/status", "services", "pods/exec"]
    return {
        "operations": rng.choice([[operation], [operation, "CONNECT"], ["*"], ["*"], ["CREATE"]]),
        "apiGroups": rng.choice([[group], [group, "batch"], ["*"], ["*"], ["extensions"], [""]]),
        "apiVersions": rng.choice([["v1"], ["v1", "v2"], ["*"], ["*"], ["v1beta1"]]),
        "resources": [rng.choice(resources)],
        "scope": rng.choice([None, None, "*", "Namespaced", "Cluster"]),
    }


def random_case(rng, name):
    operation, path = rng.choice(ACTIONS)
    plural, _, subresource = path.partition("/")
    api_version, kind, body = KINDS[plural]
    namespace = None if kind in ("Node", "Namespace", "ClusterRole") else rng.choice([*NAMESPACES])
    labels = dict(rng.choice([*NAMESPACES.values()]))
    obj = resource(api_version, kind, name, namespace, **body)
    obj["metadata"]["labels"] = labels
    group = api_version.rpartition("/")[0]
    hook = webhook(
        f"{name}.example.com",
        rules=[random_rule(rng, operation, group, path) for _ in range(rng.randint(1, 2))],
        namespaceSelector=random_selector(rng, [*NAMESPACES, name]),
        objectSelector=random_selector(rng),
        matchPolicy=rng.choice(["Exact", "Equivalent"]),
        # This keeps each webhook to its own request, so that all can be loaded at once.
        matchConditions=[
            {"name": "own", "expression": f"has(request.name) && request.name == '{name}'"}
        ],
    )
    url = collection_of(obj) if (operation, subresource) == ("CREATE", "") else path_of(obj)
    sent = None if operation == "DELETE" else obj
    if subresource == "binding":
        sent, labels = resource("v1", "Binding", name, target={"name": "node"}), {}
    if kind == "Namespace":
        labels = labels | {NAME_LABEL: name}
    namespace_labels = namespace and NAMESPACES[namespace] | {NAME_LABEL: namespace}
    request = Request((operation, group, path), namespace_labels, labels)
    call = (METHODS[operation], f"{url}/{subresource}".rstrip("/"), sent)
    return hook, request, call, obj if url != collection_of(obj) else None


def test_the_matcher_agrees_with_the_server(server):
    rng = random.Random(1)
    cases = [random_case(rng, f"case-{index}") for index in range(1500)]
    for name, labels in NAMESPACES.items():
        server.apply(namespace_object(name, labels))
    for *_, existing in cases:
        if existing:
            server.must("POST", collection_of(existing), existing)
    last = webhook("last.example.com", rules=[rule("secrets")])
    config = configuration(*(hook for hook, *_ in cases), last)
    server.must("POST", collection_of(config), config)
    probe = resource("v1", "Secret", "probe", "plain")
    wait_for(lambda: server.blocking_webhook("POST", collection_of(probe), probe), "the webhooks")

    entries = Stream(dump([config]).encode()).objects[0]["webhooks"].items()
    matches = 0
    for entry, (hook, request, call, _) in zip(entries, cases, strict=False):
        expected = hook["name"] if intercepts(Webhook(entry), request) else None
        assert server.blocking_webhook(*call) == expected, (hook, call)
        matches += bool(expected)
    assert 150 < matches < 1350


def address(**service):
    return {"service": {"name": "a", "namespace": "b"} | service}


def rules(**fields):
    return [rule("pods") | fields]


FIELD_VALUES = {
    "name": [
        "a.b.c",
        "a.b",
        "A.b.c",
        "a_b.c.d",
        "a..b.c",
        "1.2.3",
        "a.b.c.",
        "",
        None,
        "a" * 250 + ".b.cd",
    ],
    "sideEffects": ["NoneOnDryRun", "Some", "Unknown", "none", None],
    "admissionReviewVersions": [
        ["v1beta1"],
        ["v2", "v1"],
        ["v2"],
        ["v1", "v1"],
        ["v1", "V2"],
        [],
        None,
        "v1",
    ],
    "timeoutSeconds": [1, 30, 0, 31, "5", 5.5, True, None],
    "failurePolicy": ["Ignore", "ignore", "", None],
    "matchPolicy": ["Exact", "exact"],
    "reinvocationPolicy": ["IfNeeded", "Always"],
    "unknownField": [1],
    "clientConfig": [
        *({"url": f"https://127.0.0.1{rest}"} for rest in ("", ":1/a", "/?a=b", "/#a", "/?")),
        *({"url": url} for url in ("http://127.0.0.1", "https://a@127.0.0.1", "https://", "")),
        *(address(port=port) for port in (1, 65535, 0, 65536, "443", None)),
        *(address(path=path) for path in ("", "/", "/a/b.c/", "a", "/A", "/a//b", "/a_b", "//")),
        *(
            address() | {"caBundle": ca}
            for ca in ("Cg==", "", "\n", None, "Cg", "Q0\nE=", "a b", "Cg==Cg==")
        ),
        *(address(name=""), address(namespace=None), address(namespace="Not Checked")),
        *({}, None, address() | {"url": "https://127.0.0.1"}, address() | {"url": ""}),
    ],
    "rules": [
        *(None, [], [{}]),
        *(
            rules(operations=v)
            for v in (["*"], ["*", "CREATE"], ["create"], [], ["CONNECT"], ["PATCH"])
        ),
        *(rules(apiGroups=v) for v in (["*", ""], [], ["Any Thing"], [None])),
        *(rules(apiVersions=v) for v in (["*", "v1"], [""], [], ["v1", "v2"])),
        *(rules(scope=v) for v in ("Cluster", "cluster", "*", "", None)),
        *(
            rules(resources=v.split())
            for v in (
                *(
                    "* pods",
                    "pods *",
                    "*/* pods",
                    "*/*",
                    "pods/* pods/exec",
                    "pods/exec pods/*",
                    "",
                ),
                *(
                    "*/scale a/scale",
                    "a/scale */scale",
                    "* pods/exec",
                    "pods pods",
                    "pods/* pods/*",
                ),
            )
        ),
        rules(resources=[""]),
    ],
    "namespaceSelector": [
        *({}, None, [], selector(term("a", "In")), selector(term("a", "Exists", "b"))),
        *(selector(term("a", operator, "b")) for operator in ("NotIn", "notin", "Equals")),
        *(selector(term("a", "In", v)) for v in ("", True, 1, "a b", "a" * 63, "a" * 64, "-a")),
        *(selector(term(k, "Exists")) for k in ("a.b/C_d", "A.b/c", "a/b/c", "/a", "", "a" * 64)),
    ],
    "objectSelector": [
        {"matchLabels": labels} for labels in ({"a": "b"}, {"a": 1}, {"a b": "c"}, {"a": None})
    ],
    "matchConditions": [
        *([{"name": f"c{n}", "expression": "true"} for n in range(count)] for count in (64, 65)),
        *(
            [{"name": n, "expression": e}]
            for n, e in (("a/b", "true"), ("a b", "true"), ("a", " "), ("", "true"))
        ),
        [{"name": "a", "expression": "true"}] * 2,
    ],
}


def validation_cases():
    for kind in ("Validating", "Mutating"):
        for field, values in FIELD_VALUES.items():
            yield from (configuration(webhook() | {field: value}, kind=kind) for value in values)
    yield from (configuration(), configuration(webhook(), webhook()), configuration(name="Upper"))
    yield from (configuration(labels={"a": v}) for v in ("b", "b c", 1))
    yield from (
        configuration(annotations={k: v}) for k, v in (("a", "b c"), ("a", 1), ("a b", "c"))
    )
    yield configuration() | {"webhooks": None}
    yield configuration() | {"webhook": []}
    yield configuration(webhook()) | {"apiVersion": "admissionregistration.k8s.io/v1beta1"}


def test_invalid_agrees_with_the_server(server):
    verdicts, disagreements = [], []
    for config in validation_cases():
        url = f"{collection_of(config)}?dryRun=All&fieldValidation=Strict"
        status, answer = server.request("POST", url, config)
        ours = [f["message"] for f in findings(stdin=[config]) if f["tags"]["rule"] == "invalid"]
        verdicts.append(status < 300)
        if verdicts[-1] == bool(ours):
            disagreements.append(ours or answer["message"])
    assert disagreements == []
    assert min(verdicts.count(True), verdicts.count(False)) > 100


def assert_frees_only_its_namespace(server, manifests, own):
    [deployment] = [obj for obj in load(manifests) if obj["kind"] == "Deployment"]
    for namespace in (own, "elsewhere"):
        server.apply(namespace_object(namespace, {}))

    def blocker(namespace):
        pod = resource("v1", "Pod", "probe", namespace, spec=POD_SPEC)
        pod["metadata"]["labels"] = deployment["spec"]["template"]["metadata"]["labels"]
        return server.blocking_webhook("POST", collection_of(pod), pod)

    wait_for(lambda: not blocker(own), "the earlier webhooks to go")
    as_helm_leaves_it = configurations(load(manifests))[-1]
    server.apply(as_helm_leaves_it)
    hook = as_helm_leaves_it["webhooks"][0]["name"]
    wait_for(lambda: blocker(own) == hook, "the deadlock")

    server.apply(*configurations(load(output(stdin=manifests))))
    wait_for(lambda: not blocker(own), "the exclusion")
    assert blocker("elsewhere") == hook


def test_the_fix_frees_only_the_backends_own_namespace(server):
    manifests = dump([*backend(), configuration(webhook(), kind="Mutating")])
    assert_frees_only_its_namespace(server, manifests, "guard")
