import json

import pytest

from ...pki import b64, chain, install, issue, only, pod_of, secret, volume
from ...support import (
    command,
    configuration,
    dump,
    excluded,
    findings,
    load,
    output,
    resource,
    resource_list,
    rule,
    webhook,
)

ON = "--set=certificates=cert-manager"
INJECT = "cert-manager.io/inject-ca-from"
CONFIG = "ValidatingWebhookConfiguration"
CA, LEAF = chain()
FILES = {"ca.crt": CA.crt, "tls.crt": LEAF.crt, "tls.key": LEAF.key}


def converted(objects, *flags):
    return load(output(ON, *flags, stdin=objects))


def source_of(objects):
    return pod_of(objects)["spec"]["volumes"][0]["secret"]


def items(**paths):
    return [{"key": key.replace("_", "."), "path": path} for key, path in paths.items()]


def test_the_secret_and_the_ca_give_way_to_cert_manager():
    text = output(ON, stdin=install(CA, LEAF))
    objects = load(text)
    assert b"LS0tLS1" not in text and not [o for o in objects if o["kind"] == "Secret"]
    config, serving = only(objects, CONFIG), only(objects, "Certificate", "guard-tls-issued")
    assert config["metadata"]["annotations"] == {INJECT: "guard/guard-tls-issued"}
    assert source_of(objects) == {"secretName": serving["spec"]["secretName"]}
    assert serving["spec"]["dnsNames"] == ["guard.guard.svc"]
    assert serving["spec"]["duration"] == f"{300 * 24}h0m0s"
    assert serving["spec"]["privateKey"]["algorithm"] == "ECDSA"
    assert output(ON, stdin=text) == text == output(ON, stdin=install(*chain()))
    assert findings(stdin=text) == []


def test_the_default_changes_nothing(fix):
    objects = install(CA, LEAF)
    outcome = fix(objects, again=install(*chain()))
    assert outcome.objects == objects
    assert "differs between two renders: data.ca.crt, data.tls.crt, data.tls.key" in outcome.stderr


def test_one_render_says_what_it_could_not_tell(fix):
    assert "--again" in fix(install(CA, LEAF), ON).stderr
    assert "warning" not in fix(install(CA, LEAF), ON, again=install(*chain())).stderr


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({}, {"items": items(ca_crt="root.pem", tls_crt="server.pem", tls_key="server-key.pem")}),
        (
            {"items": [{"key": "server-key.pem", "path": "k", "mode": 256}], "optional": True},
            {"items": [{"key": "tls.key", "path": "k", "mode": 256}]},
        ),
    ],
)
def test_the_pod_finds_the_same_files_and_waits_for_them(source, expected):
    files = {"root.pem": CA.crt, "server.pem": LEAF.crt, "server-key.pem": LEAF.key}
    objects = converted(install(CA, LEAF, files, volumes=[volume("guard-tls", **source)]))
    assert source_of(objects) == {"secretName": "guard-tls-issued"} | expected


def test_projected_volumes_and_references_to_one_key_follow():
    def key(name, file):
        return {"name": name, "key": file}

    def objects(name, **paths):
        sources = [{"secret": {"name": name} | ({"items": items(**paths)} if paths else {})}]
        return [{"name": "tls", "projected": {"sources": sources}}]

    variable = {"name": "CERT", "valueFrom": {"secretKeyRef": key("guard-tls", "cert")}}
    scrape = {"tlsConfig": {"ca": {"secret": key("guard-tls", "cert")}}}
    before = install(
        CA,
        LEAF,
        {"cert": LEAF.crt, "key": LEAF.key},
        volumes=objects("guard-tls"),
        container={"env": [variable]},
    )
    after = converted([*before, resource("a/v1", "ServiceMonitor", "m", "guard", spec=scrape)])
    pod, new = pod_of(after)["spec"], key("guard-tls-issued", "tls.crt")
    assert pod["volumes"] == objects("guard-tls-issued", tls_crt="cert", tls_key="key")
    assert pod["containers"][0]["env"][0]["valueFrom"]["secretKeyRef"] == new
    assert only(after, "ServiceMonitor")["spec"]["tlsConfig"]["ca"]["secret"] == new


def test_a_certificate_that_is_its_own_ca():
    own = issue("guard", "guard.guard.svc")
    objects = converted(
        install(own, own, {"ca.crt": own.crt, "tls.crt": own.crt, "tls.key": own.key})
    )
    assert source_of(objects) == {"secretName": "guard-tls-issued"}


def test_a_ca_key_that_nothing_mounts_is_dropped_and_siblings_share_the_new_ca():
    client = issue("client", by=CA)
    mounts = [volume("guard-tls"), volume("client"), volume("ca", items=items(tls_crt="root"))]
    objects = converted(
        [
            *install(CA, LEAF, volumes=mounts),
            secret("ca", {"tls.crt": CA.crt, "tls.key": CA.key}),
            secret("client", {"tls.crt": client.crt, "tls.key": client.key}),
        ]
    )
    assert not [obj for obj in objects if obj["kind"] == "Secret"]
    spec = only(objects, "Certificate", "client-issued")["spec"]
    assert (spec["commonName"], spec["issuerRef"]["name"]) == ("client", "guard-tls-issued-ca")
    assert pod_of(objects)["spec"]["volumes"][2] == volume(
        "guard-tls-issued", items=items(ca_crt="root")
    )


def test_other_families_and_a_ca_of_the_users_own_stay():
    other_ca, other = chain("db")
    database = secret("db", {"tls.crt": other.crt, "tls.key": other.key, "ca.crt": other_ca.crt})
    external = configuration(webhook(ca=b64(issue("own", is_ca=True).crt), rules=[]), name="own")
    external["webhooks"][0]["clientConfig"]["service"]["name"] = "elsewhere"
    mounts = [volume("guard-tls"), volume("db")]
    objects = converted([*install(CA, LEAF, volumes=mounts), database, external])
    assert database in objects and external in objects


def test_conversion_webhooks_and_aggregated_apis():
    client = {"service": {"name": "guard", "namespace": "guard"}, "caBundle": b64(CA.crt)}
    conversion = {"strategy": "Webhook", "webhook": {"clientConfig": client}}
    crd = resource(
        "apiextensions.k8s.io/v1", "CustomResourceDefinition", "a", spec={"conversion": conversion}
    )
    crd["metadata"]["annotations"] = {INJECT: "none"}
    api = resource("apiregistration.k8s.io/v1", "APIService", "v1.a", spec=client)
    objects = converted([*install(CA, LEAF), crd, api])
    for kind in ("CustomResourceDefinition", "APIService"):
        assert only(objects, kind)["metadata"]["annotations"] == {INJECT: "guard/guard-tls-issued"}
        assert "caBundle" not in json.dumps(only(objects, kind))


def test_an_api_that_skips_verification_gets_no_ca():
    spec = {"service": {"name": "guard", "namespace": "guard"}, "insecureSkipTLSVerify": True}
    api = resource("apiregistration.k8s.io/v1", "APIService", "v1.a", spec=spec)
    objects = converted([*install(CA, LEAF)[:-1], api])
    assert api in objects and source_of(objects) == {"secretName": "guard-tls-issued"}


def test_a_moved_service_gets_its_name():
    spec = only(converted(install(CA, LEAF, namespace="prod")), "Certificate", "guard-tls-issued")
    assert spec["spec"]["dnsNames"] == ["guard.guard.svc", "guard.prod.svc"]


def test_the_new_objects_are_no_hooks_and_come_no_later_than_their_users():
    objects = install(CA, LEAF)
    selector = {"configsync.gke.io/cluster-name-selector": "a"}
    objects[0]["metadata"]["annotations"] = {"helm.sh/hook": "pre-install"} | selector
    wave = {"argocd.argoproj.io/sync-wave": "-2"}
    objects[2]["metadata"]["annotations"] = wave
    issuer = only(converted(objects), "Issuer", "guard-tls-issued-ca")
    assert issuer["metadata"]["annotations"] == selector | wave


def test_the_longest_lifetime_fits_a_duration_in_go():
    ca = only(converted(install(*chain(days=36500))), "Certificate", "guard-tls-issued-ca")
    assert 200 * 8760 < int(ca["spec"]["duration"].partition("h")[0]) < 2**63 / 3.6e12


def job(**annotations):
    found = resource("batch/v1", "Job", "a", "guard")
    found["metadata"]["annotations"] = annotations
    return found | {"spec": {"template": {"spec": {"volumes": [volume("guard-tls")]}}}}


def with_config(change):
    objects = install(CA, LEAF)
    change(objects[-1])
    return objects


def with_container(**container):
    return install(CA, LEAF, container=container)


ROLE = {"apiGroups": [""], "resources": ["secrets"], "resourceNames": ["guard-tls"]}
MAY_WRITE = {"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"], "resourceNames": ["guard"]}
REFUSED = {
    "the operator that writes": [
        *install(CA, LEAF),
        secret("guard-ca", {"ca.crt": CA.crt, "ca.key": CA.key}),
        resource("rbac.authorization.k8s.io/v1", "ClusterRole", "a", rules=[MAY_WRITE]),
    ],
    "uses the CA's private key": install(CA, LEAF, FILES | {"ca.key": CA.key}),
    "env[0].value names": with_container(env=[{"name": "A", "value": "guard-tls"}]),
    "args[0] names": with_container(args=["--from=guard/guard-tls"]),
    "envFrom[0].secretRef.name names": with_container(
        envFrom=[{"secretRef": {"name": "guard-tls"}}]
    ),
    "resourceNames[0] names": [*install(CA, LEAF), resource("a/v1", "Role", "a", rules=[ROLE])],
    "data.config names": [
        *install(CA, LEAF),
        resource("v1", "ConfigMap", "a", "guard", data={"config": "tls:\n  from: guard-tls\n"}),
    ],
    "data.ca holds a certificate": [
        *install(CA, LEAF),
        resource("v1", "ConfigMap", "a", "guard", data={"ca": f"authority: {b64(CA.crt)}"}),
    ],
    "data.token is not from": install(CA, LEAF, FILES | {"token": "hunter2"}),
    "joins a private key": install(CA, LEAF, {"both.pem": LEAF.crt + LEAF.key}),
    "in another namespace": [*install(CA, LEAF), secret("copy", {"ca.crt": CA.crt}, "other")],
    "as a hook": [*install(CA, LEAF), job(**{"helm.sh/hook": "pre-install"})],
    "nothing in the input mounts": install(CA, LEAF, volumes=[]),
    "does not have": install(CA, LEAF, volumes=[volume("guard-tls", items=items(a="b"))]),
    "needed for a new object": [*install(CA, LEAF), secret("guard-tls-issued", {})],
    "a certificate that can be read": install(CA, LEAF, {"tls.crt": "a", "tls.key": "b"}),
    "does not trust": install(chain()[0], LEAF, FILES),
    "another CA than its neighbours": with_config(
        lambda c: c["webhooks"].append({"name": "b", "clientConfig": {"url": "https://a.example"}})
    ),
    "already written at run time": with_config(
        lambda c: c["metadata"].update(annotations={f"{INJECT}-secret": "a/b"})
    ),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_what_cannot_be_carried_over_fails_and_names_previous(reason):
    outcome = command(ON, stdin=REFUSED[reason])
    assert (outcome.exit_code, outcome.stdout) == (1, b"")
    assert reason in outcome.stderr and "previous" in outcome.stderr
    assert "hunter2" not in outcome.stderr and "LS0t" not in outcome.stderr
    assert command("explain", ON, stdin=REFUSED[reason]).exit_code == 0
    assert not any(f["tags"]["rule"] == "unreadable" for f in findings(ON, stdin=REFUSED[reason]))


def test_a_failure_leaves_every_family_as_it_was():
    ca, leaf = chain("guard.b.svc")
    second = install(ca, leaf, namespace="b", volumes=[])
    second[-1]["metadata"]["name"] = "b"
    objects = [*install(CA, LEAF), *second]
    outcome = command(ON, stdin=[resource_list(objects)])
    assert outcome.exit_code == 1 and load(outcome.stdout)[0]["items"] == objects


@pytest.mark.parametrize(
    ("container", "is_refused"),
    [
        ({"args": ["--service=guard", "--cert=/etc/guard/tls.crt", "--dir=/certs/guard"]}, False),
        ({"args": ["--tls-secret=guard"]}, True),
        ({"args": ["--secret-name", "guard"]}, True),
        ({"env": [{"name": "CERT_SECRET", "value": "guard"}]}, True),
    ],
)
def test_a_secret_that_is_named_like_its_service(container, is_refused):
    objects = install(CA, LEAF, volumes=[volume("guard")], container=container)
    objects[0]["metadata"]["name"] = "guard"
    assert command(ON, stdin=objects).exit_code == is_refused


def test_each_environment_is_converted_by_itself(tmp_path):
    for folder, key in (("dev", "dev.key"), ("prod", "prod.key")):
        ca, leaf = chain()
        (tmp_path / folder).mkdir()
        objects = install(ca, leaf, {"cert": leaf.crt, key: leaf.key})
        (tmp_path / folder / "all.yaml").write_text(dump(objects))
        (tmp_path / folder / "kustomization.yaml").write_text("resources: [all.yaml]")
    deployments = [obj for obj in load(output(ON, tmp_path)) if obj.get("kind") == "Deployment"]
    assert [source_of([obj])["items"] for obj in deployments] == [
        items(tls_crt="cert", tls_key=key) for key in ("dev.key", "prod.key")
    ]


def test_the_backend_may_not_block_its_own_certificate():
    objects = install(CA, LEAF)
    objects[-1]["webhooks"][0]["rules"] = [rule("certificaterequests", groups=["cert-manager.io"])]
    assert excluded(only(load(output(stdin=objects)), CONFIG)["webhooks"][0]) == []
    assert excluded(only(converted(objects), CONFIG)["webhooks"][0]) == ["guard"]


def test_a_webhook_without_a_ca_gets_one():
    objects = install(CA, LEAF)
    del objects[-1]["webhooks"][0]["clientConfig"]["caBundle"]
    assert "rendered-certificate" in {f["tags"]["rule"] for f in findings(stdin=objects)}
    assert converted(objects) == converted(install(CA, LEAF))


def test_keys_for_something_else_are_left_alone():
    objects = install(CA, LEAF, {"signing.key": LEAF.key, "older.key": CA.key})
    objects[-1] = install(*chain())[-1]
    assert converted(objects) == objects and findings(stdin=objects) == []


def test_a_diff_shows_no_key():
    diff = output(ON, "--diff", stdin=install(CA, LEAF)).decode()
    assert "+kind: Certificate" in diff and b64(LEAF.key)[60:100] not in diff


def test_check_reports_the_key_and_knows_the_cure(tmp_path):
    def found(*flags):
        [finding] = findings(*flags, stdin=install(CA, LEAF))
        assert finding["tags"]["rule"] == "rendered-certificate"
        return finding

    assert (found()["tags"]["cured"], found(ON)["tags"]["cured"]) == ("false", "true")
    for second, words in ((chain(), "new on every render"), ((CA, LEAF), "in both renders")):
        (tmp_path / "again").write_bytes(output(stdin=install(*second)))
        assert words in found("--again", tmp_path / "again")["message"]
