"""Copies of a configuration that come from different products."""

from collections.abc import Iterator

from ...krm import Field, Result
from ...model.evidence import injectors
from ...model.identity import products
from ...model.install import Install
from ...model.webhook import entry_name
from .copies import Copy


def name_collision(copies: list[Copy]) -> Iterator[Result]:
    first, *others = products([copy.obj for copy in copies]) or [[]]
    for other in others:
        yield other[0].root.result(
            "warning",
            f"shares no webhook or Service with the copy at {first[0].place}, so two products "
            "may claim this name; their webhooks are merged, but rename one",
            rule="name-collision",
        )


def ca_conflict(install: Install, copies: list[Copy], winners: dict[str, Copy]) -> Iterator[Result]:
    """An injector writes its CA into every webhook of a configuration.

    No choice of copy cures that without dropping a webhook, so `onConflict` does not apply.
    `copies` are in falling rank, and `winners` has the copy that each webhook comes from.
    """
    own = {copy: injectors(copy.obj) for copy in copies}
    merged = {key: value for copy in reversed(copies) for key, value in own[copy].items()}
    givers = [copy for copy in copies if own[copy] and own[copy].items() <= merged.items()]
    served = {_address(entry) for copy in givers for entry in copy.obj["webhooks"].items()}
    service_names = {name for name, _, _ in served}
    for copy in copies:
        for entry in copy.obj["webhooks"].items():
            name, address = entry_name(entry), _address(entry)
            if winners[name] is not copy or own[copy] == merged:
                continue
            # A hook is the same chart's, so its Service's name is sign enough.
            is_served = address in served if copy.is_plain else address[0] in service_names
            if own[copy] or (served and not is_served):
                giver = next(other for other in copies if own[other] and other is not copy)
                yield _wrong_ca(entry, f"the injector of the copy at {giver.obj.place}")
                return
    first, *others = products([copy.obj for copy in copies]) or [[]]
    if others and install.evidence.certgen_flags(first[0]) is not None:
        source = "the kube-webhook-certgen Job that patches this name"
        yield others[0][0].root.result("error", _message("the webhooks of two products", source))


def _address(entry: Field) -> tuple[str, str, str]:
    client = entry["clientConfig"]
    service = client["service"]
    return service["name"].text(), service["namespace"].text(), client["url"].text()


def _wrong_ca(entry: Field, source: str) -> Result:
    return entry.result("error", _message(f"webhook {entry_name(entry)}", source))


def _message(victim: str, source: str) -> str:
    return f"a merge would give {victim} a wrong CA, from {source}; rename one of the copies"
