"""Each writer's change is made on a real API server, and the rules are applied to both sides."""

import copy
import json
import re
from typing import NamedTuple

import jsonpointer
import pytest
import yaml

from fix_webhooks.model.writers import WRITERS

from ..pki import b64, chain, install, pod_of
from ..support import (
    NAME_LABEL,
    backend,
    command,
    configuration,
    dump,
    load,
    output,
    resource,
    rule,
    selector,
    term,
    webhook,
)
from .api_server import path_of, wait_for
from .tools import succeed

TOOLS = ["argocd", "argocd-cm", "fleet", "flux"]
NAME = "hook.istio.io"
OWN_TERM = term(NAME_LABEL, "NotIn", "guard")
AKS_TERMS = [
    term("control-plane", "NotIn", "true"),
    term("kubernetes.azure.com/managedby", "NotIn", "aks"),
]
RBAC = "rbac.authorization.k8s.io/v1"


def terms(hook):
    return hook["namespaceSelector"].setdefault("matchExpressions", [])


def inject(hook):
    hook["clientConfig"]["caBundle"] = "TkVX"


def inject_and_close(hook):
    inject(hook)
    hook["failurePolicy"] = "Fail"


def knative(hook):
    inject(hook)
    hook["rules"] = [rule("gadgets")]
    hook["reinvocationPolicy"] = "IfNeeded"
    hook["clientConfig"]["service"]["path"] = "/defaulting"
    terms(hook).insert(0, term("webhooks.knative.dev/exclude", "DoesNotExist"))


class Case(NamedTuple):
    write: object
    others: list = ()
    metadata: dict | None = None
    kind: str = "Validating"
    flags: tuple = ()
    owns: tuple = ()
    annotates: dict | None = None

    def run(self, config):
        self.write(config["webhooks"][0])
        if self.annotates:
            config["metadata"]["annotations"] |= self.annotates


CERTGEN = {
    "containers": [{"args": ["patch", "--webhook-name", NAME, "--patch-failure-policy=Fail"]}]
}
KNATIVE = {"env": [{"name": "CONFIG_LOGGING_NAME"}, {"name": "SYSTEM_NAMESPACE"}]}
MAY_PATCH = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["patch"], "resourceNames": [NAME]}
CASES = {
    "cert-manager": Case(
        inject, metadata={"annotations": {"cert-manager.io/inject-ca-from": "a/b"}}
    ),
    "OpenShift's service CA": Case(
        inject, metadata={"annotations": {"service.beta.openshift.io/inject-cabundle": "true"}}
    ),
    "kube-webhook-certgen": Case(
        inject_and_close, [resource("batch/v1", "Job", "a", spec={"template": {"spec": CERTGEN}})]
    ),
    "istiod": Case(inject_and_close, metadata={"labels": {"istio.io/rev": "default"}}),
    "knative/pkg": Case(knative, backend(container=KNATIVE), kind="Mutating", owns=("rules",)),
    "the operator itself": Case(inject, [resource(RBAC, "ClusterRole", "a", rules=[MAY_PATCH])]),
    "OpenKruise": Case(
        inject,
        [resource(RBAC, "ClusterRole", "a", rules=[MAY_PATCH])],
        metadata={"annotations": {"template": "", "other": "a"}},
        annotates={"template": "[]"},
    ),
    "AKS": Case(lambda hook: terms(hook).extend(AKS_TERMS), flags=("--set=platform=aks",)),
}
TAMPERING = {
    "rules": lambda hook: hook["rules"][0].update(operations=["DELETE"]),
    "new term": lambda hook: terms(hook).append(term("skip", "DoesNotExist")),
    "wider term": lambda hook: next(t for t in terms(hook) if t == OWN_TERM)["values"].append("x"),
    "objectSelector": lambda hook: hook["objectSelector"]["matchLabels"].update(a="other"),
    "service": lambda hook: hook["clientConfig"]["service"].update(name="other"),
}


def manifest(case, **fields):
    hook = webhook(
        NAME,
        ca="Cg==",
        failurePolicy="Ignore",
        rules=[rule("widgets", scope="*")],
        namespaceSelector=selector(OWN_TERM),
        objectSelector={"matchLabels": {"a": "b"}},
    )
    hook["clientConfig"]["service"]["path"] = "/"
    hook |= {"reinvocationPolicy": "Never"} if case.kind == "Mutating" else {}
    return configuration(hook | fields, name=NAME, kind=case.kind, **case.metadata or {})


def normalized(tool, fragment, obj):
    """The object with the rules applied, as the tool applies them."""
    obj = copy.deepcopy(obj)
    group, kind, name = obj["apiVersion"].rpartition("/")[0], obj["kind"], obj["metadata"]["name"]
    facts = {"group": group, "kind": kind, "name": name, "apiVersion": obj["apiVersion"]}
    facts["namespace"] = obj["metadata"].get("namespace", "")
    if tool == "argocd-cm":
        key = f"resource.customizations.ignoreDifferences.{group}_{kind}".replace("._", ".")
        rules = [yaml.safe_load(fragment["data"].get(key, "{}"))]
    elif tool == "flux":
        rules = fragment["spec"]["driftDetection"]["ignore"]
        rules = [r for r in rules if all(re.fullmatch(v, facts[k]) for k, v in r["target"].items())]
    else:
        rules = (
            fragment["diff"]["comparePatches"]
            if tool == "fleet"
            else fragment["spec"]["ignoreDifferences"]
        )
        rules = [
            r for r in rules if all(r.get(key, value) == value for key, value in facts.items())
        ]
    for found in rules:
        for expression in found.get("jqPathExpressions", []):
            obj = json.loads(succeed("jq", f"del({expression})", stdin=json.dumps(obj)))
        for pointer in found.get("jsonPointers", []) + found.get("paths", []):
            if jsonpointer.resolve_pointer(obj, pointer, None) is not None:
                parent, last = jsonpointer.JsonPointer(pointer).to_last(obj)
                del parent[last]
    return obj


def differs(git, live, key=""):
    """Fields that git does not declare are skipped, except within a selector or the rules."""
    if isinstance(git, dict) and not key.endswith("Selector"):
        return any(differs(value, (live or {}).get(name), name) for name, value in git.items())
    if key in ("webhooks", "containers", "volumes", "ports"):
        return len(git) != len(live) or any(map(differs, git, live))
    return git != live


def drifts(tool, fragment, git, live):
    return differs(normalized(tool, fragment, git), normalized(tool, fragment, live))


def test_every_writer_has_a_case():
    assert {writer.name for writer in WRITERS} == CASES.keys()


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("writer", CASES)
def test_rules_hide_the_writer_and_nothing_else(server, writer, tool):
    case = CASES[writer]
    git = manifest(case)
    printed = output("drift", "--for", tool, *case.flags, stdin=[git, *case.others])
    assert f"written by {writer}".encode() in printed
    [fragment] = load(printed)
    assert not differs(git, server.apply(git))
    live = server.update(git, case.run, "writer")
    assert differs(git, live)
    assert not drifts(tool, fragment, git, live)

    for name, tamper in TAMPERING.items():
        tampered = copy.deepcopy(live)
        tamper(tampered["webhooks"][0])
        tampered = server.must("PUT", f"{path_of(git)}?dryRun=All", tampered)
        # A pointer cannot pick out a term that shifts the others, so it takes the whole list.
        shares_list = writer == "knative/pkg" and "term" in name and tool in ("fleet", "flux")
        assert drifts(tool, fragment, git, tampered) == (
            name not in case.owns and not shares_list
        ), name


@pytest.mark.parametrize("tool", ["argocd", "argocd-cm"])
def test_terms_added_to_a_selector_that_had_none(server, tool):
    case = CASES["AKS"]
    git = manifest(case, namespaceSelector={"matchLabels": {"a": "b"}})
    [fragment] = load(output("drift", "--for", tool, *case.flags, stdin=[git]))
    server.apply(git)
    live = server.update(git, case.run, "writer")
    assert not drifts(tool, fragment, git, live)
    TAMPERING["new term"](live["webhooks"][0])
    assert drifts(tool, fragment, git, live)


def test_ignore_rendered_hides_what_two_renders_differ_in_and_no_more(server, tmp_path):
    def render(random):
        variables = [{"name": "A", "value": "a"}, {"name": 'TO"KEN', "value": random}]
        container = {"env": variables, "args": ["--fixed", random]}
        objects = install(*chain(), namespace="default", container=container)
        objects[0]["stringData"] = {"password": random, "user": "a"}
        pod_of(objects)["metadata"]["annotations"] = {"a.b/roll": random, "checksum/config": "a"}
        return objects

    def stored(objects):
        """Argo CD compares a Secret as the server stores it."""
        objects[0]["data"] |= {k: b64(v) for k, v in objects[0].pop("stringData").items()}
        return objects

    (tmp_path / "again.yaml").write_text(dump(render("two")))
    flags = ("--for=argocd", "--ignore-rendered", "--again", tmp_path / "again.yaml")
    [fragment] = load(output("drift", *flags, stdin=render("one")))
    live, git = [server.apply(obj) for obj in render("three")], stored(render("four"))

    def drifting(objects):
        pairs = zip(objects, live, strict=True)
        return [obj["kind"] for obj, other in pairs if drifts("argocd", fragment, obj, other)]

    assert sum(map(differs, git, live)) == 3 and drifting(git) == []
    changes = [
        lambda o: o[0]["data"].update(user=b64("b")),
        lambda o: pod_of(o)["metadata"]["annotations"].update({"checksum/config": "b"}),
        lambda o: pod_of(o)["spec"]["containers"][0]["env"][0].update(value="b"),
        lambda o: pod_of(o)["spec"]["containers"][0]["args"].reverse(),
        lambda o: o[-1]["webhooks"][0]["clientConfig"]["service"].update(name="other"),
    ]
    for change in changes:
        change(changed := copy.deepcopy(git))
        assert len(drifting(changed)) == 1
    for obj in live[:-1]:
        server.must("DELETE", path_of(obj))


def conversion_webhook(client):
    schema = {"openAPIV3Schema": {"type": "object"}}
    hook = {"conversionReviewVersions": ["v1"], "clientConfig": client}
    spec = {
        "group": "drift.example.com",
        "scope": "Cluster",
        "names": {"kind": "Gizmo", "plural": "gizmos"},
        "versions": [{"name": "v1", "served": False, "storage": True, "schema": schema}],
        "conversion": {"strategy": "Webhook", "webhook": hook},
    }
    name = "gizmos.drift.example.com"
    return resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, spec=spec)


def aggregated_api(client):
    spec = {"group": "api.example.com", "version": "v1"}
    spec |= {"groupPriorityMinimum": 1, "versionPriority": 1} | client
    return resource("apiregistration.k8s.io/v1", "APIService", "v1.api.example.com", spec=spec)


@pytest.fixture(params=[conversion_webhook, aggregated_api])
def endpoint(request, server):
    """In git, with a dummy CA and a dummy namespace, and applied."""
    service = {"name": "guard", "namespace": "replaceme"}
    git = request.param({"service": service, "caBundle": b64(chain()[0].crt)})
    server.apply(git)
    yield git
    server.must("DELETE", path_of(git))
    wait_for(lambda: server.request("GET", path_of(git))[0] == 404, "the deletion")


def overwrite(server, git, manager, ca=False, **service):
    """A patch, since the server's own controllers write these objects too."""
    client = {"service": service} | ({"caBundle": b64(chain()[0].crt)} if ca else {})
    is_crd = "conversion" in git["spec"]
    spec = {"conversion": {"webhook": {"clientConfig": client}}} if is_crd else client
    path = f"{path_of(git)}?fieldManager={manager}"
    return server.must("PATCH", path, {"spec": spec}, "application/merge-patch+json")


@pytest.mark.parametrize("tool", TOOLS)
def test_an_operator_in_its_own_crd_or_api_service(server, endpoint, tool):
    grant = MAY_PATCH | {"resourceNames": [endpoint["metadata"]["name"]]}
    others = [*backend(), resource(RBAC, "ClusterRole", "a", rules=[grant])]
    [fragment] = load(output("drift", "--for", tool, stdin=[endpoint, *others]))
    live = overwrite(server, endpoint, "operator", ca=True, namespace="guard")
    assert differs(endpoint, live) and not drifts(tool, fragment, endpoint, live)
    assert drifts(tool, fragment, endpoint, overwrite(server, endpoint, "intruder", name="other"))


@pytest.mark.parametrize("tool", TOOLS)
def test_live_on_a_crd_or_an_api_service(server, endpoint, tool, tmp_path):
    def drift(live, *flags):
        (tmp_path / "live.yaml").write_text(dump([live]))
        live_flags = ("--live", tmp_path / "live.yaml", *flags)
        return command("drift", "--for", tool, *live_flags, stdin=[endpoint])

    assert "no field differs" in drift(server.must("GET", path_of(endpoint))).stderr
    injected = overwrite(server, endpoint, "injector", ca=True)
    tampered = overwrite(server, endpoint, "intruder", name="other")
    untrusted = drift(tampered)
    assert "caBundle differs, written by injector; no known" in untrusted.stderr
    assert "service.name differs, written by intruder; no known" in untrusted.stderr
    assert load(untrusted.stdout) == []
    [fragment] = load(drift(tampered, "--trust=injector").stdout)
    assert not drifts(tool, fragment, endpoint, injected)
    assert drifts(tool, fragment, endpoint, tampered)


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    ("manager", "added"),
    [("admissionsenforcer", AKS_TERMS), ("autopilot", [term(NAME_LABEL, "NotIn", "gke")])],
)
def test_live_finds_a_platforms_terms(server, tool, manager, added, tmp_path):
    git = manifest(Case(None))
    server.apply(git)
    live = server.update(git, lambda config: terms(config["webhooks"][0]).extend(added), manager)
    (tmp_path / "live.yaml").write_text(dump([{"kind": "List", "items": [live]}]))
    drift = ["drift", "--for", tool, "--live", tmp_path / "live.yaml"]

    untrusted = command(*drift, stdin=[git])
    assert untrusted.stderr.count(f"written by {manager}") == len(added)
    assert untrusted.stderr.count("webhook hook") == len(added), "a server default was reported"
    assert bool(load(untrusted.stdout)) == (added is AKS_TERMS)

    [fragment] = load(output(*drift, "--trust", manager, stdin=[git]))
    assert not drifts(tool, fragment, git, live)
    for name in ("new term", "wider term"):
        tampered = copy.deepcopy(live)
        TAMPERING[name](tampered["webhooks"][0])
        assert drifts(tool, fragment, git, tampered)


@pytest.mark.parametrize("placeholder", ["Cg==", "", None])
def test_after_the_fix_a_forced_apply_keeps_an_injected_ca(server, placeholder):
    git = manifest(CASES["cert-manager"])
    git["webhooks"][0]["clientConfig"]["caBundle"] = placeholder

    def ca_after_reapplying(config):
        server.remove_webhooks()
        server.apply(config)
        server.update(config, lambda live: inject(live["webhooks"][0]), "cainjector")
        return server.apply(config)["webhooks"][0]["clientConfig"].get("caBundle")

    assert ca_after_reapplying(git) != "TkVX"
    assert ca_after_reapplying(*load(output(stdin=[git]))) == "TkVX"


def test_with_platform_aks_its_terms_are_already_there():
    git = configuration(webhook())
    [fixed] = load(output("--set=platform=aks", stdin=[git]))
    assert terms(fixed["webhooks"][0]) == [OWN_TERM, *AKS_TERMS]
    assert load(output("drift", "--for=argocd", "--set=platform=aks", stdin=[fixed])) == []


@pytest.mark.parametrize("tool", TOOLS)
def test_names_stay_text(tool):
    def config(name, ca):
        hooks = [webhook(hook, ca=ca) for hook in ('a") | .rules, ("\\(1)', "it's.a.hook")]
        return configuration(*hooks, name=name, **CASES["cert-manager"].metadata)

    name = 'a.b"|.*'
    [fragment] = load(output("drift", "--for", tool, stdin=[config(name, "Cg==")]))
    assert not drifts(tool, fragment, config(name, "Cg=="), config(name, "TkVX"))
    for other in ('aXb"|.*', "other"):
        assert drifts(tool, fragment, config(other, "Cg=="), config(other, "TkVX"))


@pytest.mark.parametrize("tool", ["argocd", "argocd-cm"])
def test_the_finalizer_rule(tool):
    def application(*finalizers):
        obj = resource("argoproj.io/v1alpha1", "Application", "child")
        obj["metadata"] |= {"finalizers": list(finalizers)} if finalizers else {}
        return normalized(tool, fragment, obj)

    [fragment] = load(
        output("drift", "--for", tool, stdin=[resource("argoproj.io/v1alpha1", "Application", "a")])
    )
    own, hook = (f"{name}-finalizer.argocd.argoproj.io" for name in ("resources", "post-delete"))
    assert application(hook, f"{hook}/cleanup") == application()
    assert application(hook, own) == application(own) != application(hook)
