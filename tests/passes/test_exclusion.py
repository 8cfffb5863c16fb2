"""Which exclusion a webhook gets, and what a later run makes of it."""

import subprocess
import sys

import pytest

from fix_webhooks.model.exclusions import SELF_RECORD
from fix_webhooks.model.secrets import REPLACES_RENDERED
from fix_webhooks.model.sparing import CONDITION_NAME

from ..support import (
    CASES,
    NAME_LABEL,
    backend,
    command,
    configuration,
    configurations,
    dump,
    excluded,
    findings,
    load,
    output,
    resource,
    rule,
    selector,
    term,
    webhook,
)

NARROW = "--set=exclusionScope=backend"
EVERYTHING = [rule("*/*", groups=["*"], operations=["*"])]


def case(name):
    return (CASES / f"exclusion/{name}.yaml").read_text()


def fixed(objects, *flags):
    return load(output(*flags, stdin=objects))


def hook_of(objects):
    return configurations(objects)[0]["webhooks"][0]


def sparing(objects):
    found = hook_of(objects).get("matchConditions", [])
    return "".join(each["expression"] for each in found if each["name"] == CONDITION_NAME)


def severities(objects, rule_id="self-deadlock"):
    return [f["severity"] for f in findings(stdin=objects) if f["tags"]["rule"] == rule_id]


def moved(objects, namespace):
    hook_of(objects)["clientConfig"]["service"]["namespace"] = namespace
    for obj in objects:
        if "namespace" in obj["metadata"]:
            obj["metadata"]["namespace"] = namespace
    return objects


def conditional(expression, **fields):
    conditions = [{"name": "only", "expression": expression}]
    return configuration(webhook(matchConditions=conditions, **fields))


@pytest.mark.parametrize(
    ("name", "namespace"), [("token", "demo"), ("endpoints", "demo"), ("host-network", "widgets")]
)
def test_a_deadlock_is_found_and_cured(name, namespace):
    assert severities(case(name)) == ["error"]
    result = fixed(case(name))
    assert excluded(hook_of(result)) == [namespace]
    assert severities(result) == []


def test_a_condition_that_spares_the_backend_needs_no_exclusion():
    assert output(stdin=case("condition-spares")).decode() == case("condition-spares")
    assert findings(stdin=case("condition-spares")) == []


def test_without_the_pods_it_excludes_and_says_what_it_could_not_tell():
    done = command(stdin=case("pods-not-in-input"))
    assert excluded(hook_of(load(done.stdout))) == ["guard"]
    assert "cannot tell: its objectSelector reads the label app" in done.stderr
    assert severities(case("pods-not-in-input")) == ["warning"]


@pytest.mark.parametrize(
    ("wanted", "severity"),
    [
        (term("app", "NotIn", "guard"), []),
        (term("app", "In", "guard"), ["error"]),
        (term("skip", "DoesNotExist"), ["warning"]),
        (term("inject", "Exists"), ["warning"]),
    ],
)
def test_a_service_alone_tells_only_the_labels_that_it_selects(wanted, severity):
    objects = [configuration(webhook(objectSelector=selector(wanted))), backend()[0]]
    assert severities(objects) == severity


@pytest.mark.parametrize(
    ("expression", "severity"),
    [
        ("request.namespace != 'guard'", []),
        ("request.namespace != 'other'", ["error"]),
        ("!request.userInfo.username.startsWith('system:serviceaccount:kube-system:')", []),
        ("!('system:nodes' in request.userInfo.groups)", ["error"]),
        ("object.spec.serviceAccountName != 'default'", []),
        ("object.spec.restartPolicy == 'Always'", ["error"]),
        ("has(object.spec.hostNetwork)", []),
        ("object.spec.hostNetwork == true", ["error"]),  # it fails, and the policy applies
        ("object.spec.containers.all(c, c.image != 'guard')", []),
        ("!object.metadata.name.startsWith('guard-')", []),
        ("object.metadata.ownerReferences.exists(o, o.kind == 'DaemonSet')", []),
        ("!('pod-template-hash' in object.metadata.labels)", []),
        ("object.spec.containers.exists(c, has(c.imagePullPolicy))", ["warning"]),
        ("object.?status.?phase.orValue('') == 'Pending'", ["warning"]),
        ("has(object.metadata.uid)", ["warning"]),
        ("authorizer.group('').resource('pods').check('skip').allowed()", ["warning"]),
        ("authorizer.path('/a').check('get').allowed() && request.namespace != 'guard'", []),
        ("authorizer.path('/a').check('get').allowed() || object.kind == 'Pod'", ["error"]),
        ("quantity('1Gi').isLessThan(quantity('1Mi'))", ["warning"]),
        ("request.userInfo.groups.indexOf('a') > 0", ["warning"]),
        ("object.kind == 'object.status'", []),
        ("object.kind ==", ["warning"]),
    ],
)
def test_what_a_condition_makes_of_the_backends_pod(expression, severity):
    objects = [conditional(expression), *backend(hostNetwork=False)]
    assert severities(objects) == severity
    assert excluded(hook_of(fixed(objects))) == ["guard"] * len(severity)


def test_a_mutating_webhook_is_called_before_a_pod_has_its_name():
    config = conditional("has(object.metadata.name) || has(request.name)")
    assert severities([config, *backend()]) == ["error"]
    assert severities([config | {"kind": "MutatingWebhookConfiguration"}, *backend()]) == []


@pytest.mark.parametrize(
    ("expression", "severity"),
    [
        ("object.kind != 'Pod'", []),
        ("request.namespace == 'guard'", ["error"]),
        ("has(object.metadata.labels)", ["warning"]),
        ("object.?spec.?hostNetwork.orValue(false)  == true", ["warning"]),
        ("request.?userInfo.username.orValue('') == 'a'", ["warning"]),
    ],
)
def test_what_a_condition_makes_of_pods_that_are_not_in_the_input(expression, severity):
    assert severities([conditional(expression)]) == severity


def test_cel_is_imported_only_for_a_condition_that_matters(tmp_path):
    def imports_cel(*objects):
        (tmp_path / "in.yaml").write_text(dump([*objects, *backend()]))
        call = [sys.executable, "-Ximporttime", "-m", "fix_webhooks", tmp_path / "in.yaml"]
        return b"cel_expr_python" in subprocess.run(call, capture_output=True, check=True).stderr

    assert imports_cel(conditional("true"))
    assert not imports_cel(conditional("true", rules=[rule("widgets")]))
    assert not imports_cel(conditional("true", objectSelector={"matchLabels": {"a": "b"}}))
    assert not imports_cel(fixed([configuration(webhook()), *backend()], NARROW)[0])


ONLY_ITS_OWN = {"matchLabels": {NAME_LABEL: "guard"}}


@pytest.mark.parametrize(
    ("namespaces", "is_narrow"),
    [
        ({"matchLabels": {"inject": "on"}}, True),
        (selector(term("inject", "Exists")), True),
        (selector(term(NAME_LABEL, "In", "guard", "other")), True),
        (ONLY_ITS_OWN, True),
        (selector(term("inject", "NotIn", "off")), False),
        (selector(term(NAME_LABEL, "Exists")), False),
    ],
)
def test_a_namespace_that_opts_in_keeps_its_webhook(namespaces, is_narrow):
    namespace = resource("v1", "Namespace", "guard")
    namespace["metadata"]["labels"] = {"inject": "on"}
    result = fixed([configuration(webhook(namespaceSelector=namespaces)), namespace, *backend()])
    assert (bool(sparing(result)), not excluded(hook_of(result))) == (is_narrow, is_narrow)
    assert severities(result) == []
    assert "changed:" not in command(stdin=result).stderr


def test_the_opted_in_case_is_spared_by_label():
    result = fixed(case("opted-in-namespace"))
    assert hook_of(result)["namespaceSelector"] == {"matchLabels": {"inject": "enabled"}}
    assert "object.metadata.labels['app'] == 'guard'" in sparing(result)


def evaluated(objects):
    """Under another name the condition is not known as the fix's own, so it is run."""
    hook_of(objects)["matchConditions"][-1]["name"] = "renamed"
    return objects


@pytest.mark.parametrize("kind", ["Deployment", "DaemonSet", "StatefulSet", "ReplicaSet", "Pod"])
def test_the_matcher_finds_that_the_condition_spares_each_kind_of_workload(kind):
    service, workload = backend()
    workload["kind"] = kind
    if kind == "Pod":
        workload = resource(
            "v1", "Pod", "guard", "guard", spec=workload["spec"]["template"]["spec"]
        )
        workload["metadata"]["labels"] = {"app": "guard"}
    result = evaluated(fixed([configuration(webhook(rules=EVERYTHING)), service, workload], NARROW))
    assert severities(result) == severities(result, "broken-condition") == []
    assert severities(moved(result, "other")) == ["error"]


def test_it_never_falls_back_to_the_namespace_in_silence():
    refused = command(NARROW, stdin=[configuration(webhook())])
    assert refused.exit_code == 1 and "add the Service and its workload" in refused.stderr
    no_rules = [configuration(webhook(rules=[]))]
    assert command(NARROW, "--set=selfExclusion=always", stdin=no_rules).exit_code == 1
    assert "'pods'" in sparing(fixed([*no_rules, *backend()], NARROW, "--set=selfExclusion=always"))
    named = selector(term(NAME_LABEL, "In", "guard", "other"))
    widened = command(stdin=[configuration(webhook(namespaceSelector=named))])
    assert excluded(hook_of(load(widened.stdout))) == ["guard"]
    assert "warning" in widened.stderr and "opts in, yet is excluded whole" in widened.stderr
    full = [{"name": f"c{n}", "expression": "true"} for n in range(64)]
    crowded = command(NARROW, stdin=[configuration(webhook(matchConditions=full)), *backend()])
    assert crowded.exit_code == 1 and "as many match conditions" in crowded.stderr


@pytest.mark.parametrize("flags", [[], ["--set=selfExclusion=never"]])
@pytest.mark.parametrize("objects_kept", [3, 1], ids=["with its backend", "alone"])
def test_the_condition_follows_a_move(flags, objects_kept):
    first = fixed([configuration(webhook(rules=EVERYTHING)), *backend()], NARROW)
    expected = sparing(first).replace("namespace == 'guard'", "namespace == 'prod'")
    after = moved(first, "prod")[:objects_kept]
    assert severities(after, "stale-exclusion") == ["warning"]
    second = fixed(after, *flags)
    assert (sparing(second), excluded(hook_of(second))) == (expected, [])
    assert severities(second, "stale-exclusion") == []
    assert "changed:" not in command(*flags, stdin=second).stderr


def test_exclusion_scope_narrows_a_recorded_exclusion_but_not_the_users_own():
    recorded = fixed(fixed([configuration(webhook()), *backend()]), NARROW)
    assert sparing(recorded) and not excluded(hook_of(recorded))
    assert "annotations" not in recorded[0]["metadata"]
    own = selector(term(NAME_LABEL, "NotIn", "guard"))
    objects = [configuration(webhook(namespaceSelector=own)), *backend()]
    assert fixed(objects, NARROW) == objects


def test_a_move_into_the_only_selected_namespace_leaves_a_selector_that_matches():
    first = fixed(case("moved-into-selected"), "--set=selfExclusion=always")
    assert excluded(hook_of(first)) == ["sys"]
    done = command(stdin=moved(first, "prod"))
    assert excluded(hook_of(load(done.stdout))) == []
    assert "warning" in done.stderr and "it selects only prod" in done.stderr

    service, workload = backend("prod")
    service["metadata"]["name"] = "svc"
    with_pods = fixed([*first, service, workload])
    assert sparing(with_pods) and excluded(hook_of(with_pods)) == []


@pytest.mark.parametrize("namespace", ["guard", "prod"])
@pytest.mark.parametrize(("resource_name", "comes_back"), [("pods", True), ("widgets", False)])
def test_a_deleted_term_comes_back_only_if_it_is_needed(namespace, resource_name, comes_back):
    record = {SELF_RECORD: "hook.example.com=guard"}
    hook = webhook(namespace=namespace, rules=[rule(resource_name)])
    result = fixed([configuration(hook, annotations=record)])
    assert excluded(hook_of(result)) == [namespace] * comes_back


def test_copies_that_merge_keep_the_condition():
    first = fixed([configuration(webhook()), *backend()], NARROW)
    hook_copy = configuration(webhook(), annotations={"helm.sh/hook": "pre-install"})
    merged = fixed([hook_copy, *first])
    assert len(configurations(merged)) == 1
    assert (sparing(merged), excluded(hook_of(merged))) == (sparing(first), [])


@pytest.mark.parametrize(
    ("step", "rules", "exit_code"),
    [
        ("namePrefix: p-", EVERYTHING, 1),
        ("namePrefix: p-", [rule("pods")], 0),
        ("commonLabels: {app: other}", [rule("pods")], 1),
        ("labels: [{pairs: {app: other}, includeSelectors: true}]", [rule("pods")], 1),
        ("commonLabels: {app: guard, team: a}", EVERYTHING, 0),
    ],
)
def test_a_kustomization_that_would_defeat_the_condition_stops_it(step, rules, exit_code, tmp_path):
    (tmp_path / "all.yaml").write_text(dump([configuration(webhook(rules=rules)), *backend()]))
    (tmp_path / "kustomization.yaml").write_text(f"resources: [all.yaml]\n{step}\n")
    done = command(NARROW, "--diff", tmp_path)
    assert done.exit_code == exit_code
    assert ("changes what spares its backend" in done.stderr) == bool(exit_code)


def cert_manager(kind, name, **spec):
    return resource("cert-manager.io/v1", kind, name, "guard", spec=spec)


def issued_backend(annotations):
    serving = cert_manager("Certificate", "tls", secretName="tls", issuerRef={"name": "ca"})
    serving["metadata"]["annotations"] = annotations
    return [
        *backend(volumes=[{"name": "tls", "secret": {"secretName": "tls"}}]),
        serving,
        cert_manager("Issuer", "ca", ca={"secretName": "ca-key"}),
        cert_manager("Certificate", "root", secretName="ca-key", issuerRef={"name": "self"}),
        cert_manager("Issuer", "self", selfSigned={}),
        cert_manager("Certificate", "unrelated", secretName="other", issuerRef={"name": "ca"}),
    ]


@pytest.mark.parametrize(
    "name", ["secrets", "issuers", "certificates/status", "certificaterequests/status"]
)
def test_cert_managers_writes_count_once_it_replaces_a_rendered_secret(name):
    config = configuration(webhook(rules=[rule(name, groups=["*"], operations=["UPDATE"])]))
    assert severities([config, *issued_backend({})]) == []
    objects = [config, *issued_backend({REPLACES_RENDERED: "tls"})]
    assert severities(objects) == ["error"]
    assert excluded(hook_of(fixed(objects))) == ["guard"]
    assert severities(evaluated(fixed(objects, NARROW))) == []


def test_the_condition_spares_the_whole_chain_of_issuers_and_no_other_certificate():
    objects = [configuration(webhook(rules=EVERYTHING)), *issued_backend({REPLACES_RENDERED: "a"})]
    expression = sparing(fixed(objects, NARROW))
    for name in ("tls", "ca", "ca-key", "root", "self"):
        assert f"request.name == '{name}'" in expression
    assert "o.name == 'root'" in expression and "unrelated" not in expression


def test_a_host_network_backend_is_one_whose_certificate_the_server_trusts():
    workload, secret, config = load(case("host-network"))
    strangers = [
        [workload | {"spec": backend("widgets", hostNetwork=True)[1]["spec"]}, secret],
        [workload, secret | {"data": {"ca.crt": hook_of([config])["clientConfig"]["caBundle"]}}],
        [load(case("host-network").replace("hostNetwork: true", "hostNetwork: false"))[0], secret],
    ]
    for objects in strangers:
        done = command(stdin=[*objects, config])
        assert "changed:" not in done.stderr and "warning" in done.stderr

    del hook_of([config])["clientConfig"]["caBundle"]
    config["metadata"]["annotations"] = {"cert-manager.io/inject-ca-from": "widgets/serving"}
    spec = {"secretName": "widget-tls"}
    issued = resource("cert-manager.io/v1", "Certificate", "serving", "widgets", spec=spec)
    assert excluded(hook_of(fixed([workload, issued, config]))) == ["widgets"]
    assert "labels['app'] == 'widget'" in sparing(fixed([workload, issued, config], NARROW))
