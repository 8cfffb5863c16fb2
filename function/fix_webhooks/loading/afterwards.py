"""Finds the kustomization that goes on with this run's output, and what it will do to it."""

import os
from dataclasses import replace

from ..krm import ResourceList
from ..model.install import Context
from ..model.later import UNKNOWN_NAMESPACE, LaterEdit, Move
from ..model.later_steps import NamespaceEdit
from .caller import callers_folders
from .kustomization import Kustomization, with_included
from .later_edits import later_edits, through_overlays


def after_function(context: Context, resources: ResourceList) -> Context:
    """For a function, whose working directory is the kustomization's."""
    config = resources.function_config
    name = config["metadata"]["name"].text()
    # A generator gets its own config as the only item, and so does a first transformer.
    is_alone = [(item.kind, item.name) for item in resources.items] == [
        (config["kind"].text(), name)
    ]
    kustomization = Kustomization.find(os.curdir)
    if kustomization is None:
        # Kustomize sets this variable in the containers that it runs.
        if is_alone and "STRUCTURED_RESULTS" in os.environ:
            why = "the container cannot see the kustomization; mount its folder at /work"
            return replace(context, move=Move(UNKNOWN_NAMESPACE, why))
        return context
    if not is_alone and not kustomization.configs_named(name, "transformers"):
        return context
    move = _move_after_generator(kustomization, name) if is_alone else None
    return replace(context, move=move, later_edits=_edits_after(kustomization))


def _edits_after(kustomization: Kustomization) -> list[LaterEdit]:
    """The overlays are known only where the caller's command line can be seen."""
    build = with_included(callers_folders())
    return through_overlays(kustomization, later_edits(kustomization), build)


def without_idle_moves(context: Context, resources: ResourceList) -> Context:
    """An overlay often sets the namespace that the Services are in already."""
    services = (obj for obj in resources.items if obj.kind == "Service")
    homes = {service.namespace or context.namespace for service in services}
    if context.move and not context.move.why_unsure:
        homes = {context.move.namespace}
    moves = [edit for edit in context.later_edits if edit.may_move]
    # The last of them decides, but where a base is included twice each may be the last.
    if all(isinstance(edit, NamespaceEdit) and homes <= {edit.namespace} for edit in moves):
        return replace(context, later_edits=[e for e in context.later_edits if not e.may_move])
    return context


def _move_after_generator(kustomization: Kustomization, config_name: str) -> Move | None:
    namespace = kustomization["namespace"].text()
    generators = kustomization["generators"].texts()
    if not namespace or not generators:
        return None
    has_more = any(kustomization[key] for key in ("resources", "bases", "helmCharts"))
    if kustomization["transformers"] and not has_more:
        is_generator, is_transformer = (
            bool(kustomization.configs_named(config_name, key))
            for key in ("generators", "transformers")
        )
        if is_generator == is_transformer:
            why = (
                "it is unclear whether the kustomization's namespace applies after this function; "
                "list the config's file directly, under a name of its own"
            )
            return Move(namespace, why)
        if is_transformer:
            return None
    why = (
        f"the kustomization moves its Service to {namespace} only if that is in the build; "
        "list the Service's file under files too"
    )
    return Move(namespace, why_unsure_without_service=why if has_more or generators[1:] else "")


def after_helm(context: Context, users: list[Kustomization]) -> Context:
    """For the wrapper, when Kustomize has called it. `context.namespace` is the release's."""
    edits = [edit for user in users for edit in _edits_after(user)]
    # Before 5.8, Kustomize applies `namespace:` to a chart's output; 5.8 tells helm instead.
    namespaces = {user["namespace"].text() or context.namespace for user in users}
    if (
        context.namespace in namespaces
        and context.namespace
        and not any(map(_gives_a_chart_a_namespace, users))
    ):
        namespaces = {context.namespace}  # it came from a kustomization, so this is 5.8
    move = None
    if len(namespaces) != 1:
        count = "one of the kustomizations that use" if users else "the kustomization that uses"
        edits.append(LaterEdit(f"{count} this chart", may_move=True))
    elif (namespace := namespaces.pop()) != context.namespace:
        why = (
            f"Kustomize before 5.8 moves the chart from {context.namespace} to {namespace}, "
            "and 5.8 does not; give the chart and the kustomization the same namespace"
        )
        move = Move(namespace, why if context.namespace else "")
    return replace(context, move=move, later_edits=edits)


def _gives_a_chart_a_namespace(user: Kustomization) -> bool:
    return any(chart["namespace"] for chart in user["helmCharts"].items())


def users_of(chart_folder: str) -> list[Kustomization]:
    """The kustomizations that may be the caller. `chartHome` can put the chart anywhere."""
    chart = os.path.realpath(chart_folder)
    if users := _using(chart, with_included(callers_folders())):
        return users
    top = folder = chart
    while folder != (folder := os.path.dirname(folder)):
        top = folder if Kustomization.find(folder) else top
    return _using(chart, with_included(folder for folder, _, _ in os.walk(top)))


def _using(chart: str, kustomizations: list[Kustomization]) -> list[Kustomization]:
    def uses(kustomization: Kustomization) -> bool:
        home = kustomization.path(kustomization["helmGlobals"]["chartHome"].text() or "charts")
        return any(
            os.path.realpath(os.path.join(home, folder, entry["name"].text())) == chart
            for entry in kustomization["helmCharts"].items()
            for folder in ("", f"{entry['name'].text()}-{entry['version'].text()}")
        )

    return list(filter(uses, kustomizations))
