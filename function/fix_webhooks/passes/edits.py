"""The edits that more than one pass makes."""

from ..krm import KubeObject
from ..model.exclusions import Record
from ..model.lifecycle import HOOK_ANNOTATIONS


def make_plain(obj: KubeObject) -> None:
    for annotation in HOOK_ANNOTATIONS:
        obj.set_metadata("annotations", annotation, None)


def save_record(config: KubeObject, annotation: str, record: Record) -> None:
    if record != Record.read(config, annotation):
        config.set_metadata("annotations", annotation, str(record) or None)
