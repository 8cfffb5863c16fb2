"""Private keys that a chart puts in its render."""

from collections.abc import Iterator

from ...krm import KubeObject, format_path
from ...model.renders import differences, spot
from ..rule import Hit, rule
from ..survey import Survey


@rule(
    "rendered-certificate",
    "warning",
    summary="A webhook's private key is in the manifests.",
    why="Whoever reads them can answer as the webhook, and a chart that makes the key on every "
    "render never stays in sync.",
    remedy="Run the fix with certificates=cert-manager, or turn on the chart's own option for it. "
    "The setting previous ends the drift, but leaves the key in the output.",
)
def rendered_certificate(survey: Survey) -> Iterator[Hit]:
    install = survey.install
    changing = {spot(difference.field) for difference in differences(install)}
    endpoints = [e for e in survey.endpoints if e.has_ca or install.secrets.serving(e)]
    if not endpoints:
        return
    from ...model.families import Families  # imports cryptography

    families = Families(install)
    reported: set[KubeObject] = set()
    for endpoint in endpoints:
        key = families.serving_key(endpoint) or families.mounted_key(endpoint)
        if key and key.holder.owner not in reported:
            reported.add(key.holder.owner)
            field, owner = key.holder.field, endpoint.owner
            whose = endpoint.part if endpoint.name else f"{owner.kind}/{owner.name}"
            message = f"{format_path(field.path)} is the private key of {whose}"
            if install.context.again is not None:
                is_new = spot(field) in changing
                message += ", and is new on every render" if is_new else ", in both renders"
            yield Hit(field, message)
