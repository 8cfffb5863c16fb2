"""What will change in the cluster, and the ignore rules for it."""

from collections.abc import Collection
from dataclasses import dataclass

from .. import krm, pipeline
from ..drift.forecast import applications, delete_hooks, rendered_cas, written_at_run_time
from ..drift.live import compare_with_live
from ..drift.placement import add_to_file, as_fragment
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
) -> Drift:
    """`live` is what `kubectl get` printed, and `trusted` names field managers in it."""
    if tool not in TOOLS:
        raise UsageError(f"the tool must be one of {', '.join(TOOLS)}")
    if trusted and live is None:
        raise UsageError("--trust needs --live")
    host = TOOLS[tool]
    with krm.within_limits():
        install = load_to_read(manifests, settings, namespace, again)
        # Before the merge, which drops hook copies that the GitOps tool would still see.
        hooks = delete_hooks(install.inventory) if host.adds_finalizers else []
        pipeline.run(install, (*pipeline.ADMIT, *pipeline.RESOLVE, refuse_unreadable))
        changes = list(written_at_run_time(install))
        results = list(rendered_cas(install))
        for source in as_sources(live, "live") if live is not None else ():
            results += compare_with_live(install, changes, source.parse(), trusted)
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
        return Drift(host, rules, results + remarks)
