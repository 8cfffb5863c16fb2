"""Real third-party installs."""

import re
from functools import cache

import pytest

from ..real.tools import CORPUS, succeed
from ..support import command, configurations, excluded, findings, load, output

NAMES = sorted(path.stem for path in CORPUS.glob("*.yaml")) or ["the corpus is missing"]
DEADLOCKED = ["connaisseur-1.4.3", "portieris-0.14.2"]


def original(name):
    return (CORPUS / f"{name}.yaml").read_bytes()


@cache
def fixed(name):
    return command(stdin=original(name))


def webhooks(text):
    return {
        (config["kind"], config["metadata"]["name"], hook["name"]): hook
        for config in configurations(load(text))
        for hook in config.get("webhooks") or []
    }


def documents(text):
    return re.split(rb"(?m)^(?=---\s)", text)


@pytest.mark.parametrize("name", NAMES)
def test_fix(name):
    before, outcome = original(name), fixed(name)
    assert outcome.exit_code == 0, outcome.stderr
    assert output(stdin=outcome.stdout) == outcome.stdout

    old, new = webhooks(before), webhooks(outcome.stdout)
    assert new.keys() == old.keys()
    copies = [
        hook for config in configurations(load(before)) for hook in config.get("webhooks") or []
    ]
    known = {(hook["name"], namespace) for hook in copies for namespace in excluded(hook)}
    gained = {
        (hook["name"], namespace) for hook in new.values() for namespace in excluded(hook)
    } - known
    assert len(gained) == (name in DEADLOCKED)

    reported = set(re.findall(r"changed: \S+ (\S+): ", outcome.stderr))
    for document in set(documents(before)) ^ set(documents(outcome.stdout)):
        [obj] = load(document)
        assert f"{obj['kind']}/{obj['metadata']['name']}" in reported


@pytest.mark.parametrize("name", NAMES)
def test_builds_afterwards(name, kustomize, tmp_path):
    (tmp_path / "all.yaml").write_bytes(fixed(name).stdout)
    (tmp_path / "kustomization.yaml").write_text("resources: [all.yaml]\n")
    assert webhooks(succeed(kustomize, "build", tmp_path)) == webhooks(fixed(name).stdout)


def test_falcon_ends_as_its_maintainers_later_shipped_it():
    [ours] = configurations(load(fixed("falcon-sensor-1.17.9").stdout))
    [theirs] = configurations(load(original("falcon-sensor-1.27.1")))
    assert ours == configurations(load(original("falcon-sensor-1.17.9")))[0]
    assert "annotations" not in ours["metadata"]
    for config in (ours, theirs):
        assert config["webhooks"][0]["failurePolicy"] == "Fail"
        assert config["webhooks"][0]["clientConfig"]["caBundle"]


def test_self_deadlock_fires_on_exactly_two():
    found = [f for f in findings(*(CORPUS.glob("*.yaml"))) if f["tags"]["rule"] == "self-deadlock"]
    assert sorted(f["file"]["path"] for f in found) == [f"{CORPUS}/{n}.yaml" for n in DEADLOCKED]
    assert {f["tags"]["cured"] for f in found} == {"true"}


@pytest.mark.parametrize(
    "name", ["cert-manager-1.21.1", "ingress-nginx-4.15.1", "metallb-0.16.1-native"]
)
def test_sound_installs_pass_without_a_warning(name):
    assert command("check", "--fail-on=warning", stdin=original(name)).exit_code == 0


def fleet_pointers(name):
    rules = load(output("drift", "--for=fleet", stdin=original(name)))
    return {r["kind"]: r["jsonPointers"] for each in rules for r in each["diff"]["comparePatches"]}


def test_drift_of_run_time_writers():
    policy = ["/webhooks/0/failurePolicy"]
    validating = {"ValidatingWebhookConfiguration": policy}
    both = validating | {"MutatingWebhookConfiguration": policy}
    assert fleet_pointers("kube-prometheus-stack-16.6.0") == both
    assert fleet_pointers("istiod-1.30.3") == fleet_pointers("istio-base-1.30.3") == validating
    assert fleet_pointers("cert-manager-1.21.1") == {}


def test_a_rendered_certificate_gets_a_warning_and_no_rule():
    name = "aws-load-balancer-controller"
    assert fleet_pointers(name) == {}
    assert "will drift" in command("drift", "--for=argocd", stdin=original(name)).stderr


@pytest.mark.parametrize("name", ["node-feature-discovery-0.16.6", "kyverno-3.3.3"])
def test_drift_of_delete_hooks(name):
    assert b"delete-finalizer" in output("drift", "--for=argocd-cm", stdin=original(name))
    assert "parent Application" in command("drift", "--for=argocd", stdin=original(name)).stderr
