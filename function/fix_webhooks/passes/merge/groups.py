"""Decides which objects of one identity are copies of each other, and merges those."""

from collections.abc import Iterator

from ...krm import KrmError, KubeObject, Result, Severity
from ...model.install import Install
from ...model.webhook import is_configuration
from .configurations import merge_configurations
from .copies import Copy
from .files import OrchestratedFiles
from .other_kinds import keep_one, runs_a_job_before


def merge_groups(install: Install, groups: list[list[KubeObject]]) -> Iterator[Result]:
    files = OrchestratedFiles(install.inventory)
    with_early_job = runs_a_job_before(install.inventory)
    tree = install.inventory.tree
    for same_id in groups:
        installs = tree.deployed_together(same_id)
        if len(installs) > 1 and is_configuration(same_id[0]):
            yield _kept_apart(installs[0][0], installs[1][0])
        for together in installs:
            mergeable, warnings = files.split(together)
            yield from warnings
            for group in (group for group in mergeable if len(group) > 1):
                try:
                    copies = [Copy.of(obj, order) for order, obj in enumerate(group)]
                    if is_configuration(group[0]) and any(copy.lasts for copy in copies):
                        yield from merge_configurations(install, copies)
                    else:
                        has_early_job = tree.scope_of(group[0]) in with_early_job
                        yield from keep_one(copies, has_early_job=has_early_job)
                except KrmError as error:  # `check` still wants the other groups merged
                    yield from error.results
    yield from files.unlist_emptied([obj for group in groups for obj in group if obj.is_removed])


def _kept_apart(first: KubeObject, second: KubeObject) -> Result:
    message = (
        f"not merged with the copy at {first.place}, which another folder or Kustomization has"
    )
    # An orchestrator's tree is expected to hold environments; one output stream is not.
    severity: Severity = "info" if second.annotated_file else "warning"
    return second.root.result(severity, message, action="kept-apart")
