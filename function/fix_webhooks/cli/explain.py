"""`fix-webhooks explain`."""

from typing import BinaryIO

from .. import pipeline
from ..krm import KubeObject, Result
from ..model.backend import NoBackend
from ..model.install import Install
from ..model.startup import self_interception
from ..model.webhook import Webhook
from ..model.writers import RULES, effective_policy, writer_of
from .inputs import Inputs
from .options import Options
from .outcome import Outcome, report
from .table import Section, format_table

_HEADINGS = ("WEBHOOK", "BACKEND", "ON FAILURE", "INTERCEPTS", "OWN PODS", "FIX")


def run(options: Options, stdin: BinaryIO | None) -> Outcome:
    install = Inputs(options, stdin).load()
    results = pipeline.run(install, pipeline.RESOLVE)
    configs = install.inventory.configurations()
    rows = {c: [_row(install, Webhook(e)) for e in c["webhooks"].items()] for c in configs}
    if not pipeline.has_errors(results):
        results += pipeline.run(install, pipeline.CURE)
    if pipeline.has_errors(results):
        return Outcome(b"", report(results, quiet=True), 1)
    if not configs:
        return Outcome.of_text("The input has no webhook configuration.\n")

    about: dict[tuple[object, str], list[Result]] = {}
    for result in results:
        about.setdefault((result.subject, result.tags.get("webhook", "")), []).append(result)
    sections = [
        Section(
            _title(config),
            [f"fix: {result.message}" for result in about.get((config, ""), [])],
            [[*row, _fix(row[0], about.get((config, row[0]), []))] for row in rows[config]],
        )
        for config in configs
    ]
    return Outcome.of_text(format_table(_HEADINGS, sections))


def _title(config: KubeObject) -> str:
    return f"{config.kind} {config.name} ({config.place})"


def _row(install: Install, webhook: Webhook) -> list[str]:
    backend = install.backends.find(webhook)
    if isinstance(backend, NoBackend):
        return [webhook.name, "unknown", _policy(install, webhook), _reach(install, webhook), "-"]
    found = self_interception(install.backends, webhook, backend)
    if found.request:
        own_pods = f"{'BLOCKED' if install.fails_closed(webhook) else 'delayed'}: {found.request}"
    else:
        own_pods = f"spared by {' and '.join(found.spared_by) or 'its rules'}"
    return [
        webhook.name,
        str(backend),
        _policy(install, webhook),
        _reach(install, webhook),
        own_pods,
    ]


def _policy(install: Install, webhook: Webhook) -> str:
    policy, writer = effective_policy(install.signs, webhook)
    return f"{policy} (set by {writer.name})" if writer else policy


def _reach(install: Install, webhook: Webhook) -> str:
    writer = writer_of(install.signs, webhook, RULES)
    parts = [webhook.describe_rules(), writer and f"rules written by {writer.name}"]
    return "; ".join(part for part in parts if part) or "nothing"


def _fix(webhook: str, results: list[Result]) -> str:
    return "; ".join(result.message.removeprefix(f"webhook {webhook}: ") for result in results)
