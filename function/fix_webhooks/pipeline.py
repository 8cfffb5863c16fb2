"""The passes, in order, and the one function that runs them."""

from collections.abc import Callable, Iterable, Iterator

from .checks.cut_short import refuse_cut_short
from .krm import KrmError, Result, UsageError, has_errors
from .model.install import Install
from .passes.certificates import settle_certificates
from .passes.exclusion import add_exclusions
from .passes.merge import merge_duplicates
from .passes.placeholders import delete_placeholders
from .passes.platform import declare_platform_terms
from .passes.promote import promote_hooks
from .passes.readable import refuse_unreadable, warn_of_unlisted
from .passes.references import follow_conversion_services, mend_certificate_references
from .passes.refused_fields import remove_crd_status, remove_namespaces
from .passes.repeated_keys import collapse_repeated_keys

Pass = Callable[[Install], Iterator[Result]]

# Every command refuses input that fails these.
ADMIT: tuple[Pass, ...] = (refuse_cut_short,)
# These leave the objects that the manifests amount to. `check` and `drift` judge that state.
RESOLVE: tuple[Pass, ...] = (collapse_repeated_keys, merge_duplicates)
CURE: tuple[Pass, ...] = (
    refuse_unreadable,
    warn_of_unlisted,
    remove_namespaces,
    remove_crd_status,
    promote_hooks,
    follow_conversion_services,
    mend_certificate_references,
    settle_certificates,
    add_exclusions,
    delete_placeholders,
    declare_platform_terms,
)
FIX = (*ADMIT, *RESOLVE, *CURE)


def run(install: Install, passes: Iterable[Pass], *, keep_going: bool = False) -> list[Result]:
    """Raises the errors of the first pass that has any, unless `keep_going` returns them."""
    results: list[Result] = []
    for step in passes:
        found: list[Result] = []
        try:
            found += step(install)
        except KrmError as error:
            if isinstance(error, UsageError) or not keep_going:
                raise
            found += error.results
        if has_errors(found) and not keep_going:
            raise KrmError.of(found)
        if has_errors(found) or any(result.is_change for result in found):
            install.reindex()
        results += found
    return results
