"""Large blocks stay unparsed until they are read."""

import pytest

from fix_webhooks import krm
from fix_webhooks.krm import fragment

from ..support import load
from .full_parse import check

SCHEMA = "".join(
    f'      field{n}:\n        description: it\'s "größe" [{n}]\n' for n in range(2000)
)
CRD = f"""\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    a: b
  name: things
spec:
  versions:
  - name: v1 # first
    schema:
{SCHEMA}    note: 'it ends

'

  # about conversion
  conversion:
    caBundle: Cg==
    strategy: Webhook
status:
  acceptedNames:
    kind: ""
  conditions: []
"""


def as_item(text):
    body = text.strip().replace("\n", "\n  ").replace("\n  \n", "\n\n").replace("\n  '\n", "\n'\n")
    return f"apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n- {body}\n"


FORMS = {
    "stream": lambda text: text,
    "item": as_item,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "no last line end": str.rstrip,
}
each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


@pytest.fixture
def parsed(monkeypatch):
    """The texts that were given to the parser."""
    texts, compose = [], fragment.compose
    monkeypatch.setattr(
        fragment, "compose", lambda source: texts.append(source.text) or compose(source)
    )
    return texts


def edited(text, edit):
    return krm.run(lambda resources: edit(*resources.items), text.encode()).output.decode()


@each_form
def test_reads_and_edits_beside_a_large_block_do_not_parse_it(form, parsed):
    def edit(crd):
        strategy = crd["spec"]["conversion"]["strategy"]
        assert strategy == "Webhook"
        assert "strategy" in form(CRD).splitlines()[strategy.place.line - 1]
        del crd["spec"]["conversion"]["caBundle"]
        del crd["status"]
        crd.set_metadata("annotations", "a", "c")

    expected = CRD.replace("    caBundle: Cg==\n", "").replace("a: b", "a: c").split("status:")[0]
    assert edited(form(CRD), edit) == form(expected)
    assert parsed
    assert not any("description" in text for text in parsed)


@each_form
def test_reads_and_edits_within_a_large_block(form):
    def edit(crd):
        last = crd.root.at("spec", "versions", 0, "schema", "field1999")
        assert "field1999" in form(CRD).splitlines()[last.place.line - 1]
        crd["spec"]["versions"][0]["name"] = "v2"

    assert edited(form(CRD), edit) == form(CRD.replace("name: v1", "name: v2"))


def test_the_prefilters_see_into_a_large_block_and_see_edits(parsed):
    [crd] = krm.Stream(CRD.encode()).objects
    for _ in range(2):
        assert crd.may_mention("field1999") and not crd.may_mention("absent")
        assert crd.may_have_entry("strategy", "Webhook") and not crd.may_have_entry("name", "v2")
    assert not parsed
    crd["absent"] = 1
    assert crd.may_mention("absent")


def test_a_copy_brings_its_large_block():
    stream = krm.Stream(f"{CRD}---\nkind: Other\n".encode())
    crd, other = stream.objects
    other["copy"]["deeper"] = crd["spec"]
    assert load(stream.render())[1]["copy"]["deeper"] == load(CRD)[0]["spec"]


def test_a_repeated_key_is_found_in_a_large_block():
    [crd] = krm.Stream(CRD.replace("field7:", "field6:").encode()).objects
    assert [field.path[-1] for field, _ in crd.repeated_keys()] == ["field6"]


@pytest.mark.parametrize(
    "spec",
    [
        '  a:\n  - b: "x\n  fake: y\n  c: z"\n',
        "  a:\n  - b: 'x\n  fake: y\n  c: z'\n",
        "  a:\n  - b: 'x\n  # y'\n  c: z\n",
        "  a:\n  - {b: x,\n  fake: y}\n",
        "  t: |\n    a:\n      b: c\n  d: e\n",
        "  t: 'x\n  a:\n    b: c\n  y'\n",
        "  a:\n    b: |+\n      c\n\n\n  d: e\n",
        "  a:\n    b: |\n      c\n      # d\n  # e\n  f: g\n",
        "  a:\n    b: c\n  a:\n    b: d\n",
        "  a:\n    b: c\n  ? d\n  : e\n",
        "  a:\n    b: &unused c\n",
        "  <<:\n    a:\n      b: c\n",
        "  a:\n    # nothing\n  b:\n    just\n    text\n",
    ],
)
def test_text_that_only_looks_like_a_block(spec):
    for padding in range(40):  # the edits are seeded by the text
        text = f"apiVersion: v1\nkind: A\nmetadata:\n  name: a{padding}\nspec:\n{spec}"
        assert check(text.encode())


def test_the_same_text_is_claimed_only_for_whole_unedited_objects():
    text = b"apiVersion: v1\nkind: A\nmetadata:\n  name: a\nvalue: 1\n"
    texts = text, text, text.replace(b": 1", b": 2")
    one, twin, other = (krm.Stream(each).objects[0] for each in texts)
    assert one.has_same_text(twin) and not one.has_same_text(other)
    twin["value"] = 2
    assert not one.has_same_text(twin) and not twin.has_same_text(one)
    first, second = krm.Stream(b"{kind: List, items: [{kind: A}, {kind: B}]}").objects
    assert not first.has_same_text(second)
