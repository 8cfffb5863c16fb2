"""Running the command, and building manifests for it."""

import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from fix_webhooks.cli.main import run

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "kustomization-examples"
CASES = ROOT / "tests/cases"
BIN = Path(sys.executable).parent
COMMAND = str(BIN / "fix-webhooks")
NAME_LABEL = "kubernetes.io/metadata.name"


class Loader(yaml.CSafeLoader):
    pass


Loader.add_constructor("tag:yaml.org,2002:value", lambda loader, node: node.value)


def load(text):
    return [document for document in yaml.load_all(text, Loader) if document]


def dump(objects):
    # Through JSON, so that shared values do not become aliases.
    return yaml.dump_all(json.loads(json.dumps(objects)), Dumper=yaml.CSafeDumper, sort_keys=False)


@dataclass
class Done:
    stdout: bytes
    stderr: str
    exit_code: int


def command(*arguments, stdin=""):
    """`stdin` is text, bytes or a list of objects."""
    text = dump(stdin) if isinstance(stdin, list) else stdin
    data = text.encode() if isinstance(text, str) else text
    outcome = run([str(argument) for argument in arguments], io.BytesIO(data))
    return Done(outcome.stdout, outcome.stderr("fix-webhooks"), outcome.exit_code)


def output(*arguments, stdin=""):
    outcome = command(*arguments, stdin=stdin)
    assert outcome.exit_code == 0, outcome.stderr
    return outcome.stdout


def findings(*arguments, stdin=""):
    return json.loads(command("check", "--format=json", *arguments, stdin=stdin).stdout)


def configurations(objects):
    return [obj for obj in objects if obj.get("kind", "").endswith("WebhookConfiguration")]


def excluded(webhook):
    terms = (webhook.get("namespaceSelector") or {}).get("matchExpressions") or []
    return [
        v for t in terms if (t["key"], t["operator"]) == (NAME_LABEL, "NotIn") for v in t["values"]
    ]


def rule(*resources, groups=("",), operations=("CREATE",), **more):
    lists = {"operations": operations, "apiGroups": groups, "apiVersions": ["*"]}
    return {key: list(value) for key, value in (lists | {"resources": resources}).items()} | more


def term(key, operator, *values):
    return {"key": key, "operator": operator} | ({"values": list(values)} if values else {})


def selector(*terms):
    return {"matchExpressions": list(terms)}


def webhook(name="hook.example.com", namespace="guard", ca=None, **fields):
    client = {"service": {"name": "guard", "namespace": namespace}}
    return {
        "name": name,
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
        "clientConfig": client | ({} if ca is None else {"caBundle": ca}),
        "rules": [rule("pods")],
    } | fields


def configuration(*webhooks, name="guard", kind="Validating", **metadata):
    return {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": f"{kind}WebhookConfiguration",
        "metadata": {"name": name} | metadata,
        "webhooks": list(webhooks),
    }


def resource(api_version, kind, name, namespace=None, **fields):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata} | fields


def backend(namespace="guard", labels=None, replicas=2, container=None, **pod):
    labels = {"app": "guard"} | (labels or {})
    containers = [{"name": "guard", "image": "guard"} | (container or {})]
    template = {"metadata": {"labels": labels}, "spec": {"containers": containers} | pod}
    deployment = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
    service = {"selector": {"app": "guard"}, "ports": [{"port": 443}]}
    return [
        resource("v1", "Service", "guard", namespace, spec=service),
        resource("apps/v1", "Deployment", "guard", namespace, spec=deployment),
    ]


def resource_list(items, **more):
    return {"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": items} | more
