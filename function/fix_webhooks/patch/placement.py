"""Puts patches into a file, in place of the ones that an earlier run wrote."""

from collections.abc import Iterator

from ..krm import Field, KrmError, KubeObject, Place, Result, Stream
from ..model.exclusions import RECORDS
from ..model.inventory import Inventory
from .entries import Patch, target_of
from .hosts import Home, is_ours


def as_fragment(home: Home, patches: list[Patch]) -> bytes:
    stream = Stream(b"{}\n")
    home.patches(stream.objects[0].root).append(*(patch.to_data() for patch in patches))
    return stream.render()


def replace_patches(
    home: Home, holder: KubeObject, patches: list[Patch], before: Inventory
) -> tuple[bool, list[Result]]:
    """Whether `holder` has changed. `before` holds the manifests as they were given."""
    entries = home.patches(holder.root)
    targets = {_key(target_of(obj)): obj for obj in before.objects if obj.kind and obj.name}
    ours = [entry for entry in entries.items() if is_ours(entry)]
    earlier = [entry for entry in ours if _key(entry["target"].text_map()) in targets]
    for entry in earlier:
        _refuse_patched_input(targets[_key(entry["target"].text_map())])
    replaced = {entry.path for entry in earlier}
    results = list(_for_other_objects([entry for entry in ours if entry.path not in replaced]))
    wanted = [patch.to_data() for patch in patches]
    if [entry.value for entry in earlier] == wanted:
        return False, [*results, Result("info", "nothing to change", Place(holder.file))]
    entries.replace_items([*(e for e in entries.items() if e.path not in replaced), *wanted])
    if not entries:
        _prune(entries)
    message = f"wrote {len(wanted)} patch{'es' * (len(wanted) != 1)}"
    message += f" in place of {len(earlier)}" if earlier else ""
    return True, [*results, Result("info", message, Place(holder.file), tags={"action": "changed"})]


def _key(target: dict[str, str]) -> tuple[str, ...]:
    return tuple(target.get(key, "") for key in ("kind", "name", "namespace"))


def _refuse_patched_input(obj: KubeObject) -> None:
    """Such input needs no fix, so the patches that made it so would be deleted."""
    if any(record in obj.annotations for record in RECORDS):
        message = "already has the fix; give `patch` the manifests as they are without its patches"
        raise KrmError.of([obj.root.result("error", message)])


def _for_other_objects(entries: list[Field]) -> Iterator[Result]:
    for entry in entries:
        kind, name = (entry["target"][key].text().replace("\\", "") for key in ("kind", "name"))
        message = f"kept the patch for {kind}/{name}, which the input lacks; delete it if unused"
        yield Result("warning", message, entry.place)


def _prune(field: Field) -> None:
    """Deletes an empty list, and the post-renderer that held nothing else."""
    root = field.owner.root
    path = field.path
    while not root.at(*path) and path not in ((), ("spec",)):
        root.at(*path).delete()
        path = path[:-1]
