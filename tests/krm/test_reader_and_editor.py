import random

import pytest

from fix_webhooks.krm import KrmError, Stream
from fix_webhooks.krm.scalars import Bare, resolve, spell

from ..yaml_styles import TRICKY_TEXTS, random_stream
from .full_parse import check, mutated


@pytest.mark.parametrize("first_seed", range(0, 1000, 250))
def test_agrees_with_a_full_parse(first_seed):
    compared = 0
    for seed in range(first_seed, first_seed + 250):
        rng = random.Random(seed)
        data = random_stream(rng)
        compared += check(data) + check(mutated(data, rng))
    assert compared > 250


@pytest.mark.parametrize(
    "data",
    [
        b'kind: A\nmetadata:\n  a: "' + b"never closed " * 20 + b"\n",
        b"kind: A\napiVersion: v1\nmetadata:\n  name: a\nb: c\n&x kind: B\n",
        b"kind: A\n%YAML 1.1\n---\nkind: B\n",
        b"? a\n---\n? b\n: c\n",
        b"kind: List\nitems:\n  - ? a\n    : b\n  - ? c\n    : d\n  - e: f\n",
        b"kind: List\nitems:\n- a: 'x\n- kind: Fake\n'\n- b: &c {d: e}\n- f: *c\n",
        b"a: 'x\nkind: Fake\nmetadata:\n  name: x\n'\n\"kind\": Real\n",
    ],
)
def test_hard_cases(data):
    for padding in range(40):  # the edits are seeded by the text
        check(data + b"#" * padding)


def test_only_what_is_asked_for_is_parsed(monkeypatch):
    item = b"- apiVersion: v1\n  data:\n    a: 'b\n\n'\n  kind: A\n  metadata:\n    name: c\n"
    parsed = []
    monkeypatch.setattr("fix_webhooks.krm.fragment.compose", parsed.append)
    stream = Stream(item.replace(b"\n  ", b"\n")[2:])
    assert [(obj.kind, obj.name) for obj in stream.objects] == [("A", "c")]
    assert not parsed


@pytest.mark.parametrize(
    "text",
    [
        "a: 1\nb: [c, {d: ''}]\nb: 2",
        "a: 1\nb: [c, {d: ''}]\n---\ne: f",
        "a: 1\nb: [c, {d: ''}, e]",
        "a: 1\nb: [c, {d: }]",
        "a: 1\nb: [c, {e: ''}]",
        "a: 1\nb: [c]",
        "a: '1'\nb: [c, {d: ''}]",
        "a: true\nb: [c, {d: ''}]",
        "a: !!str 1\nb: [c, {d: ''}]",
        "a: 1\nb: [c, {d: ''}",
        "a: 1",
        "",
    ],
)
def test_a_wrong_splice_is_refused(text, monkeypatch):
    stream = Stream(b"a: 0\nb: [c, {d: ''}]\n")
    stream.objects[0]["a"] = 1
    assert stream.render() == b"a: 1\nb: [c, {d: ''}]\n"
    monkeypatch.setattr("fix_webhooks.krm.emitter.Emitter.document", lambda *_: text + "\n")
    with pytest.raises(KrmError, match="cannot be edited safely"):
        stream.render()


def test_an_edit_keeps_comments_order_and_spelling():
    text = "# top\nkind: A\nz: 0755 # mode\n# about gone\ngone: 1\nlist: [on, '08']\nb: 1e3\n"
    stream = Stream(text.encode())
    stream.objects[0]["gone"].delete()
    stream.objects[0]["list"].append("no")
    assert stream.render().decode() == text.replace("\ngone: 1", "").replace("'08'", "'08', \"no\"")


@pytest.mark.parametrize(
    "text", [*TRICKY_TEXTS, "y", "08", "null", "~", "\x07\u2028", "a\\b", " a"]
)
def test_written_text_stays_text(text):
    assert Stream(f"a: {spell(text)}".encode()).objects[0].node == {"a": text}


@pytest.mark.parametrize(
    ("text", "value"), [("0755", 493), ("08", 8), ("1e3", 1000), ("y", True), ("0x1F", 31)]
)
def test_scalars_are_typed_as_kubernetes_types_them(text, value):
    assert resolve(text) == Bare(text, value)
