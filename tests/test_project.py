"""The docs, the schema and the layering stay in step with the source."""

import ast
import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from fix_webhooks import __version__, krm
from fix_webhooks.checks.rule import all_rules
from fix_webhooks.settings.model import json_schema
from scripts.generate_docs import generated

from .support import EXAMPLES, ROOT, command

PACKAGE = ROOT / "function/fix_webhooks"
LAYERS = [
    ["krm"],
    ["settings"],
    ["model"],
    ["passes", "checks", "drift", "patch", "loading"],
    ["pipeline"],
    ["api"],
    ["cli"],
]


def imports_of(source, package):
    """Each imported name, as its path within fix_webhooks."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            base = ["fix_webhooks", *package[: len(package) - node.level + 1]] if node.level else []
            module = [*base, *filter(None, (node.module or "").split("."))]
            names = [[*module, alias.name] for alias in node.names]
        else:
            names = [a.name.split(".") for a in node.names] if isinstance(node, ast.Import) else []
        yield from (name[1:] for name in names if name[0] == "fix_webhooks" and name[1:])


def layering_faults(file, source):
    rank = {name: index for index, layer in enumerate(LAYERS) for name in layer}
    own = file.with_suffix("").parts
    for imported in imports_of(source, file.parts[:-1]) if own[0] in rank else ():
        if own[0] == imported[0] == "passes":
            is_allowed = imported[1] in (own[1], "edits")
        elif imported[0] == "krm" != own[0]:
            is_allowed = imported[1:] == [] or (imported[1] in krm.__all__ and not imported[2:])
        else:
            is_allowed = imported[0] in (own[0], "__version__") or rank[imported[0]] < rank[own[0]]
        if not is_allowed:
            yield f"{file} imports {'.'.join(imported)}"


def test_imports_go_one_way_and_through_the_public_surface_of_krm():
    files = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py")]
    assert [fault for f in files for fault in layering_faults(f, (PACKAGE / f).read_text())] == []


@pytest.mark.parametrize(
    "source",
    [
        "from ..cli import main",
        "from .. import pipeline",
        "from fix_webhooks.cli import main",
        "from fix_webhooks import api",
        "import fix_webhooks.passes.edits",
        "from ..krm.nodes import Map",
    ],
)
def test_the_layering_test_sees_each_form_of_import(source):
    assert list(layering_faults(Path("model/a.py"), source))


def test_the_model_edits_nothing():
    edits = r"\.(set|set_metadata|delete|replace_items)\(|obj\.remove\("
    assert [p.name for p in PACKAGE.glob("model/*.py") if re.search(edits, p.read_text())] == []


def test_generated_docs_are_current():
    for path, text in generated().items():
        assert path.read_text() == text, "run `make docs`"


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.id)
def test_each_rule_has_a_remedy_and_a_case(rule):
    assert rule.why and rule.remedy
    case = yaml.safe_load((ROOT / f"tests/golden/check/{rule.id}.yaml").read_text())
    assert f"{rule.severity} [{rule.id}]" in case["stdout"]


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


def test_the_examples_copies_of_a_file_are_equal():
    copies = {}
    for path in EXAMPLES.rglob("*.yaml"):
        parts = path.relative_to(EXAMPLES).parts
        if "charts" in parts:
            copies.setdefault(parts[parts.index("charts") :], set()).add(path.read_text())
        elif "rendered" in parts or parts == ("kpt", "scanner.yaml"):
            copies.setdefault(path.name, set()).add(path.read_text())
    assert len(copies) > 5
    assert [name for name, texts in copies.items() if len(texts) > 1] == []
