"""Input that YAML, JSON, kubectl and Kustomize do not all read alike."""

import json

import pytest

from fix_webhooks.krm import KrmError, ResourceList, Stream

from ..support import command, configuration, dump, excluded, load, output, webhook

A, B = (f"apiVersion: v1\nkind: Thing\nmetadata:\n  name: {name}\n" for name in "ab")
BASES = "b: &b {p: base, q: base}\nc: &c {p: other, r: other}\n"
# Whether kubectl and Kustomize read `x` differently. tests/real asks them.
MERGES = {
    "x: {p: own, <<: *b}": True,
    "x: {p: null, <<: *b}": True,
    "x: {p: own, <<: {p: inline}}": True,
    "x: {r: own, <<: [*b, *c]}": True,
    "d: &d {p: own, <<: *b}\nx: {<<: *d}": True,
    "d: &d {p: own, <<: *b}\nx: {<<: *d, p: mine}": False,
    "d: &d {p: own, <<: *b}\nx: {<<: [*c, *d]}": False,
    "x: {p: base, <<: [*b, *c]}": False,
    "x: {z: own, <<: *b}": False,
    "x: {<<: *b, p: own}": False,
    "x: {<<: [*c, *b]}": False,
}
# Strings that JSON has and YAML lacks, as they are written.
JSON_ONLY = [
    "\x7f",
    "\x80",
    "a\x85b",
    "a \u2028 b",
    "\uffff",
    r"\ud83d\ude00",
    r"\/",
    r"\\ud83d\\/",
]


def as_json(written):
    return f'{{"apiVersion": "v1", "kind": "Thing", "metadata": {{"name": "j"}}, "x": "{written}"}}'


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_comment_may_touch_the_marker(line_end):
    text = f"{A}---# Source: x\n{dump([configuration(webhook())])}".replace("\n", line_end)
    fixed = output(stdin=text).decode()
    assert fixed.startswith(text.partition("webhooks:")[0])
    assert excluded(load(fixed.replace("---#", "--- #"))[1]["webhooks"][0]) == ["guard"]


def test_such_a_marker_gets_a_space_when_it_comes_first():
    stream = Stream(f"{A}---# Source: x\n{B}".encode())
    assert stream.objects[1].template == "x"
    stream.objects[0].remove()
    assert stream.render().decode() == f"--- # Source: x\n{B}"


@pytest.mark.parametrize("written", JSON_ONLY)
def test_json_is_read_as_json(written):
    data, value = as_json(written).encode(), json.loads(f'"{written}"')
    stream = Stream(data)
    assert stream.objects[0]["x"] == value
    assert stream.render() == data
    stream.objects[0]["y"] = 1
    assert json.loads(stream.render())["x"] == value


@pytest.mark.parametrize("written", JSON_ONLY)
def test_json_that_is_joined_to_yaml_becomes_yaml(written):
    value, texts = json.loads(f'"{written}"'), [as_json(written), f"---\n{A}", as_json(written)]
    joined = ResourceList([Stream(text.encode()) for text in texts]).render()
    assert [obj.get("x") for obj in load(joined)] == [value, None, value]

    wrapped = ResourceList(
        b"apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n- a: b"
    )
    wrapped.add_stream(Stream(texts[0].encode()))
    assert load(wrapped.render())[0]["items"][1]["x"] == value


def test_yaml_that_only_looks_like_json_keeps_its_backslashes():
    assert Stream(rb"""{"a": '\ud83d\ude00\/'}""").objects[0]["a"] == r"\ud83d\ude00\/"


@pytest.mark.parametrize(("text", "is_disputed"), MERGES.items())
def test_a_disputed_merge_is_refused_only_when_it_is_read(text, is_disputed):
    stream = Stream(f"{A}{BASES}{text}\n".encode())
    [obj] = stream.objects
    obj.name = "b"
    assert stream.render().decode() == f"{B}{BASES}{text}\n"
    if is_disputed:
        for read in (lambda: obj["x"]["q"], lambda: obj["x"].value, lambda: obj.root.value):
            with pytest.raises(KrmError, match=r"<stdin>:7: `[pr]` is set above a merge key"):
                read()
    else:
        assert obj["x"] == load(f"{BASES}{text}")[0]["x"]


def test_the_fix_refuses_a_disputed_policy():
    text = dump([configuration(webhook(failurePolicy="Fail"))]).replace("- name:", "- &a\n  name:")
    outcome = command(stdin=text + "- failurePolicy: Ignore\n  <<: *a\n  name: b.example.com\n")
    assert (outcome.exit_code, outcome.stdout) == (1, b"")
    assert "`failurePolicy` is set above a merge key" in str(vars(outcome))


def test_an_edit_starts_no_dispute():
    stream = Stream(b"b: &b {p: 1} # base\nx:\n  p: 1\n  <<: *b\n")
    stream.objects[0]["x"]["p"] = 2
    assert stream.render() == b"b: &b {p: 1} # base\nx:\n  <<: *b\n  p: 2\n"


def test_of_two_merge_keys_the_later_wins_as_in_kubectl():
    assert Stream(f"{BASES}x: {{<<: *b, <<: *c}}".encode()).objects[0]["x"]["p"] == "other"
