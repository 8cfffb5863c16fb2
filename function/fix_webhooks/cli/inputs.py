"""Gathers what one command works on: the manifests, the settings, and what the settings load."""

from __future__ import annotations

from typing import BinaryIO

from ..krm import STANDARD_INPUT, KubeObject, ResourceList, Stream, read_limited
from ..loading.files import no_manifests, read_config, read_paths
from ..model.backend import Move
from ..model.install import Install
from ..model.inventory import Inventory
from ..settings.spellings import read_settings
from .options import Options


class Inputs:
    """`stdin` is None on a terminal, where there is nothing to wait for."""

    def __init__(self, options: Options, stdin: BinaryIO | None) -> None:
        self._options = options
        self.given = read_paths(path for path in options.paths if path != "-")
        self._given_files = {stream.file for stream in self.given}
        if stdin and (not options.paths or "-" in options.paths):
            self.given.append(Stream(read_limited(stdin, STANDARD_INPUT)))
        self.loaded: list[Stream] = []
        self.resources = ResourceList(self.given)
        self.resource_list = self.resources if self.resources.is_wrapped else None

    def load(self) -> Install:
        options = self._options
        configs = [self.resource_list.function_config] if self.resource_list else []
        configs += [read_config(options.config)] if options.config else []
        settings = read_settings(configs, options.assignments)
        move = self._move() if settings.files or settings.helm_charts else None
        self.loaded = read_paths(settings.files, confine=True)
        if settings.files and not any(stream.objects for stream in self.loaded):
            raise no_manifests(", ".join(settings.files))
        if settings.helm_charts:
            from ..loading.charts import render_chart

            namespace = options.namespace or (move.namespace if move and not move.doubt else "")
            self.loaded += [render_chart(chart, namespace) for chart in settings.helm_charts]
        objects = [obj for stream in (*self.given, *self.loaded) for obj in stream.objects]
        is_empty = all(map(_is_error_message, objects))
        if is_empty and (settings.helm_charts or not self.resource_list):
            raise no_manifests(", ".join(options.paths) or STANDARD_INPUT)
        return Install(Inventory(objects, options.namespace, self._given_files), settings, move)

    def _move(self) -> Move | None:
        if not self.resource_list:
            return None
        items = self.resource_list.items
        config = self.resource_list.function_config
        name = config["metadata"]["name"].text()
        if [(item.kind, item.name) for item in items] != [(config["kind"].text(), name)]:
            return None
        from ..loading.kustomization import move_after_generator

        return move_after_generator(name)


def _is_error_message(obj: KubeObject) -> bool:
    """After `2>&1`, a failed helm, kustomize or kubectl leaves a line that is valid YAML."""
    return not obj.kind and ("Error" in obj or "error" in obj)
