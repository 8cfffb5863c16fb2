"""`fix-webhooks drift`."""

from typing import BinaryIO

from .. import pipeline
from ..drift.certificates import LASTING_CURE, RENDERING, rendered_certificates
from ..drift.change import Change
from ..drift.forecast import applications, delete_hooks, written_at_run_time
from ..drift.live import LiveComparison
from ..drift.placement import add_to_file, as_fragment
from ..drift.tools import FINALIZER_RULE, TOOLS, IgnoreRule, ignore_rules
from ..krm import Place, Result, UsageError
from ..loading.files import read_file, replace_file
from ..model.install import Install
from .inputs import Inputs
from .options import Options
from .outcome import Outcome, report

_NOTHING = "nothing to ignore: no known writer changes a field that these manifests declare"


def run(options: Options, stdin: BinaryIO | None) -> Outcome:
    if options.trusted and not options.live:
        raise UsageError("--trust needs --live")
    install = Inputs(options, stdin).load()
    tool = options.tool
    # Before the merge, which drops hook copies that the GitOps tool would still see.
    hooks = delete_hooks(install.inventory) if tool.startswith("argocd") else []
    resolved = pipeline.run(install, pipeline.RESOLVE)
    if pipeline.has_errors(resolved):
        return Outcome(b"", report(resolved, quiet=True), 1)

    changes = [*written_at_run_time(install), *rendered_certificates(install)]
    notes = [LASTING_CURE] if any(change.writer == RENDERING for change in changes) else []
    if options.live:
        notes += _compare_live(install, changes, options)
    rules = ignore_rules(TOOLS[tool], changes)
    has_children = tool.startswith("argocd") and applications(install.inventory)
    if has_children or (hooks and tool == "argocd-cm"):
        rules.append(FINALIZER_RULE)
    elif hooks:
        notes.append(
            f"{hooks[0].kind}/{hooks[0].name} is a delete hook, so Argo CD adds a finalizer to "
            "this Application. A parent Application needs the finalizer rule: run "
            "`fix-webhooks drift --for argocd` on the parent's manifests, or use --for argocd-cm"
        )

    stdout = b""
    if options.into:
        notes += _write_into(options.into, tool, rules)
    else:
        stdout = as_fragment(tool, rules) if rules else f"# {_NOTHING}\n".encode()
    if not rules:
        notes.append(_NOTHING)
    return Outcome(stdout, () if options.quiet else notes)


def _compare_live(install: Install, changes: list[Change], options: Options) -> list[str]:
    """Adds to `changes`, and returns the lines for standard error."""
    assert options.live
    live = read_file(options.live).objects
    comparison = LiveComparison(install, changes, options.trusted)
    if not comparison.compare(live):
        message = "has none of the manifests' webhook configurations, Secrets or Applications"
        raise UsageError(message, Place(options.live))
    changes += comparison.changes
    results = comparison.results or [Result("info", "no field differs", Place(options.live))]
    if not any(obj["metadata"]["managedFields"].items() for obj in live):
        message = "has no managedFields; add --show-managed-fields to kubectl get"
        results.append(Result("warning", message, Place(options.live)))
    return [f"{result.severity}: {result}" for result in results]


def _write_into(path: str, tool: str, rules: list[IgnoreRule]) -> list[str]:
    text, home, added = add_to_file(tool, read_file(path), rules)
    if not added:
        return [f"{path}: nothing to add"]
    replace_file(path, text)
    notes = [f"changed: {path}: added {added} ignored field{'s' * (added != 1)}"]
    mode = home["spec"].at("driftDetection", "mode").text()
    if home.kind == "HelmRelease" and mode in ("", "disabled"):
        notes.append(f"{path}: the rules take effect once spec.driftDetection.mode is enabled")
    return notes
