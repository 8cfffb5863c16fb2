"""Faults in how the configurations are written."""

from collections.abc import Iterator

from ...krm import KubeObject, format_path
from ...model.identity import destination, duplicates, identity, products
from ...model.lifecycle import Lifecycle, Phase
from ...model.selector import can_match
from ...model.webhook import abridged, is_configuration
from ...model.workload import SERVING_KINDS
from ..rule import Hit, hit, rule
from ..survey import Survey, ignored_rules


@rule(
    "duplicate",
    "error",
    summary="An object is in the input more than once.",
    why="Kustomize and Config Sync refuse the pair, and Argo CD keeps the last copy, "
    "which can be the wrong one.",
    remedy="Run fix-webhooks. Where it keeps both copies, rename or remove one.",
    before_merge=True,
)
def duplicate(survey: Survey) -> Iterator[Hit]:
    with_pods = {workload.file for workload in survey.inventory.of_kind(*SERVING_KINDS)}
    for same_id in duplicates(survey.inventory):
        for first, *others in survey.inventory.tree.deployed_together(same_id):
            if others:
                copies = [f"{obj.place} ({Lifecycle.of(obj)})" for obj in (first, *others)]
                # The annotation that turns the rule off may be on any copy.
                shown = next(
                    (obj for obj in (first, *others) if "duplicate" in ignored_rules(obj)),
                    others[0],
                )
                inventory = survey.inventory
                about = (
                    identity(inventory, first),
                    destination(first),
                    inventory.tree.scope_of(first),
                )
                message = f"has {len(copies)} copies: {abridged(copies, 3)}"
                found = Hit(shown.root, message, about=about)
                if _may_be_alternatives(survey, [first, *others], with_pods):
                    found.message += "; cannot tell whether these files are applied together"
                    found.severity, found.fold = "warning", "objects with a copy in another file"
                yield found


def _may_be_alternatives(survey: Survey, copies: list[KubeObject], with_pods: set[str]) -> bool:
    """Samples, or releases of one install: a file for each, and no chart or kustomization."""
    tree, files = survey.inventory.tree, {copy.file for copy in copies}
    return (
        len(files) == len(copies)
        and all(map(tree.file_of, copies))
        and not tree.listings(copies[0])
        and (not is_configuration(copies[0]) or files <= with_pods)
        and not any(copy.template or Lifecycle.of(copy).events for copy in copies)
    )


@rule(
    "name-collision",
    "warning",
    summary="Installs with no webhook and no Service in common claim one configuration name.",
    why="In one cluster, each apply replaces the other's webhooks, and an injector gives both "
    "its own CA.",
    remedy="Rename one of them.",
    before_merge=True,
)
def name_collision(survey: Survey) -> Iterator[Hit]:
    for same_id in duplicates(survey.inventory):
        if is_configuration(same_id[0]):
            first, *others = products(
                [c for c in same_id if Lifecycle.of(c).phase > Phase.TRANSIENT]
            ) or [[]]
            for other in others:
                message = f"shares no webhook or Service with the copy at {first[0].place}"
                yield Hit(other[0].root, message, is_curable=False)


@rule(
    "repeated-key",
    "error",
    summary="A key is written twice in a webhook configuration.",
    why="Kustomize refuses the file, and other tools silently take one of the values.",
    remedy="Run fix-webhooks if the values are equal; otherwise delete the wrong one.",
    before_merge=True,
)
def repeated_key(survey: Survey) -> Iterator[Hit]:
    for config in survey.inventory.configurations:
        for field, are_equal in config.repeated_keys():
            values = "the same value" if are_equal else "different values"
            yield Hit(field, f"{format_path(field.path)} is written twice, with {values}")


@rule(
    "hook-only",
    "warning",
    summary="A configuration exists only as a hook.",
    why="Helm and Argo CD do not watch or prune hooks, so it can outlive its backend; "
    "other tools apply it with no ordering.",
    remedy="Set promoteHooks for a post-install hook. Otherwise delete it when you uninstall.",
)
def hook_only(survey: Survey) -> Iterator[Hit]:
    for config in survey.inventory.configurations:
        lifecycle = Lifecycle.of(config)
        if lifecycle.phase != Phase.PLAIN:
            yield Hit(config.root, f"exists only as a {lifecycle}")


@rule(
    "empty-selector",
    "warning",
    summary="A selector's terms contradict each other.",
    why="The webhook looks installed, but the requests it was meant for pass unchecked.",
    remedy="Remove the term that is wrong.",
)
def empty_selector(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        webhook = subject.webhook
        if not can_match(webhook.namespace_selector, of_namespaces=True):
            yield hit(
                subject.webhook, "has a namespaceSelector that matches nothing", "namespaceSelector"
            )
        if not can_match(webhook.object_selector, of_namespaces=False):
            yield hit(
                subject.webhook, "has an objectSelector that matches nothing", "objectSelector"
            )
