"""What the API server fills in, so that two spellings of a webhook compare equal."""

from collections.abc import Iterator
from typing import Any

from ..krm import Field, KubeObject, Path

MUTATING = "MutatingWebhookConfiguration"
VALIDATING = "ValidatingWebhookConfiguration"

SERVICE_PORT = 443
RULE_SCOPE = "*"
_V1 = {"failurePolicy": "Fail", "matchPolicy": "Equivalent", "timeoutSeconds": 10}
_V1BETA1 = {
    "failurePolicy": "Ignore",
    "matchPolicy": "Exact",
    "timeoutSeconds": 30,
    "sideEffects": "Unknown",
    "admissionReviewVersions": ["v1beta1"],
}


def is_beta(config: KubeObject) -> bool:
    return config.api_version.endswith("/v1beta1")


def webhook_defaults(config: KubeObject) -> dict[str, Any]:
    defaults: dict[str, Any] = _V1BETA1 if is_beta(config) else _V1
    return defaults | {"reinvocationPolicy": "Never"} if config.kind == MUTATING else defaults


def as_stored(entry: Field) -> dict[str, Any]:
    """`entry` is one item of `webhooks`."""
    stored: dict[str, Any] = webhook_defaults(entry.owner) | pruned(entry.mapping())
    if rules := entry["rules"].items():
        stored["rules"] = [{"scope": RULE_SCOPE} | pruned(rule.mapping()) for rule in rules]
    return stored | {"clientConfig": client_as_stored(entry["clientConfig"])}


def client_as_stored(client: Field) -> dict[str, Any]:
    service = client["service"].mapping()
    stored: dict[str, Any] = pruned(
        {
            "url": client["url"].value,
            "service": service and {"port": SERVICE_PORT} | pruned(service),
            "caBundle": "".join(client["caBundle"].text().splitlines()) or None,
        }
    )
    return stored


def pruned(value: Any) -> Any:
    """Null, an empty list and an empty mapping are all the same as absent."""
    if isinstance(value, dict):
        entries = ((key, pruned(item)) for key, item in value.items())
        return {key: item for key, item in entries if item not in (None, [], {})}
    return [pruned(item) for item in value] if isinstance(value, list) else value


def differing_paths(left: Any, right: Any, path: Path = ()) -> Iterator[Path]:
    """Lists are compared whole, as the server replaces them whole."""
    if left == right:
        return
    if isinstance(left, dict | None) and isinstance(right, dict | None):
        left, right = left or {}, right or {}
        for key in left | right:
            yield from differing_paths(left.get(key), right.get(key), (*path, key))
    else:
        yield path
