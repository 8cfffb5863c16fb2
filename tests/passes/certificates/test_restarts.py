import secrets

import pytest

from ...pki import chain, install, pod_of, volume
from ...support import configuration, resource, webhook

ON = "--set=certificates=cert-manager"


def render(**levels):
    container = {"envFrom": [{"configMapRef": {"name": "env"}}], "args": ["--config-map=read"]}
    mounts = [volume("guard-tls"), {"name": "unused", "configMap": {"name": "mounted"}}]
    objects = install(*chain(), volumes=mounts, container=container)
    pod_of(objects)["metadata"]["annotations"] = {"roll": secrets.token_hex(), "checksum": "same"}
    for name in ("env", "mounted", "read", "unused"):
        data = {"level": levels.get(name, "info")}
        objects.append(resource("v1", "ConfigMap", name, "guard", data=data))
    return [*objects, resource("v1", "ConfigMap", "env", "other", data=levels)]


def annotations(outcome):
    return pod_of(outcome.objects)["metadata"]["annotations"]


@pytest.mark.parametrize("changed", ["env", "mounted", "read", "unused"])
def test_pods_restart_on_a_real_change_and_only_then(fix, changed):
    before = annotations(fix(render(), ON, again=render()))
    assert before == annotations(fix(render(), ON, again=render())) and before["checksum"] == "same"
    after = fix(render(**{changed: "debug"}), ON, again=render(**{changed: "debug"}))
    assert (annotations(after) == before) == (changed == "unused")


def test_pods_restart_when_their_certificate_is_replaced(fix):
    first = fix(render(), previous=[], again=render())
    assert annotations(fix(render(), previous=first.objects, again=render())) == annotations(first)
    assert annotations(fix(render(), previous=[], again=render())) != annotations(first)


def test_an_annotation_of_another_kind_is_only_named(fix):
    def service():
        found = resource("v1", "Service", "a")
        return [found | {"metadata": {"name": "a", "annotations": {"at": secrets.token_hex()}}}]

    first = service()
    outcome = fix(first, ON, again=service())
    assert outcome.objects == first and "metadata.annotations.at" in outcome.stderr


@pytest.mark.parametrize("side", ["first", "second"])
def test_renders_with_other_objects_are_an_error(fix, side):
    renders = {"first": render(), "second": render()}
    renders[side].append(resource("v1", "Pod", "test-x7f", "guard"))
    outcome = fix(renders["first"], ON, again=renders["second"])
    assert (outcome.exit_code, outcome.stdout) == (1, b"")
    assert f"only the {side} has Pod/test-x7f in guard" in outcome.stderr


def test_a_field_is_found_where_the_merge_put_it(fix):
    def copies():
        random = webhook("b", rules=[], objectSelector={"matchLabels": {"a": secrets.token_hex()}})
        return [configuration(webhook("a", rules=[])), configuration(random)]

    assert (
        "renders: webhooks[1].objectSelector.matchLabels.a" in fix(copies(), again=copies()).stderr
    )
