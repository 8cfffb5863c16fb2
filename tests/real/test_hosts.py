"""kpt, and the routes of hosts that cannot run here, as far as their contracts go."""

import shutil

import pytest
import yaml

from ..support import BIN, EXAMPLES, load
from .chart_servers import chart_repository
from .expectations import assert_fixed
from .tools import EXEC_FLAGS, succeed
from .trees import exclusions, fail, function_config, write_tree

RENDER = EXAMPLES / "config-sync-ci/render"
ARGO_VARIABLES = {
    "ARGOCD_APP_NAME": "sensor",
    "ARGOCD_APP_NAMESPACE": "sensor-system",
    "KUBE_VERSION": "1.34",
    "KUBE_API_VERSIONS": "v1,apps/v1",
}
SECRET = """\
apiVersion: v1
kind: Secret
metadata: {name: tls, namespace: {{ .Release.Namespace }} }
data: {tls.crt: {{ $cert.Cert | b64enc }}, tls.key: {{ $cert.Key | b64enc }} }
"""
MAKES_ITS_CERTIFICATE = """\
{{- $ca := genCA "ca" 365 }}
{{- $cert := genSignedCert "a" nil (list "guard.guard.svc") 365 $ca }}
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec: {selector: {app: guard}, ports: [{port: 443}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  template:
    metadata: {labels: {app: guard}, annotations: {roll: {{ randAlpha 8 }} }}
    spec:
      containers: [{name: a, image: a, volumeMounts: [{name: tls, mountPath: /tls}]}]
      volumes: [{name: tls, secret: {secretName: tls}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: guard, namespace: guard}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
- name: pods.guard.example.com
  sideEffects: None
  admissionReviewVersions: [v1]
  clientConfig: {caBundle: {{ $ca.Cert | b64enc }}, service: {name: guard, namespace: guard}}
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
---
"""


def app_with_chart(folder, template):
    files = {
        "charts/guard/Chart.yaml": {"apiVersion": "v2", "name": "guard", "version": "1.0.0"},
        "charts/guard/values.yaml": "{}",
        "charts/guard/templates/all.yaml": template,
        "kustomization.yaml": "helmCharts: [{name: guard, releaseName: a, namespace: guard}]",
    }
    return write_tree(folder, files)


def test_config_sync_rendering_in_ci(examples, tmp_path):
    manifests = tmp_path / "manifests.yaml"
    succeed(RENDER, examples / "helm-command", manifests)
    (examples / "helm-command/charts/sensor/templates/bad.yaml").write_text('{{ fail "a fault" }}')
    assert b"a fault" in fail(RENDER, examples / "helm-command", manifests)
    assert_fixed(manifests.read_text(), "sensor", "scanner")


def test_rendering_in_ci_gives_one_result_with_no_key(tmp_path):
    app = app_with_chart(tmp_path / "app", MAKES_ITS_CERTIFICATE + SECRET)
    for name in ("first", "second"):
        succeed(RENDER, app, tmp_path / name)
    assert (tmp_path / "first").read_text() == (tmp_path / "second").read_text()
    by_kind = {obj["kind"]: obj for obj in load((tmp_path / "first").read_text())}
    assert "Certificate" in by_kind and "Secret" not in by_kind
    assert "namespace" not in by_kind["ClusterRole"]["metadata"]


def test_a_generators_wish_for_a_second_render_reaches_the_build(tmp_path):
    app = app_with_chart(tmp_path, MAKES_ITS_CERTIFICATE + SECRET)
    charts = [{"name": "guard", "namespace": "guard"}]
    config = function_config(helmCharts=charts, certificates="cert-manager")
    write_tree(app, {"fn.yaml": config, "kustomization.yaml": {"generators": ["fn.yaml"]}})
    first, second = (succeed("fix-webhooks", "build", app, "--", *EXEC_FLAGS) for _ in range(2))
    assert first == second and b"roll:" in first and b"kind: Certificate" in first


@pytest.mark.parametrize(
    "text", ["$key", *(f'(print "{pad}" $key | b64enc)' for pad in ("", "a", "aa"))]
)
def test_rendering_in_ci_refuses_any_other_key(text, tmp_path):
    template = '{{ $key := genPrivateKey "ecdsa" }}\napiVersion: v1\nkind: Secret\n'
    template += "metadata: {name: a}\ndata:\n  a: {{ quote " + text + " }}\n"
    (tmp_path / "out").mkdir()
    said = fail(RENDER, app_with_chart(tmp_path / "app", template), tmp_path / "out/all.yaml")
    assert b"hold a private key" in said and not list((tmp_path / "out").iterdir())


def test_rendering_in_ci_refuses_what_check_reports(tmp_path):
    """As if someone had taken the setting out of the script, and the patterns missed the key."""
    script = RENDER.read_text().replace("--set certificates=cert-manager", "")
    (tmp_path / "render").write_text(script.replace("grep -qE", "false"))
    app = app_with_chart(tmp_path / "app", MAKES_ITS_CERTIFICATE + SECRET)
    said = fail("sh", tmp_path / "render", app, tmp_path / "all.yaml")
    assert b"[rendered-certificate]" in said and b"hold a private key" in said


def test_kpt_runs_the_executable(examples):
    package = examples / "kpt"
    kptfile = yaml.safe_load((package / "Kptfile").read_text())
    [function] = kptfile["pipeline"]["mutators"]
    kptfile["pipeline"]["mutators"] = [{"exec": "fix-webhooks", "configMap": function["configMap"]}]
    write_tree(package, {"Kptfile": kptfile})
    succeed("kpt", "fn", "render", package, "--allow-exec")
    assert_fixed((package / "scanner.yaml").read_text(), "scanner")


def test_argocd_calls_the_stand_in(examples):
    options = yaml.safe_load((EXAMPLES / "argocd/argocd-cm.yaml").read_text())["data"]
    kustomize = BIN / options["kustomize.path.fix-webhooks"].rpartition("/")[2]
    assert succeed(kustomize, "version", "--short") == succeed("kustomize", "version", "--short")
    succeed(kustomize, "edit", "set", "namesuffix", "--", "-a", cwd=examples / "build/prod")
    flags = options["kustomize.buildOptions.fix-webhooks"].split()
    flags += ["--helm-kube-version", "1.34", "--helm-api-versions", "v1"]
    built = succeed(kustomize, "build", "build/prod", *flags, cwd=examples, env=ARGO_VARIABLES)
    assert exclusions(built) == {"prod-scanner-a": ["scanner-system", "kube-system"]}


@pytest.fixture
def plugin():
    generate = yaml.safe_load((EXAMPLES / "argocd/plugin.yaml").read_text())["spec"]["generate"]
    return [*generate["command"], *generate["args"]]


@pytest.mark.parametrize("name", ["sensor", "team-a_sensor"])
def test_argocd_plugin(plugin, name, examples):
    chart, env = examples / "helm-command/charts/sensor", ARGO_VARIABLES | {"ARGOCD_APP_NAME": name}
    write_tree(chart, {".fix-webhooks.yaml": function_config(excludeNamespaces=["cni"])})
    assert_fixed(succeed(*plugin, cwd=chart, env=env), "sensor", more=["cni"])
    (chart / "templates/bad.yaml").write_text('{{ fail (print "release " .Release.Name ".") }}')
    assert b"release sensor." in fail(*plugin, cwd=chart, env=env)


def test_argocd_plugin_adds_the_dependencies_repositories(plugin, tmp_path):
    env = ARGO_VARIABLES | {
        f"HELM_{name}_HOME": str(tmp_path / name) for name in ("CONFIG", "CACHE")
    }
    with chart_repository(EXAMPLES / "helm-command/charts/sensor", tmp_path / "repository") as url:
        needs = [{"name": "sensor", "version": ">= 1.0.0", "repository": url}]
        chart = {"apiVersion": "v2", "name": "app", "version": "1.0.0", "dependencies": needs}
        app = write_tree(tmp_path / "app", {"Chart.yaml": chart})
        succeed("helm", "dependency", "update", app, env=env)  # writes the Chart.lock that git has
        shutil.rmtree(app / "charts")
        assert b"no repository definition" in fail("helm", "dependency", "build", app, env=env)
        assert_fixed(succeed(*plugin, cwd=app, env=env), "sensor")
