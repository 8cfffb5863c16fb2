"""What a chart makes on every render gets no rule, unless the user asks for just that."""

import pytest

from ..pki import b64, chain, install, issue, pod_of, secret
from ..support import CASES, command, dump, load, resource

TOOLS = ["argocd", "argocd-cm", "fleet", "flux"]
MAY_PATCH = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["patch"], "resourceNames": ["guard"]}
ROLE = resource("rbac.authorization.k8s.io/v1", "ClusterRole", "a", rules=[MAY_PATCH])


def on_localhost():
    """No Service leads to the Secret, and the CA is in none."""
    ca, leaf = chain("localhost")
    objects = install(ca, leaf, {"tls.crt": leaf.crt, "tls.key": leaf.key})
    objects[-1]["webhooks"][0]["clientConfig"] = {
        "url": "https://localhost",
        "caBundle": b64(ca.crt),
    }
    return objects


def with_a_sibling():
    ca, leaf = chain()
    client = issue("client", by=ca)
    return [*install(ca, leaf), secret("client", {"tls.crt": client.crt, "tls.key": client.key})]


@pytest.fixture
def file(tmp_path):
    def write(name, objects):
        (tmp_path / name).write_text(dump(objects))
        return tmp_path / name

    return write


def managed_by(manager, objects):
    fields = {
        "f:data": {f"f:{key}": {} for key in ("ca.crt", "tls.crt", "tls.key", "password")},
        "f:webhooks": {'k:{"name":"hook.example.com"}': {"f:clientConfig": {"f:caBundle": {}}}},
    }
    for obj in objects:
        obj["metadata"]["managedFields"] = [{"manager": manager, "fieldsV1": fields}]
    return objects


@pytest.mark.parametrize("tool", TOOLS)
def test_neither_the_ca_nor_the_secret_nor_a_checksum_gets_a_rule(tool):
    outcome = command("drift", "--for", tool, CASES / "drift/checksum-of-config.yaml")
    assert (outcome.exit_code, load(outcome.stdout)) == (0, [])
    assert "will drift" in outcome.stderr and "certificates=cert-manager" in outcome.stderr


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("render", [on_localhost, with_a_sibling])
def test_not_even_for_an_operator_or_a_trusted_manager(file, tool, render):
    live = file("live", managed_by("helm", render()))
    outcome = command(
        "drift", "--for", tool, "--live", live, "--trust=helm", stdin=[*render(), ROLE]
    )
    assert (outcome.exit_code, load(outcome.stdout)) == (0, [])
    assert "caBundle differs, written by helm" in outcome.stderr


def test_an_operator_gets_its_rule_until_a_second_render_shows_that_the_chart_writes_the_ca(file):
    def render():
        return [install(*chain())[-1], ROLE]

    assert load(command("drift", "--for=argocd", stdin=render()).stdout)
    again = ("--again", file("again", render()))
    assert not load(command("drift", "--for=argocd", *again, stdin=render()).stdout)


def test_a_trusted_manager_gets_no_rule_for_a_random_password(file):
    def render(password):
        return [resource("v1", "Secret", "a", "guard", stringData={"password": password})]

    live = file("live", managed_by("helm", [secret("a", {"password": "c"})]))
    flags = ("drift", "--for=argocd", "--live", live, "--trust=helm")
    assert load(command(*flags, stdin=render("a")).stdout)
    assert not load(command(*flags, "--again", file("b", render("b")), stdin=render("a")).stdout)


def rolling(roll):
    objects = install(*chain())
    pod_of(objects)["metadata"]["annotations"] = {"roll": roll, "checksum/config": "same"}
    return objects


def test_a_second_render_lists_exactly_what_will_drift(file):
    outcome = command("drift", "--for=flux", "--again", file("b", rolling("b")), stdin=rolling("a"))
    listed = [line.partition("differ in ")[2] for line in outcome.stderr.splitlines()]
    assert list(filter(None, listed)) == [
        "data.ca.crt, data.tls.crt, data.tls.key",
        "spec.template.metadata.annotations.roll",
        "webhooks[0].clientConfig.caBundle",
    ]
    assert "certificates=cert-manager" in outcome.stderr and "previous=" in outcome.stderr
    assert load(outcome.stdout) == [] and "LS0t" not in outcome.stderr


def test_a_certificate_in_both_renders_does_not_drift(file):
    objects = install(*chain())
    outcome = command("drift", "--for=argocd", "--again", file("b", objects), stdin=objects)
    assert "warning" not in outcome.stderr


@pytest.mark.parametrize("tool", TOOLS)
def test_only_argo_cd_may_ignore_it_and_only_with_a_second_render(file, tool):
    flags = ("drift", "--for", tool, "--ignore-rendered")
    assert command(*flags, stdin=rolling("a")).exit_code == 2
    outcome = command(*flags, "--again", file("b", rolling("b")), stdin=rolling("a"))
    assert outcome.exit_code == (0 if tool == "argocd" else 2)
    assert ("is a risk" if tool == "argocd" else "certificates=cert-manager") in outcome.stderr
