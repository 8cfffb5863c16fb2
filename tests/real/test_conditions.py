"""Match conditions, as this project and a real API server evaluate them."""

import random
from collections import Counter

from fix_webhooks.krm import Stream
from fix_webhooks.model import users
from fix_webhooks.model.conditions import fault_of
from fix_webhooks.model.matcher import Answer, Request, judge
from fix_webhooks.model.webhook import Webhook

from ..support import (
    NAME_LABEL,
    backend,
    configuration,
    dump,
    resource,
    rule,
    selector,
    term,
    webhook,
)
from .api_server import collection_of, path_of, wait_for

EVERYTHING = [rule("*/*", groups=["*"], operations=["*"])]
USERS = [users.controller("replicaset"), "system:serviceaccount:red:deployer"]
LABELS = "object.metadata.labels"
TESTS = [
    *("true", "request.dryRun || true", "request.operation == 'CREATE'"),
    "request.operation in ['UPDATE', 'DELETE']",
    *("has(request.namespace)", "request.namespace == 'red'", "request.namespace.size() > 3"),
    *("request.?namespace.orValue('') == 'blue'", "request.name.matches('[0-4]$')"),
    *("has(request.subResource)", "request.subResource == 'status'"),
    "request.?requestSubResource.orValue('') in ['exec', 'binding']",
    *("request.resource.resource == 'pods'", "request.resource.group == ''"),
    *("request.requestResource.version == 'v1'", "request.kind.kind.startsWith('Pod')"),
    *("request.requestKind.group != 'apps'", "request.kind.kind.lowerAscii() == 'binding'"),
    "request.userInfo.username.startsWith('system:serviceaccount:kube-system:')",
    "request.userInfo.username.split(':')[2] == 'red'",
    "'system:serviceaccounts:red' in request.userInfo.groups",
    "request.userInfo.groups.exists(g, g.endsWith('kube-system'))",
    "sets.intersects(request.userInfo.groups, ['system:nodes', 'system:serviceaccounts:red'])",
    *("object == null", "oldObject != null", "object.kind == 'Pod'", "oldObject.kind == 'Pod'"),
    *("has(object.metadata)", "has(oldObject.metadata)", f"has({LABELS})", "has(object.spec)"),
    *(f"'team' in {LABELS}", f"{LABELS}.team == 'red'", f"{LABELS}['tier'] != 'red'"),
    *(f"has({LABELS}.team)", f"size({LABELS}) > 1", f"{LABELS}.all(k, k.size() == 4)"),
    *(f"{LABELS}.exists(k, v, v == 'blue')", f"{LABELS}.exists_one(k, {LABELS}[k] == 'red')"),
    f"{LABELS}.map(k, k.upperAscii()).filter(k, k.contains('T')).size() == 2",
    "object.?metadata.?labels.?team.orValue('none') == 'red'",
    "oldObject.?metadata.labels[?'tier'].hasValue()",
    "object[?'kind'].orValue('') == 'Node'",
    "object.metadata.?annotations['example.com/skip'].orValue('') != 'true'",
    "object.metadata.?labels.optMap(l, !('tier' in l)).orValue(true)",
    "object.metadata.?annotations.optFlatMap(a, a[?'example.com/skip']).hasValue()",
    "(object != null ? object : oldObject).metadata.name.startsWith('pair')",
    "[object, oldObject].exists(o, o != null && o.kind == 'ConfigMap')",
    "object.metadata.labels == oldObject.metadata.labels",
    "object.metadata.name.find('[0-9]+').size() == 3",
    "object.metadata.name.findAll('[0-9]').map(d, int(d)).sum() > 10",
    "object.metadata.name.findAll('[0-9]').isSorted()",
    "object.metadata.name.findAll('[0-9]').map(d, int(d)).max() == 9",
    "object.metadata.name.replace('pair-', '').substring(0, 1) < '5'",
    "'%s/%s'.format([request.operation, request.resource.resource]) == 'CREATE/pods'",
    "object.spec.containers.exists(c, c.image.indexOf('a') == 0)",
    *("object.spec.hostNetwork == true", "object.spec.replicas >= 2", "object.spec.replicas < 2.5"),
    *("object.spec.?replicas.orValue(1) == 2.0", "object.data.key == 'object.kind'"),
    *("object.metadata.name == 1", "namespaceObject == null", "has(namespaceObject.metadata)"),
    "namespaceObject.metadata.name == 'red'",
]
POD = {"spec": {"containers": [{"name": "a", "image": "a"}]}}
KINDS = {
    "pods": ("v1", "Pod", POD),
    "configmaps": ("v1", "ConfigMap", {"data": {"key": "object.kind"}}),
    "deployments": ("apps/v1", "Deployment", {"spec": backend()[1]["spec"]}),
    "nodes": ("v1", "Node", {}),
    "namespaces": ("v1", "Namespace", {}),
}
ACTIONS = [
    *((operation, name) for name in KINDS for operation in ("CREATE", "UPDATE", "DELETE")),
    *[("CREATE", "pods/binding"), ("UPDATE", "pods/status"), ("CONNECT", "pods/exec")] * 2,
]
METHODS = {"CREATE": "POST", "UPDATE": "PUT", "DELETE": "DELETE", "CONNECT": "POST"}


def random_expression(rng, depth=2):
    shape = rng.choice(["{}", "!({})", "({}) && ({})", "({}) || ({})", "({}) ? ({}) : ({})"])
    if depth == 0 or shape == "{}":
        return rng.choice(TESTS)
    return shape.format(*(random_expression(rng, depth - 1) for _ in range(3)))


def random_request(server, rng, name):
    """The request for the matcher, and the call that sends it. The server fills in the object."""
    operation, path = rng.choice(ACTIONS)
    plural, _, subresource = path.partition("/")
    api_version, kind, body = KINDS[plural]
    namespace = None if kind in ("Node", "Namespace") else rng.choice(["red", "blue"])
    obj = resource(api_version, kind, name, namespace, **body)
    obj["metadata"]["labels"] = rng.choice([{}, {"team": "red"}, {"team": "blue", "tier": "red"}])
    obj["metadata"]["annotations"] = rng.choice([{}, {"example.com/skip": "true"}])
    is_new = (operation, subresource) == ("CREATE", "")
    seen = server.must("POST", collection_of(obj) + "?dryRun=All" * is_new, obj)
    url, sent = (collection_of(obj), obj) if is_new else (path_of(obj), seen)
    if subresource == "binding":
        seen = sent = resource("v1", "Binding", name, namespace, target={"name": "node"})
    elif subresource == "exec":
        seen = {"apiVersion": "v1", "kind": "PodExecOptions", "command": ["ls"], "stdout": True}
    request = Request(
        (operation, api_version.rpartition("/")[0], path),
        namespace and {NAME_LABEL: namespace},
        seen.get("metadata", {}).get("labels", {}),
        name=name,
        object=seen,
        user=rng.choice(USERS),
    )
    body = sent if operation in ("CREATE", "UPDATE") else None
    return request, (METHODS[operation], f"{url}/{subresource}".rstrip("/"), body, request.user)


def conditions(*expressions):
    return [{"name": f"c{n}", "expression": text} for n, text in enumerate(expressions)]


def fate(entry, request):
    verdict = judge(Webhook(entry), request)
    if verdict.answer == Answer.INTERCEPTS:
        return "failed" if verdict.reason else "intercepted"
    return "spared" if verdict.answer == Answer.SPARES else verdict.reason


def random_pair(server, rng, index):
    name = f"pair-{index}"
    own = f"has(request.name) && request.name == '{name}'"  # so that many can be loaded at once
    tried = [TESTS[index // 2 % len(TESTS)]] if index % 2 else [random_expression(rng)]
    tried += [random_expression(rng, 1)] * (index % 10 == 0)
    hook = webhook(f"{name}.example.com", rules=EVERYTHING, matchConditions=conditions(own, *tried))
    if index % 7 == 0:
        hook["objectSelector"] = selector(term("tier", "DoesNotExist"))
    return hook, *random_request(server, rng, name)


def load_webhooks(server, hooks):
    last = webhook(f"after-{hooks[-1]['name']}", rules=[rule("secrets")])
    config = configuration(*hooks, last)
    server.apply(config)
    probe = resource("v1", "Secret", "probe", "red")
    url = collection_of(probe)
    wait_for(lambda: server.blocking_webhook("POST", url, probe) == last["name"], "the webhooks")
    return Stream(dump([config]).encode()).objects[0]["webhooks"].items()


def test_conditions_agree_with_the_server(server):
    rng = random.Random(1)
    for name in ("red", "blue"):
        server.apply(resource("v1", "Namespace", name))
    server.apply(
        resource("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "conditions")
        | {"roleRef": {"kind": "ClusterRole", "name": "cluster-admin"}}
        | {"subjects": [{"kind": "User", "name": user} for user in USERS]}
    )
    fates, disagreements = Counter(), []
    for start in range(0, 1200, 100):
        pairs = [random_pair(server, rng, index) for index in range(start, start + 100)]
        entries = load_webhooks(server, [hook for hook, *_ in pairs])
        for entry, (hook, request, call) in zip(entries, pairs, strict=False):
            ours, real = fate(entry, request), server.fate(*call)
            fates[real] += 1
            if ours != real:
                disagreements.append((hook["matchConditions"][1:], str(request), ours, real))
    assert disagreements == []
    assert min(fates[each] for each in ("intercepted", "spared", "failed")) > 150


def test_a_fault_is_found_where_the_server_refuses_an_expression(server):
    refused = [
        *("1 +", "object.kind = 'Pod'", "'a", "objct.kind == 'Pod'", "params.on == true"),
        *("request.name + 'a'", "'true'", "object.spec.hostNetwork", "has(object)"),
    ]
    accepted = [
        *("request.dryRun", "1 < 1.5", "quantity('1Gi').isGreaterThan(quantity('1Mi'))"),
        "!authorizer.group('').resource('pods').check('create').allowed()",
        "authorizer.requestResource.check('skip').allowed()",
        *("url('https://a.b/c').getHost() == 'a.b'", "ip.isCanonical('10.0.0.1')"),
        *("!format.dns1123Label().validate('a').hasValue()", "['a'].indexOf('a') == 0"),
        *("isSemver('1.0.0')", "type(object) == map", "true // done", *TESTS),
    ]
    for expression in refused + accepted:
        config = configuration(webhook(matchConditions=conditions(expression)))
        status, answer = server.request("POST", f"{collection_of(config)}?dryRun=All", config)
        assert (status < 300) == (expression in accepted), (expression, answer.get("message"))
        assert bool(fault_of(expression)) == (expression in refused), expression
