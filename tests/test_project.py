"""The docs, the schema and the layering stay in step with the source."""

import ast
import json
import re

import jsonschema
import pytest
import yaml

from fix_webhooks import __version__
from fix_webhooks.checks.rules import RULES
from fix_webhooks.settings.schema import Spec, json_schema
from scripts.generate_docs import generated

from .support import EXAMPLES, ROOT, command

PACKAGE = ROOT / "function/fix_webhooks"
LAYERS = [
    ["krm"],
    ["settings"],
    ["model"],
    ["passes", "checks", "drift", "loading"],
    ["pipeline"],
    ["cli"],
]


def imports_of(path):
    package = path.relative_to(PACKAGE).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = package[: len(package) - node.level + 1]
            yield (*base, *(node.module or node.names[0].name).split("."))


def test_imports_go_one_way():
    rank = {name: index for index, layer in enumerate(LAYERS) for name in layer}
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).with_suffix("").parts
        for imported in imports_of(path) if own[0] in rank else ():
            if own[0] == imported[0] == "passes":
                assert own[1] == imported[1], f"{path} imports another pass"
            elif imported[0] not in (own[0], "__version__"):
                assert rank[imported[0]] < rank[own[0]], f"{path} imports {imported}"


def test_generated_docs_are_current():
    for path, text in generated().items():
        assert path.read_text() == text, "run `make docs`"


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_each_rule_has_a_remedy_and_a_case(rule):
    assert rule.why and rule.remedy
    case = yaml.safe_load((ROOT / f"tests/golden/check/{rule.id}.yaml").read_text())
    assert f"{rule.severity} [{rule.id}]" in case["stdout"]


def test_each_setting_is_in_the_reference():
    reference = (ROOT / "docs/reference.md").read_text()
    assert [
        f.alias for f in Spec.model_fields.values() if f"| `{f.alias}` |" not in reference
    ] == []


def test_the_schema_accepts_the_examples_and_refuses_a_typo():
    configs = [yaml.safe_load(path.read_text()) for path in EXAMPLES.rglob("fix-webhooks.yaml")]
    assert configs
    for config in configs:
        jsonschema.validate(config, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(configs[0] | {"spec": {"file": []}}, json_schema())


def test_links_and_image_tags_in_the_docs_are_current():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *EXAMPLES.rglob("*")]:
        text = page.read_text() if page.is_file() else ""
        for target in re.findall(r"\]\((?!http)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page} links to {target}"
        assert set(re.findall(r"fix-webhooks:(\d[\d.]*\d)", text)) <= {__version__}


def test_sarif_points_at_each_finding(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    path = "transformer-files/rendered/sensor.yaml"
    [run] = json.loads(command("check", "--format=sarif", path).stdout)["runs"]
    lines = (EXAMPLES / path).read_text().splitlines()
    [deadlock] = [result for result in run["results"] if result["ruleId"] == "self-deadlock"]
    location = deadlock["locations"][0]["physicalLocation"]
    assert run["tool"]["driver"]["rules"][deadlock["ruleIndex"]]["id"] == "self-deadlock"
    assert location["artifactLocation"]["uri"] == path
    assert "inject.sensor.example.com" in lines[location["region"]["startLine"] - 1]
