"""The fix as JSON patches."""

import os
from dataclasses import dataclass, replace

from .. import krm, pipeline
from ..krm import KubeObject, ResourceList, Result, Stream, UsageError
from ..loading.files import Source
from ..loading.kustomization import Kustomization
from ..loading.later_edits import later_edits
from ..model.install import Context, Install
from ..model.later import LaterEdit, Move
from ..model.later_renames import LaterRename, later_renames
from ..model.target_file import only_object
from ..model.text import literal_regex
from ..patch.entries import Patch, Patcher
from ..patch.hosts import HOSTS, KUSTOMIZATION, Home
from ..patch.placement import as_fragment, replace_patches
from .inputs import Given, Manifests, as_sources, context_of, load


@dataclass
class Patched:
    patches: list[Patch]
    results: list[Result]
    output: bytes  # the patches in their place: in the text of `into`, or else in a fragment


def patch(
    manifests: Manifests,
    settings: Given = None,
    *,
    host: str,
    namespace: str = "",
    into: Source | None = None,
) -> Patched:
    """`manifests` are the objects as the patches will meet them."""
    if host not in HOSTS:
        raise UsageError(f"the host must be one of {', '.join(HOSTS)}")
    homes = HOSTS[host].homes
    with krm.within_limits():
        sources = as_sources(manifests)
        context = context_of(sources, namespace, None)
        home, file, holder = homes[0], into and into.parse(), None
        if file:
            holder = only_object(
                file, lambda o: any(h.fits(o) for h in homes), HOSTS[host].homes_name
            )
            home = next(home for home in homes if home.fits(holder))
            context = _after_the_patches(context, home, holder)
        install = load(ResourceList([source.parse() for source in sources]), settings, context)
        if install.settings.needs_second_render:
            raise UsageError(
                "a patch can neither add objects nor hold keys, as the settings certificates and "
                "previous need; use `fix-webhooks build`, or render in CI"
            )
        streams = [Stream(stream.data, stream.file) for stream in install.resources.streams]
        before = Install(ResourceList(streams), install.settings, context)
        originals = dict(zip(install.resources.items, before.resources.items, strict=True))
        patcher = Patcher(install, home, originals)
        results = pipeline.run(install, (*pipeline.ADMIT, *pipeline.CURE))
        patches, warnings = patcher.patches(results)
        if not (file and holder):
            return Patched(
                patches, results + warnings, as_fragment(home, patches) if patches else b""
            )
        _refuse_renamed_input(home, holder, patches)
        is_changed, remarks = replace_patches(home, holder, patches, before.inventory)
        return Patched(
            patches, results + warnings + remarks, file.render() if is_changed else file.data
        )


def _after_the_patches(context: Context, home: Home, holder: KubeObject) -> Context:
    """A kustomization applies its patches before it sets the namespace."""
    if home.namespace and (namespace := holder.root.at(*home.namespace).text()):
        why = (
            f"{holder.file} moves it to {namespace} after its patches; render the input with that "
            "namespace, or use `fix-webhooks build`"
        )
        context = replace(context, move=Move(namespace, why))
    edits: list[LaterEdit] = []
    if home is KUSTOMIZATION:
        edits = later_edits(Kustomization(os.path.dirname(holder.file), holder))
    elif not home.is_helm_release:
        edits += later_renames(holder.root.at(*home.prefixes))
    kept = [edit for edit in edits if edit.may_move or isinstance(edit, LaterRename)]
    return replace(context, later_edits=kept)


def _refuse_renamed_input(home: Home, holder: KubeObject, patches: list[Patch]) -> None:
    """A patch meets the names without their prefix, and one that matches nothing is skipped."""
    if home.is_helm_release or not patches:
        return
    names = holder.root.at(*home.prefixes)
    prefix, suffix = (literal_regex(names[key].text()) for key in ("namePrefix", "nameSuffix"))
    for each in patches if prefix or suffix else ():
        if each.target["name"].startswith(prefix) and each.target["name"].endswith(suffix):
            raise names["namePrefix" if prefix else "nameSuffix"].error(
                "the input seems to have this already; give `patch` the manifests as they are "
                "before this kustomization renames them, or use `fix-webhooks build`"
            )
