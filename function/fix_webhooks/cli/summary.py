"""What a fix says on standard error."""

from ..api.fixing import Fixed
from ..krm import report


def summary(fixed: Fixed, *, quiet: bool = False) -> list[str]:
    lines = report(fixed.results, quiet=quiet)
    left_alone = sum(result.tags.get("action") == "left-alone" for result in fixed.results)
    if quiet:
        return lines
    if left_alone:
        count = "1 webhook" if left_alone == 1 else f"{left_alone} webhooks"
        lines.append(
            f"{count} got no self-exclusion: `fix-webhooks explain` says why, "
            "and selfExclusion=always adds one regardless"
        )
    elif not fixed.has_webhooks:
        lines.append("the input has no webhooks")
    return lines
