"""A file as people save or type it gives the same result as a clean one, in every command."""

import json
import re

import pytest
import yaml

from ..support import EXAMPLES, command, configurations, dump, findings, load, output, resource

RENDERED = EXAMPLES / "transformer-files/rendered"
OPERATOR = resource(
    "rbac.authorization.k8s.io/v1",
    "ClusterRole",
    "operator",
    rules=[{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"], "resourceNames": ["sensor"]}],
)
CLEAN = (
    "".join(path.read_text() for path in sorted(RENDERED.iterdir())) + "---\n" + dump([OPERATOR])
)
OBJECTS = load(CLEAN)
PULLED = "Pulled: example.com/charts/a:1.0\nDigest: sha256:0123\n"


def as_list(**options):
    return yaml.dump({"apiVersion": "v1", "kind": "List", "items": OBJECTS}, **options)


def with_anchors():
    text = as_list(sort_keys=False).replace("    rules:\n", "    rules: &rules\n", 1)
    head, marker, tail = text.partition("&rules\n")
    tail = re.sub(r"    rules:\n(    [- ] .*\n)+", "    rules: *rules\n", tail)
    tail = tail.replace("    sideEffects: None\n", "    <<: &base {sideEffects: None}\n", 1)
    before, anchor, after = tail.partition("&base")
    return head + marker + before + anchor + after.replace("sideEffects: None\n", "<<: *base\n")


VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace(":\n", ":\r\n"),
    "lone cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "joined files with boms": CLEAN.replace("---\n", "---\n\ufeff"),
    "no final line end": CLEAN.rstrip(),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "empty documents": CLEAN.replace("---\n", "---\n---\n# nothing\n---\n\n"),
    "text after the marker": CLEAN.replace("---\n", "--- # next\n"),
    "end markers": CLEAN.replace("\n---\n", "\n...\n---\n") + "...\n",
    "quoted keys": re.sub(r"(?m)^( *)(\w+):", r'\1"\2":', CLEAN),
    "sorted keys": yaml.dump_all(OBJECTS),
    "indented": re.sub(r"(?m)^(?!---)(?=.)", "  ", CLEAN),
    "flow style": yaml.dump_all(OBJECTS, default_flow_style=True),
    "json documents": "\n---\n".join(json.dumps(obj, indent="\t") for obj in OBJECTS),
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "json list": json.dumps({"apiVersion": "v1", "kind": "List", "items": OBJECTS}, indent=4),
    "json array": json.dumps(OBJECTS),
    "kubectl list": as_list(),
    "anchors and merge keys": with_anchors(),
    "null fields": CLEAN.replace(
        "    sideE", "    namespaceSelector:\n    objectSelector: null\n    sideE"
    ).replace("  name: sensor\nweb", "  name: sensor\n  annotations:\nweb"),
    "non-ascii": CLEAN.replace("# Source", "# Größe 😀\u2028# Source"),
    "items with no kind": "replicas: 2\n---\n- op: add\n" + CLEAN,
    "oci preamble": PULLED
    + CLEAN.replace("---\n# Source: sensor/templates/b", PULLED + "---\n#", 1),
}


def essence(text):
    def pruned(node):
        if isinstance(node, dict):
            return {key: pruned(value) for key, value in node.items() if value is not None}
        return [pruned(item) for item in node] if isinstance(node, list) else node

    documents = load(text.decode().replace("\ufeff", ""))
    lists = [d if isinstance(d, list) else d.get("items", [d]) for d in documents]
    return [pruned(obj) for objects in lists for obj in objects if "kind" in obj]


def without_places(text):
    return re.sub(r"<stdin>:\d+| +", " ", text)


@pytest.mark.parametrize("name", VARIANTS)
def test_same_result_in_every_command(name):
    text = VARIANTS[name]
    assert text != CLEAN
    fixed = output(stdin=text)
    assert essence(fixed) == essence(output(stdin=CLEAN))
    assert len(configurations(essence(fixed))) == 2
    assert output(stdin=fixed) == fixed

    def judged(stdin):
        return [without_places(found["message"]) for found in findings(stdin=stdin)]

    def explained(stdin):
        return without_places(output("explain", stdin=stdin).decode())

    assert judged(text) == judged(CLEAN) != []
    assert explained(text) == explained(CLEAN)
    rules = output("drift", "--for=flux", stdin=text)
    assert load(rules) == load(output("drift", "--for=flux", stdin=CLEAN)) != []


def test_line_ends_and_json_survive_an_edit():
    assert b"\n" not in output(stdin=VARIANTS["crlf"]).replace(b"\r\n", b"")
    assert len(json.loads(output(stdin=VARIANTS["json list"]))["items"]) == len(OBJECTS) - 2


@pytest.mark.parametrize("name", ["crlf", "lone cr", "indented", "end markers"])
def test_comments_survive_an_edit(name):
    assert b"# The real one, applied once the backend is up." in output(stdin=VARIANTS[name])
    assert b"apiVersions: [v1]" in output(stdin=VARIANTS[name]).rpartition(b"kind: Valid")[2]


@pytest.mark.parametrize("last_words", ["caBundle: ZXhhb", "sideEffects: No", "operations: [CRE"])
def test_text_that_is_cut_short_is_refused_at_its_last_line(last_words):
    text = CLEAN[: CLEAN.index(last_words) + len(last_words)]
    outcome = command(stdin=text)
    assert (outcome.exit_code, outcome.stdout) == (1, b"")
    assert re.search(rf"<stdin>:{len(text.splitlines())}: .*is it cut short", outcome.stderr)


def test_an_emoji_escaped_as_json_does_it():
    config = configurations(OBJECTS)[2] | {"metadata": {"name": "a", "annotations": {"a": "😀"}}}
    assert json.loads(output(stdin=json.dumps(config)))["metadata"]["annotations"]["a"] == "😀"


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
@pytest.mark.parametrize("arguments", [[], ["check"], ["explain"], ["drift", "--for=fleet"]])
def test_other_encodings_are_named(encoding, arguments):
    outcome = command(*arguments, stdin=CLEAN.replace("8443", "8443 # é").encode(encoding))
    assert (outcome.exit_code, outcome.stdout) == (1, b"")
    assert re.search(r"<stdin>:\d+: the text is not UTF-8", outcome.stderr)
