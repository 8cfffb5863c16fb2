"""The routes of hosts that cannot run here, as far as their contracts go."""

import yaml

from ..support import EXAMPLES, dump, load, resource_list
from .expectations import assert_fixed
from .tools import call, succeed


def test_config_sync_rendering_in_ci(examples, tmp_path):
    render, manifests = EXAMPLES / "config-sync-ci/render", tmp_path / "manifests.yaml"
    succeed(render, examples / "helm-command", manifests)
    (examples / "helm-command/charts/sensor/templates/bad.yaml").write_text("{{ fail }}")
    assert call(render, examples / "helm-command", manifests).returncode != 0
    assert_fixed(manifests.read_text(), "sensor", "scanner")


def test_kpt_contract():
    items = []
    for name in ("Kptfile", "scanner.yaml"):
        for index, item in enumerate(load((EXAMPLES / "kpt" / name).read_text())):
            place = {"path": name, "index": str(index)}
            item["metadata"].setdefault("annotations", {}).update(
                {f"internal.config.kubernetes.io/{key}": value for key, value in place.items()}
            )
            items.append(item)
    [function] = items[0]["pipeline"]["mutators"]
    config = {"apiVersion": "v1", "kind": "ConfigMap", "data": function["configMap"]}
    [answer] = load(
        succeed("fix-webhooks", stdin=dump([resource_list(items, functionConfig=config)]))
    )

    assert answer["items"][0] == items[0]
    assert_fixed(dump(answer["items"][1:]), "scanner")
    indexes = [
        i["metadata"]["annotations"]["internal.config.kubernetes.io/index"] for i in answer["items"]
    ]
    assert indexes == ["0", "0", "1", "3"]
    for result in answer["results"]:
        assert result["message"] and result["severity"] == "info"
        assert result["file"] == {"path": "scanner.yaml"}
        assert all(isinstance(tag, str) for tag in result["tags"].values())


def test_argocd_build_options():
    options = yaml.safe_load((EXAMPLES / "argocd/argocd-cm.yaml").read_text())["data"]
    flags = options["kustomize.buildOptions"].split()
    assert_fixed(
        succeed("kustomize", "build", *flags, EXAMPLES / "helm-command"), "sensor", "scanner"
    )


def test_argocd_plugin(examples):
    generate = yaml.safe_load((EXAMPLES / "argocd/plugin.yaml").read_text())["spec"]["generate"]
    command = [*generate["command"], *generate["args"]]
    chart = examples / "helm-command/charts/sensor"
    env = {
        "ARGOCD_APP_NAME": "sensor",
        "ARGOCD_APP_NAMESPACE": "sensor-system",
        "KUBE_VERSION": "1.34",
        "KUBE_API_VERSIONS": "v1,apps/v1",
    }
    assert_fixed(succeed(*command, cwd=chart, env=env), "sensor")
    (chart / "templates/bad.yaml").write_text("{{ fail }}")
    done = call(*command, cwd=chart, env=env)
    assert (done.returncode, done.stdout) == (1, b"")
