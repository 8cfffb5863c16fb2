"""The passes, in order."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from .checks.cut_short import refuse_cut_short
from .krm import Result
from .model.install import Install
from .passes.cluster_scope import remove_namespaces
from .passes.exclusion import add_exclusions
from .passes.merge import merge_duplicates
from .passes.placeholders import delete_placeholders
from .passes.platform import declare_platform_terms
from .passes.promote import promote_hooks
from .passes.repeated_keys import collapse_repeated_keys

Pass = Callable[[Install], Iterator[Result]]

# These leave the objects that the manifests amount to. `check` and `drift` judge that state.
RESOLVE: tuple[Pass, ...] = (collapse_repeated_keys, merge_duplicates)
CURE: tuple[Pass, ...] = (
    remove_namespaces,
    promote_hooks,
    add_exclusions,
    delete_placeholders,
    declare_platform_terms,
)


def has_errors(results: Iterable[Result]) -> bool:
    return any(result.severity == "error" for result in results)


def run(install: Install, passes: Iterable[Pass]) -> list[Result]:
    """Stops after the first pass that reports an error."""
    results: list[Result] = []
    for step in passes:
        results += step(install)
        if has_errors(results):
            break
    return results


def fix(install: Install) -> list[Result]:
    results = run(install, (refuse_cut_short, *RESOLVE, *CURE))
    if install.settings.check and not has_errors(results):
        from .checks.findings import find_all

        results += [finding.to_result() for finding in find_all(install)]
    return results
