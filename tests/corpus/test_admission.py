"""The corpus's deadlocks on a real API server, and its match conditions."""

import pytest

from fix_webhooks.krm import Stream
from fix_webhooks.model import users
from fix_webhooks.model.conditions import fault_of, outcomes
from fix_webhooks.model.matcher import Request
from fix_webhooks.model.webhook import Webhook, is_configuration

from ..real.api_server import collection_of
from ..real.test_admission import assert_frees_only_its_namespace
from ..real.tools import CORPUS
from ..support import (
    NAME_LABEL,
    command,
    configuration,
    configurations,
    findings,
    load,
    output,
    resource,
    webhook,
)


@pytest.mark.parametrize("name", ["connaisseur-1.4.3", "portieris-0.14.2"])
def test_the_fix_frees_only_the_backends_own_namespace(server, name):
    manifests = (CORPUS / f"{name}.yaml").read_bytes()
    assert_frees_only_its_namespace(server, manifests, name.partition("-")[0])


def test_every_condition_is_evaluated():
    secret = resource("v1", "Secret", "a", "b", type="Opaque")
    request = Request(
        ("CREATE", "", "secrets"), {NAME_LABEL: "b"}, {}, "v1", "a", secret, users.KUBELET
    )
    results = []
    for path in sorted(CORPUS.glob("*.yaml")):
        if b"matchConditions" in (text := path.read_bytes()):
            for config in filter(is_configuration, Stream(text).objects):
                for entry in config["webhooks"].items():
                    results += outcomes(Webhook(entry), request)
            assert "broken-condition" not in {found["tags"]["rule"] for found in findings(path)}
    assert {outcome for _, outcome in results} == {True, False}
    assert not any(fault_of(condition.expression) for condition, _ in results)


def test_ovn_is_found_on_the_hosts_network_and_spared_by_its_own_condition():
    path = CORPUS / "ovn-kubernetes-1.3.0.yaml"
    assert "changed:" not in command(path).stderr
    without = path.read_text().replace('== "ovnkube-identity")', '== "another")')
    assert "ovn-kubernetes/ovnkube-identity needs to start" in command(stdin=without).stderr


@pytest.mark.parametrize("path", sorted(CORPUS.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_server_accepts_each_backends_condition(server, path):
    flags = "--set=selfExclusion=always", "--set=exclusionScope=backend"
    fixed = output(*flags, path)
    assert output(*flags, stdin=fixed) == fixed
    rules = {found["tags"]["rule"] for found in findings(stdin=fixed)}
    assert not rules & {"self-deadlock", "broken-condition", "stale-exclusion"}
    for hook in (w for config in configurations(load(fixed)) for w in config.get("webhooks") or ()):
        config = configuration(webhook(matchConditions=hook.get("matchConditions")))
        server.must("POST", f"{collection_of(config)}?dryRun=All", config)
