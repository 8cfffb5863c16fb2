"""Takes each thing that a render makes anew to its cure, and names what is left."""

from collections.abc import Iterator
from dataclasses import replace

from ...krm import Result, has_errors
from ...model.families import Families, Family
from ...model.install import Install
from ...model.renders import by_owner, differences, paths_of, spot
from .conversion import plan_conversions
from .handover import hand_over
from .previous import keep_previous
from .restarts import is_restart_trigger, replace_triggers


def settle(install: Install) -> Iterator[Result]:
    if install.context.is_preview:
        yield from _preview(install)
        return
    settings, previous = install.settings, install.context.previous
    found = differences(install)
    changing = {spot(difference.field): difference for difference in found}
    settled: list[Family] = []
    if settings.needs_second_render:
        families = Families(install)
        if settings.certificates == "cert-manager":
            conversions, results = plan_conversions(install, families)
            yield from results
            if has_errors(results):
                return
            for conversion in conversions:
                yield from hand_over(install, conversion, changing)
                settled.append(conversion.family)
        if previous is not None:
            converted = set(settled)
            others = [family for family in families.all if family not in converted]
            settled += yield from keep_previous(install, others, previous, changing)
        install.reindex()
        triggers = [d.field for d in found if is_restart_trigger(d.field)]
        yield from replace_triggers(install, triggers)
        cured = [*triggers, *(holder.field for family in settled for holder in family.holders)]
        for field in cured:
            changing.pop(spot(field), None)
    if install.context.again is None:
        yield Result(
            "warning",
            "with one render it cannot be told which other fields are made anew each time, such "
            "as annotations that restart pods; give a second one with --again",
        )
    for fields in by_owner(d.field for d in changing.values() if not d.field.owner.is_removed):
        yield fields[0].result("warning", f"differs between two renders: {paths_of(fields)}")


def _preview(install: Install) -> Iterator[Result]:
    """`check` and `explain` print no manifests, and go on where the fix would refuse."""
    if install.settings.certificates == "cert-manager":
        conversions, results = plan_conversions(install, Families(install))
        yield from (replace(result, severity="warning") for result in results)
        for conversion in () if has_errors(results) else conversions:
            yield from hand_over(install, conversion, ())
