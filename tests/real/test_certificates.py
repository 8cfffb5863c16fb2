"""A chart that makes its certificates at render time, through helm and kustomize.

cert-manager is not run: `issued_secrets` does what its objects describe.
"""

import shutil
import ssl
from contextlib import suppress
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID

from ..pki import chain, install, issue, only, pod_of, secret, unb64
from ..support import dump, excluded, findings, load, resource
from .api_server import path_of
from .tools import EXEC_FLAGS, succeed, tool

CHART = Path(__file__).parent / "charts/minted"
CONFIG = "ValidatingWebhookConfiguration"
SETTINGS = {"cert-manager": {"certificates": "cert-manager"}, "previous": {"previous": "last.yaml"}}
USAGES = {
    "server auth": ExtendedKeyUsageOID.SERVER_AUTH,
    "client auth": ExtendedKeyUsageOID.CLIENT_AUTH,
}


def config(settings, **more):
    found = resource("fix-webhooks.fn/v1alpha1", "FixWebhooks", "fix", spec=settings | more)
    function = {"config.kubernetes.io/function": "exec: {path: fix-webhooks}"}
    found["metadata"]["annotations"] = function
    return dump([found])


class Site:
    """Each route renders the chart, and leaves its output in last.yaml for the next run."""

    def __init__(self, folder, settings):
        self.folder, self.settings = folder, settings
        shutil.copytree(CHART, folder / "charts/minted")
        (folder / "last.yaml").write_text("")

    def render(self, route, namespace="shop", level="info"):
        chart = {"name": "minted", "namespace": namespace, "valuesInline": {"level": level}}
        text = getattr(self, route)(chart)
        (self.folder / "last.yaml").write_bytes(text)
        return text

    def run(self, *command, env=None, **files):
        for name, text in files.items():
            (self.folder / f"{name}.yaml").write_text(text)
        return succeed(*command, cwd=self.folder, env=env)

    def template(self, program, chart, **options):
        flags = ["-n", chart["namespace"], f"--set=level={chart['valuesInline']['level']}"]
        return self.run(program, "template", "r", "charts/minted", *flags, **options)

    def pipe(self, chart):
        files = {name: self.template("helm", chart).decode() for name in ("one", "two")}
        flags = ["--again=two.yaml", "--config=fix.yaml"]
        return self.run("fix-webhooks", "one.yaml", *flags, fix=config(self.settings), **files)

    def wrapper(self, chart):
        env = {"FIX_WEBHOOKS_CONFIG": "fix.yaml"}
        return self.template("fix-webhooks-helm", chart, env=env, fix=config(self.settings))

    def generator(self, chart):
        fix = config(self.settings, helmCharts=[chart])
        build = ("kustomize", "build", *EXEC_FLAGS)
        return self.run(*build, kustomization="generators: [fix.yaml]", fix=fix)

    def build(self, chart):
        command = ("fix-webhooks", "build", ".", "--config=fix.yaml")
        kustomization = dump([{"helmCharts": [chart]}])
        return self.run(*command, kustomization=kustomization, fix=config(self.settings))


def issued_secrets(objects):
    """By namespace and name, as cert-manager's documentation says that they come out."""
    pairs, secrets = {}, {}
    certificates = [obj for obj in objects if obj["kind"] == "Certificate"]
    for obj in sorted(certificates, key=lambda obj: not obj["spec"].get("isCA")):
        spec, namespace = obj["spec"], obj["metadata"]["namespace"]
        issuer = only(objects, spec["issuerRef"]["kind"], spec["issuerRef"]["name"])
        assert issuer["metadata"]["namespace"] == namespace
        ca = None if "selfSigned" in issuer["spec"] else pairs[issuer["spec"]["ca"]["secretName"]]
        pair = pairs[spec["secretName"]] = issue(
            spec.get("commonName", ""),
            *spec.get("dnsNames", []),
            by=ca,
            is_ca=spec.get("isCA", False),
            days=int(spec["duration"].partition("h")[0]) / 24,
            private=rsa.generate_private_key(65537, spec["privateKey"]["size"]),
            usages=[USAGES[usage] for usage in spec.get("usages", []) if usage in USAGES],
        )
        files = {"tls.crt": pair.crt, "tls.key": pair.key, "ca.crt": (ca or pair).crt}
        secrets[f"{namespace}/{spec['secretName']}"] = files
    return secrets


def handshake(objects, folder, host=None):
    """Between the API server's CA and the files that the pod's arguments name."""
    secrets = issued_secrets(objects)
    for obj in (obj for obj in objects if obj["kind"] == "Secret"):
        name = "{namespace}/{name}".format(**obj["metadata"])
        secrets[name] = {key: unb64(value) for key, value in obj["data"].items()}
    client = only(objects, CONFIG)["webhooks"][0]["clientConfig"]
    if "caBundle" in client:
        trusted = unb64(client["caBundle"])
    else:
        annotations = only(objects, CONFIG)["metadata"]["annotations"]
        namespace, name = annotations["cert-manager.io/inject-ca-from"].split("/")
        secret_name = only(objects, "Certificate", name)["spec"]["secretName"]
        trusted = secrets[f"{namespace}/{secret_name}"]["ca.crt"]

    pod, namespace = pod_of(objects)["spec"], only(objects, "Deployment")["metadata"]["namespace"]
    source = pod["volumes"][0]["secret"]
    files = secrets[f"{namespace}/{source['secretName']}"]
    (folder / "pki").mkdir(exist_ok=True)
    for item in source.get("items") or [{"key": key, "path": key} for key in files]:
        (folder / "pki" / item["path"]).write_text(files[item["key"]])
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(*(folder / a.partition("=/")[2] for a in pod["containers"][0]["args"]))
    calling = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    calling.load_verify_locations(cadata=trusted)

    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    host = host or "{name}.{namespace}.svc".format(**client["service"])
    ends = [calling.wrap_bio(down, up, server_hostname=host), serving.wrap_bio(up, down, True)]
    for end in ends * 2:
        with suppress(ssl.SSLWantReadError):
            end.do_handshake()
    ends[0].write(b"review")
    assert ends[1].read() == b"review"


def roll(text):
    return pod_of(load(text))["metadata"]["annotations"]["roll"]


@pytest.mark.parametrize("route", ["pipe", "wrapper", "generator", "build"])
@pytest.mark.parametrize("setting", SETTINGS)
def test_two_builds_give_one_result_that_serves(tmp_path, setting, route):
    site = Site(tmp_path, SETTINGS[setting])
    first, second = site.render(route), site.render(route)
    assert second == first
    handshake(load(second), tmp_path)
    if setting == "cert-manager":  # its webhook intercepts cert-manager's own objects
        assert excluded(only(load(second), CONFIG)["webhooks"][0]) == ["shop"]
    rules = {finding["tags"]["rule"] for finding in findings(stdin=second)}
    assert rules == ({"rendered-certificate"} if setting == "previous" else set())


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_changed_value_restarts_the_pods_and_a_new_namespace_gets_its_name(tmp_path, setting):
    site = Site(tmp_path, SETTINGS[setting])
    first, changed = site.render("pipe"), site.render("pipe", level="debug")
    assert roll(changed) != roll(first)
    assert only(load(changed), CONFIG) == only(load(first), CONFIG)
    moved = load(site.render("pipe", namespace="prod"))
    handshake(moved, tmp_path)
    with pytest.raises(ssl.SSLCertVerificationError):
        handshake(moved, tmp_path, "minted.shop.svc")


def test_fn_run_leaves_every_listed_file(tmp_path, kustomize):
    ca, leaf = chain()
    objects = [secret("ca", {"tls.crt": ca.crt, "tls.key": ca.key}), *install(ca, leaf)]
    files = {f"part{index}": dump([obj]) for index, obj in enumerate(objects)}
    files["kustomization"] = dump([{"resources": [f"{name}.yaml" for name in files]}])
    for name, text in files.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    flags = ("--enable-exec", "--exec-path", tool("fix-webhooks"))
    succeed(kustomize, "fn", "run", ".", *flags, "--", "certificates=cert-manager", cwd=tmp_path)
    kinds = [obj["kind"] for obj in load(succeed(kustomize, "build", tmp_path))]
    assert (kinds.count("Secret"), kinds.count("Certificate"), kinds.count("Issuer")) == (0, 2, 2)


def test_previous_may_be_the_live_objects(tmp_path, server):
    site = Site(tmp_path, SETTINGS["previous"])
    first = load(site.render("pipe", namespace="default"))
    live = [server.apply(only(first, kind)) for kind in ("Secret", CONFIG)]
    server.must("DELETE", path_of(live[0]))
    (tmp_path / "last.yaml").write_text(dump([{"apiVersion": "v1", "kind": "List", "items": live}]))
    assert load(site.render("pipe", namespace="default")) == first


@pytest.mark.parametrize(
    ("role", "edits"),
    [
        ("transformers", {"namespace": "prod", "namePrefix": "a-"}),
        ("generators", {"namespace": "prod"}),
    ],
)
def test_cert_managers_objects_follow_a_kustomization(tmp_path, kustomize, role, edits):
    site = Site(tmp_path, SETTINGS["cert-manager"])
    rendered = site.template("helm", {"namespace": "shop", "valuesInline": {"level": "a"}})
    is_generator = role == "generators"
    listed = {} if is_generator else {"resources": ["rendered.yaml"]}
    built = site.run(
        kustomize,
        "build",
        *EXEC_FLAGS,
        rendered=rendered.decode(),
        kustomization=dump([{role: ["fix.yaml"]} | listed | edits]),
        fix=config(site.settings, files=["rendered.yaml"] * is_generator),
    )
    handshake(load(built), tmp_path)
    assert findings(stdin=built) == []
