"""Trees of files, and findings in short."""

from ..support import backend, configuration, dump, findings, webhook

INJECTED = {"cert-manager.io/inject-apiserver-ca": "true"}
DEADLOCKED = [*backend(), configuration(webhook(), annotations=INJECTED)]


def write(folder, files):
    """Each value is text or a list of objects."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else dump(content))
    return folder


def of_rule(rule_id, *arguments, stdin=""):
    return [f for f in findings(*arguments, stdin=stdin) if f["tags"]["rule"] == rule_id]


def severities(rule_id, *arguments, stdin=""):
    return [finding["severity"] for finding in of_rule(rule_id, *arguments, stdin=stdin)]
