"""What a chart makes anew on every render. A rule for it is unsafe, so it takes a flag."""

from collections.abc import Iterator

from ..krm import Field, KubeObject, Result
from ..model.identity import is_cluster_scoped
from ..model.install import Install
from ..model.renders import Spot, by_owner, differences, paths_of, spot
from .change import Change
from .expressions import jq_field
from .rules import IgnoreRule
from .tools import Tool

_CURES = "run the fix with certificates=cert-manager or with previous=FILE"
_RISK = (
    "a CA and a Secret that do not match show as in sync while every call fails, as after a sync "
    "of only one of them"
)


class Rendered:
    def __init__(self, install: Install) -> None:
        self._has_second_render = install.context.again is not None
        self.changing = [difference.field for difference in differences(install)]
        self._spots: set[Spot] = set(map(spot, self.changing))
        self._serving: dict[KubeObject, None] = {}  # the Secrets that came with a CA
        self._secrets: set[KubeObject] = set()  # those, and the others of their families
        with_ca = [endpoint for endpoint in install.endpoints() if endpoint.has_ca]
        if not with_ca or not install.inventory.of_kind("Secret"):
            return
        from ..model.families import Families  # imports cryptography

        families = Families(install)
        for endpoint in with_ca:
            key = families.serving_key(endpoint)
            if secret := key.holder.owner if key else install.secrets.rendered_with(endpoint):
                self._serving[secret] = None
                self._spots.add(spot(endpoint.ca_bundle))
                self._secrets.update([secret, *install.secrets.holding_ca(endpoint)])
                self._secrets.update(families.of(key).secrets if key else ())

    def __contains__(self, field: Field) -> bool:
        """Whether no writer, known or trusted, may get a rule for the field."""
        owner, path = field.owner, field.path
        is_moved = path[:1] == ("data",) and (owner, ("stringData", *path[1:])) in self._spots
        return owner in self._secrets or (owner, path) in self._spots or is_moved

    def warnings(self) -> Iterator[Result]:
        if not self._has_second_render:
            for secret in self._serving:
                yield secret.root.result(
                    "warning",
                    "came with the CA that the API server trusts. If the chart makes both on every "
                    "render, this install will drift; --again shows what exactly. They get no "
                    f"rule, because with one {_RISK}. To cure it, {_CURES}",
                )
        for fields in by_owner(self.changing):
            text = f"will drift, since two renders differ in {paths_of(fields)}"
            yield fields[0].result("warning", text)
        if self.changing:
            yield Result(
                "warning",
                f"what differs between renders gets no rule. For certificates and restart "
                f"annotations, {_CURES}; give any other field a fixed value. As a last resort, "
                "Argo CD has --ignore-rendered",
            )

    def rules(self, tool: Tool) -> tuple[list[IgnoreRule], list[Result]]:
        """For exactly the fields that differ."""
        rules = []
        for fields in by_owner(self.changing):
            obj = fields[0].owner
            change = Change(obj, "", (), namespace="" if is_cluster_scoped(obj) else obj.namespace)
            expressions = list(dict.fromkeys(map(jq_field, fields)))
            comment = "made anew by every render; always sync these objects together"
            rules.append(IgnoreRule(tool.target(change), expressions, comment))
        risk = (
            f"--ignore-rendered is a risk: with these rules {_RISK}, and tampering with these "
            "fields is hidden. Always sync the whole Application, and leave selfHeal off. "
            f"If you can, {_CURES} instead"
        )
        return rules, [Result("warning", risk)] * bool(rules)
