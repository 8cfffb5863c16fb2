"""Everything in the manifests that names a Secret which is about to be replaced."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...krm import Field, KubeObject, is_bookkeeping
from ...model.inventory import Inventory
from ...model.pem import from_base64
from ...model.references import NAME, ByName, kind_referred_to, may_share_namespace, strings

# Below these, a name is that of something else.
_LABELS = {"labels", "matchLabels", "matchExpressions", "selector", "ownerReferences"}
_OWN_NAMES = {"metadata", "volumes", "volumeMounts", "containers", "initContainers", "ports"}


@dataclass
class Use:
    name: Field
    is_volume: bool = False
    is_one_key: bool = False  # as in `secretKeyRef`

    @property
    def source(self) -> Field:
        return self.name.owner.root.at(*self.name.path[:-1])

    @property
    def can_follow(self) -> bool:
        return self.is_volume or self.is_one_key


def uses_of(inventory: Inventory, secrets: Iterable[KubeObject]) -> dict[KubeObject, list[Use]]:
    uses: dict[KubeObject, list[Use]] = {secret: [] for secret in secrets}
    by_name = ByName(inventory, uses)
    others = [obj for obj in inventory.objects if obj not in uses]
    shared = {name for obj in others if obj.kind != "Secret" and (name := obj.name) in by_name}
    for obj in inventory.deployed(o for o in others if o.kind != "CustomResourceDefinition"):
        for path, written in strings(obj.root):
            text = from_base64(written) if (obj.kind, path[0]) == ("Secret", "data") else written
            words = dict.fromkeys(NAME.findall(text))
            for name in (word for word in words if word in by_name):
                for secret in by_name.find(name, obj, *words):
                    mention = _Mention(inventory, secret, name, obj.root.at(*path), text)
                    uses[secret] += mention.uses(is_ambiguous=name in shared)
    return uses


@dataclass
class _Mention:
    inventory: Inventory
    secret: KubeObject
    name: str
    field: Field
    text: str

    def uses(self, *, is_ambiguous: bool) -> Iterator[Use]:
        """`is_ambiguous`: another object, such as the Service, has this name too."""
        obj, path = self.field.owner, self.field.path
        steps = [step for step in path if isinstance(step, str)]
        if _names_something_else(steps):
            return
        use = Use(self.field)
        is_near = may_share_namespace(self.inventory, obj, self.secret)
        if kind_referred_to(path) == "Secret" or self._is_key_selector(use):
            if self.text == self.name and is_near:
                use.is_volume = steps[-3:-1] in (["volumes", "secret"], ["sources", "secret"])
                use.is_one_key = self._is_key_selector(use)
                yield use
        elif steps[-1] == "resourceNames":
            resources = obj.root.at(*path[:-2], "resources").texts()
            if is_near and self.text == self.name and not {"secrets", "*"}.isdisjoint(resources):
                yield use
        elif any(not is_ambiguous or self._is_called_secret(lead) for lead in self._leads(is_near)):
            yield use

    def _is_key_selector(self, use: Use) -> bool:
        *_, parent, last = ("", *self.field.path)
        is_named = last == "name" and "secret" in str(parent).lower()
        return is_named and "key" in use.source and "namespace" not in use.source

    def _leads(self, is_near: bool) -> Iterator[str]:
        """What stands before the name on its line, where it is not part of a path or an image."""
        namespace = self.inventory.namespace_of(self.secret)
        for found in re.finditer(rf"(?<![\w.-]){re.escape(self.name)}(?![\w/-]|\.\w)", self.text):
            lead = self.text[self.text.rfind("\n", 0, found.start()) + 1 : found.start()]
            is_qualified = namespace and re.search(rf"(?<![\w./-]){re.escape(namespace)}/$", lead)
            if is_qualified or (is_near and not lead.endswith("/")):
                yield lead

    def _is_called_secret(self, lead: str) -> bool:
        """By its key, its flag or its variable."""
        root, path = self.field.owner.root, self.field.path
        words = [*map(str, path[-2:]), " ".join(lead.split()[-2:])]
        if path[-1] == "value":
            words.append(str(root.at(*path[:-1], "name").value))
        elif isinstance(path[-1], int) and path[-1]:
            flag = str(root.at(*path[:-1], path[-1] - 1).value)
            words.append(flag if re.fullmatch(r"-[\w.-]+", flag) else "")
        elif path[-1] == "name" and root.at(*path[:-1], "kind") == "Secret":
            return True
        # A product may itself be called "secrets".
        return "secret" in " ".join(words).replace(self.name, "").lower()


def _names_something_else(steps: list[str]) -> bool:
    if steps[-1] in ("name", "namespace") and steps[-2:-1] and steps[-2] in _OWN_NAMES:
        return True
    is_other = steps[-1] in ("image", "mountPath", "kind") or is_bookkeeping(steps[-1])
    return is_other or not _LABELS.isdisjoint(steps)
