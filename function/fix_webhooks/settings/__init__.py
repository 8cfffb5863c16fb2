"""Each setting, with its type, meaning and default. Nothing else lists them.

`model.Settings` is the pydantic model of this class. The annotations stay unevaluated here, so a
run with no settings never imports pydantic.
"""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Annotated, Literal

if TYPE_CHECKING:
    from .model import HelmChart, HelmGlobals, Namespace, Text, doc

API_VERSION = "fix-webhooks.fn/v1alpha1"
KIND = "FixWebhooks"


@dataclass(frozen=True)
class SettingValues:
    """The settings of one run."""

    self_exclusion: Annotated[
        Literal["needed", "always", "never"],
        doc("When to exclude a webhook's own namespace."),
    ] = "needed"
    skip_webhooks: Annotated[
        tuple[Text, ...],
        doc("Globs of webhook names that never get an exclusion."),
    ] = ()
    exclude_namespaces: Annotated[
        tuple[Namespace, ...],
        doc("More namespaces to spare, in each fail-closed webhook that intercepts their pods."),
    ] = ()
    exclusion_scope: Annotated[
        Literal["namespace", "backend"],
        doc("backend spares only the backend's own objects, not its whole namespace."),
    ] = "namespace"
    on_conflict: Annotated[
        Literal["error", "first", "last"],
        doc("What to do with plain copies of a webhook that disagree."),
    ] = "error"
    promote_hooks: Annotated[
        bool,
        doc("Also make plain a configuration whose only copy is a post-install hook."),
    ] = False
    platform: Annotated[
        Literal["generic", "aks", "gke"],
        doc("aks declares the selector terms that AKS adds; gke turns on a rule of check."),
    ] = "generic"
    target: Annotated[
        Literal["generic", "config-sync"],
        doc("config-sync also removes what Config Sync refuses in other objects."),
    ] = "generic"
    certificates: Annotated[
        Literal["rendered", "cert-manager"],
        doc("cert-manager hands the chart's own certificates to cert-manager."),
    ] = "rendered"
    previous: Annotated[
        Text | None,
        doc("A file with the last output or the live objects, whose certificates are kept."),
    ] = None
    check: Annotated[
        bool,
        doc("Also run the rules of `fix-webhooks check` on the result, and fail on an error."),
    ] = False
    ignore_rules: Annotated[
        tuple[Text, ...],
        doc("Rules that check leaves out, each as ID or as ID:Kind/GLOB."),
    ] = ()
    files: Annotated[
        tuple[Text, ...],
        doc("Files or folders of manifests to load, below the working directory."),
    ] = ()
    helm_charts: Annotated[
        tuple[HelmChart, ...],
        doc("Charts to render, with the field names of Kustomize's helmCharts."),
    ] = ()
    helm_globals: Annotated[
        HelmGlobals | None,
        doc("chartHome and configHome for helmCharts. By default, those of the kustomization."),
    ] = None

    def skips(self, webhook: str) -> bool:
        return any(fnmatchcase(webhook, glob) for glob in self.skip_webhooks)

    @property
    def needs_second_render(self) -> bool:
        return self.certificates != "rendered" or self.previous is not None
