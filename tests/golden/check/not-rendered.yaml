args: check .
files:
  apps/kustomization.yaml: |
    resources:
    - releases.yaml
    - https://git.example.com/platform/base?ref=v1
    helmCharts:
    - {name: guard}
  apps/charts/guard/Chart.yaml: |
    name: guard
  apps/releases.yaml: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: b}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: a}
  argo/apps.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: of-a-folder-here}
    spec: {source: {path: apps}}
    ---
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: of-a-chart}
    spec: {source: {chart: sensor}}
  my chart/Chart.yaml: |
    name: mine
  my chart/templates/a.yaml: |
    {{ include "all" . }}
stdout: |
  warning [not-rendered] apps/kustomization.yaml:5: helmCharts names the chart guard, which was not rendered
      Why: Any webhook that they install was not judged.
      Remedy: Run fix-webhooks check --build PATH.
      fix-webhooks does not cure this.

  warning [not-rendered] apps/kustomization.yaml:3: this remote base was not fetched
      Why: Any webhook that they install was not judged.
      Remedy: Run fix-webhooks check --build PATH.
      fix-webhooks does not cure this.

  warning [not-rendered] my chart/Chart.yaml: Chart/my chart: this folder holds the sources of a Helm chart, which was not rendered
      Why: Any webhook that they install was not judged.
      Remedy: Run helm template 'my chart' -n NS | fix-webhooks check -n NS.
      fix-webhooks does not cure this.

  warning [not-rendered] apps/releases.yaml:5: HelmRelease/a: was not rendered (one of 2 HelmReleases)
      Why: Any webhook that they install was not judged.
      Remedy: Run fix-webhooks check --cluster, or pipe helm template with its chart and values into fix-webhooks check.
      fix-webhooks does not cure this.

  warning [not-rendered] argo/apps.yaml:6: Application/of-a-chart: was not rendered
      Why: Any webhook that they install was not judged.
      Remedy: Run fix-webhooks check --cluster, or pipe argocd app manifests NAME into fix-webhooks check.
      fix-webhooks does not cure this.

  errors: 0, warnings: 5, info: 0; saw 0 webhooks in 3 files
exit_code: 0
