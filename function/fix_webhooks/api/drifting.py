"""What will change in the cluster, and the ignore rules for it."""

from collections.abc import Collection
from dataclasses import dataclass

from .. import krm, pipeline
from ..drift.forecast import applications, delete_hooks, written_at_run_time
from ..drift.live import compare_with_live
from ..drift.placement import add_to_file, as_fragment
from ..drift.rendered import Rendered
from ..drift.rules import FINALIZER_RULE, IgnoreRule, ignore_rules
from ..drift.tools import TOOLS, Tool
from ..krm import Result, UsageError
from ..loading.files import Source
from ..passes.readable import refuse_unreadable
from .inputs import Given, Manifests, as_sources, load_to_read


@dataclass
class Drift:
    tool: Tool
    rules: list[IgnoreRule]
    results: list[Result]  # what drifts in spite of the rules, and what `live` showed

    def fragment(self) -> bytes:
        """The rules as YAML, in their place within the tool's config."""
        return as_fragment(self.tool, self.rules)

    def add_to(self, file: Source) -> tuple[bytes, list[Result]]:
        """The text of the tool's config with the rules added, and what there is to say of it."""
        with krm.within_limits():
            return add_to_file(self.tool, file.parse(), self.rules)


def drift(
    manifests: Manifests,
    settings: Given = None,
    *,
    tool: str,
    namespace: str = "",
    again: Manifests | None = None,
    live: Manifests | None = None,
    trusted: Collection[str] = (),
    ignore_rendered: bool = False,
) -> Drift:
    """`live` is what `kubectl get` printed, and `trusted` names field managers in it.

    With `ignore_rendered`, the fields that differ in the second render, `again`, get rules too.
    """
    if tool not in TOOLS:
        raise UsageError(f"the tool must be one of {', '.join(TOOLS)}")
    if trusted and live is None:
        raise UsageError("--trust needs --live")
    if ignore_rendered and tool != "argocd":
        raise UsageError(
            "--ignore-rendered is only for --for argocd. Fleet and a HelmRelease compare with the "
            "stored release and need no such rule, a Flux Kustomization would never apply a new "
            "certificate, and argocd-cm would hide the fields in every Application. Run the fix "
            "with certificates=cert-manager or with previous=FILE"
        )
    if ignore_rendered and again is None:
        raise UsageError("--ignore-rendered needs --again, since only a second render shows them")
    host = TOOLS[tool]
    with krm.within_limits():
        install = load_to_read(manifests, settings, namespace, again)
        # Before the merge, which drops hook copies that the GitOps tool would still see.
        hooks = delete_hooks(install.inventory) if host.adds_finalizers else []
        pipeline.run(install, (*pipeline.ADMIT, *pipeline.RESOLVE, refuse_unreadable))
        rendered = Rendered(install)
        changes = list(written_at_run_time(install, rendered))
        unsafe, results = rendered.rules(host) if ignore_rendered else ([], [*rendered.warnings()])
        for source in as_sources(live, "live") if live is not None else ():
            results += compare_with_live(install, rendered, changes, source.parse(), trusted)
        rules, remarks = ignore_rules(host, changes)
        has_children = host.adds_finalizers and applications(install.inventory)
        if has_children or (hooks and host.covers_every_app):
            rules.append(FINALIZER_RULE)
        elif hooks:
            results.append(
                hooks[0].root.result(
                    "warning",
                    "is a delete hook, so Argo CD adds a finalizer to this Application. A parent "
                    "Application needs the finalizer rule: run `fix-webhooks drift --for argocd` "
                    "on the parent's manifests, or use --for argocd-cm",
                )
            )
        return Drift(host, rules + unsafe, results + remarks)
