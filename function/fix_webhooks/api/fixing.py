"""The main job."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .. import krm, pipeline
from ..krm import ResourceList, Result, Stream
from ..loading.caller import callers_folders
from ..loading.programs import JOURNAL_VARIABLE
from ..loading.settings_file import for_folder
from ..model.install import Context, Install
from ..settings.layers import Layer, combine, refuse_inputs
from .inputs import Given, Manifests, as_sources, context_of, load


@dataclass
class Fixed:
    """What the fix made of the manifests."""

    output: bytes
    results: list[Result]  # the changes, the warnings, and why a webhook was left alone
    streams: list[Stream]  # each file, with its edits
    has_webhooks: bool

    def changed_streams(self) -> list[Stream]:
        with krm.within_limits():
            return [s for s in self.streams if s.is_changed and s.render() != s.data]

    def diff(self) -> bytes:
        """Without the values of any Secret."""
        with krm.within_limits():
            return b"".join(map(krm.unified_diff, self.streams))


def fix(
    manifests: Manifests,
    settings: Given = None,
    *,
    namespace: str = "",
    again: Manifests | None = None,
    with_output: bool = True,
) -> Fixed:
    """A ResourceList gives a ResourceList, and other manifests a YAML stream.

    `namespace` is that of the objects that name none, and `again` a second render.
    Without `with_output`, the edits are only in `streams`. Raises a `KrmError` on any error.
    """
    sources = as_sources(manifests)
    with krm.within_limits():
        streams = [source.parse() for source in sources]
        return fix_streams(
            streams, settings, context_of(sources, namespace, again), with_output=with_output
        )


def fix_chart(
    render: Callable[[], Stream], layers: Sequence[Layer], namespace: str, kustomize_chart: str = ""
) -> Fixed:
    """`render` runs `helm template`. Under Kustomize, `kustomize_chart` is its folder."""
    context = Context(namespace)
    if kustomize_chart:
        from ..loading.afterwards import after_helm, users_of

        users = users_of(kustomize_chart)
        context = after_helm(context, users)
        own = [user.folder for user in users] if len(users) == 1 else []
        layers = for_folder(list(layers), *callers_folders(), *own)
    refuse_inputs(layers, "fix-webhooks-helm")
    settings = combine(layers)
    rendered = render()
    if settings.needs_second_render:
        context.again = [render()]
    if not rendered.objects:  # a chart may be switched off by its values
        return Fixed(rendered.data, [], [rendered], has_webhooks=False)
    return fix_streams([rendered], settings, context)


def fix_streams(
    streams: list[Stream],
    settings: Given,
    context: Context,
    *,
    with_output: bool = True,
    passes: Sequence[pipeline.Pass] = pipeline.FIX,
) -> Fixed:
    installs: list[Install] = []

    def function(resources: ResourceList) -> list[Result]:
        if resources.is_wrapped and os.environ.get(JOURNAL_VARIABLE):
            from .merging import merge_items

            installs.append(merge_items(resources, settings, context, os.environ[JOURNAL_VARIABLE]))
            return []
        installs.append(install := load(resources, settings, context))
        results = pipeline.run(install, passes)
        if install.settings.check:
            from ..checks.findings import find_all
            from ..checks.rule import all_rules

            results += [finding.to_result() for finding in find_all(install, all_rules())]
        return results

    if with_output:
        response = krm.run(function, streams)
    else:
        response = krm.Response(b"", function(ResourceList(streams)))
        if krm.has_errors(response.results):
            raise krm.KrmError.of(response.results)
    [install] = installs
    has_webhooks = any(map(install.endpoints_of, install.endpoint_owners()))
    return Fixed(response.output, response.results, install.resources.streams, has_webhooks)
