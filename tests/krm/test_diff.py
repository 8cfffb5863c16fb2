import json
import random
import re

import pytest

from fix_webhooks.krm import Stream, unified_diff
from fix_webhooks.krm.line_match import equal_runs

from ..support import output
from ..yaml_styles import Styler, random_stream
from .full_parse import check_edits, full_parse

SECRET = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\n"
HIDDEN = "(a line of a Secret is not shown)"


def diff_of(text, edit):
    stream = Stream(text.encode())
    edit(*stream.objects)
    return unified_diff(stream).decode()


@pytest.mark.parametrize(
    "secret",
    [
        SECRET + """  annotations:\n    kapp.k14s.io/original: '{"data":{"p":"hunter2"}}'\n""",
        SECRET + '  annotations:\n    note: "a\u2028b"\nstringData: {p: hunter2}\ntype: Opaque\n',
        (SECRET + "stringData:\n  p: hunter2\n").replace("\n", "\r"),
        (SECRET + "stringData:\n  p: hunter2\n").replace("\n", "\x85") + "\n",
        f"# was hunter2\n{SECRET}  namespace: a # hunter2\n# p: hunter2\n",
        SECRET + "...\n# p: hunter2\n",
        SECRET + "stringData:\n  p: |\n    name: hunter2\n    helm.sh/hook: hunter2\n",
        SECRET.replace("Secret", '"Secre\\x74"') + "data: {p: hunter2}\n",
        "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {p: hunter2}}\n",
    ],
)
def test_a_duplicate_secret_is_removed_unseen(secret):
    diff = output("--diff", stdin=f"{secret}---{secret[-1]}{secret}").decode()
    assert f"-{HIDDEN}\n" in diff
    assert "hunter2" not in diff


def test_a_secret_shows_its_identity_and_its_hook_annotations():
    text = SECRET + "  annotations:\n    helm.sh/hook: pre-install # c\n    a: b\ntype: Opaque\n"
    assert diff_of(text, lambda obj: obj.remove()).splitlines()[3:] == [
        *(f"-{line}" for line in SECRET.splitlines()),
        "-  annotations:",
        "-    helm.sh/hook: pre-install",
        f"-{HIDDEN}",
        f"-{HIDDEN}",
    ]


def test_the_neighbours_of_a_secret_are_shown():
    text = (
        "kind: List\nitems:\n- kind: Secret\n  data: &d {p: hunter2}\n# p: hunter3\n"
        "- kind: Other\n  copy: *d\n  size: 1 # small\n"
    )

    def edit(secret, other):
        secret.remove()
        other["size"] = 2

    diff = diff_of(text, edit)
    assert "+  size: 2 # small\n" in diff
    assert "hunter" not in diff


def test_a_secret_within_another_object_is_hidden():
    text = "kind: Template\nsize: 1\nobjects:\n- kind: Secret\n  data: {p: hunter2}\n"
    assert "hunter2" not in diff_of(text, lambda obj: obj["size"].set(2))


def random_secret(rng):
    def value():
        return rng.choice(["hunter2", "a\nhunter3\n", "name: hunter4", "# hunter5", 8675309])

    metadata = {"name": "s", "annotations": {"helm.sh/hook": "test", "last": value()}}
    data = {key: value() for key in rng.sample(["p", "name", "kind", "helm.sh/hook"], 2)}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}


def stream_with_secrets(rng):
    def objects():
        other = {"apiVersion": "v1", "kind": "Other", "metadata": {"name": "o"}, "a": [1, 2]}
        return [random_secret(rng) if rng.random() < 0.6 else other for _ in range(3)]

    def document():
        kind = rng.choice(["", "", "List", "ResourceList", "SecretList", "array"])
        if kind == "SecretList":
            secret = random_secret(rng)
            del secret["kind"]
            return {"apiVersion": "v1", "kind": kind, "items": [secret, secret]}
        if kind == "array":
            return objects()
        return {"apiVersion": "v1", "kind": kind, "items": objects()} if kind else objects()[0]

    text = Styler(rng).stream([document() for _ in range(rng.randint(1, 3))])
    return rng.choice([text, text, text, text.replace(b"\r\n", b"\n").replace(b"\n", b"\r")])


def list_that_shares_values(rng):
    anchored, alias = rng.choice(
        [("&x {p: hunter2}", "*x"), ("{p: &x hunter2}", "{q: *x}"), ("&x {p: hunter2}", "{<<: *x}")]
    )
    kinds = rng.sample(["Secret", "Other"], 2)
    items = [
        f"- kind: {kind}\n  metadata:\n    name: a\n  data: {data}\n"
        + ("# hunter3\n" if kind == "Secret" else "")
        for kind, data in zip(kinds, (anchored, alias), strict=True)
    ]
    return ("kind: List\nitems:\n" + "".join(items)).encode()


def edit_at_random(stream, rng):
    for obj in list(stream.objects):
        match rng.randrange(7):
            case 0:
                obj.remove()
            case 1:
                obj.set_metadata("annotations", "helm.sh/hook", rng.choice([None, "pre-install"]))
            case 2:
                obj["data"]["new"] = "hunter6" if obj.kind == "Secret" else "plain"
            case 3:
                stream.add(random_secret(rng), after=rng.choice([obj, None]))
            case 4:
                del obj[rng.choice(["data", "stringData"])]


@pytest.mark.parametrize("make", [stream_with_secrets, list_that_shares_values])
def test_no_value_of_a_secret_reaches_the_diff(make):
    hiding = 0
    for seed in range(600):
        rng = random.Random(seed)
        stream = Stream(make(rng))
        edit_at_random(stream, rng)
        diff = unified_diff(stream)
        assert not re.search(rb"hunter|8675309", diff), seed
        hiding += HIDDEN.encode() in diff
    assert hiding > 400


def test_no_value_of_a_secret_reaches_the_commands_diff():
    for seed in range(100):
        rng = random.Random(seed)
        secret = json.loads(json.dumps(random_secret(rng)).replace("8675309", '"hunter6"'))
        del secret["metadata"]["annotations"]["helm.sh/hook"]
        listed = {"apiVersion": "v1", "kind": "List", "items": [secret, secret]}
        diff = output("--diff", stdin=Styler(rng).stream([secret, listed]))
        assert HIDDEN.encode() in diff
        assert b"hunter" not in diff, seed


def applied(diff, text):
    """What `patch` would make of `text`."""
    lines, done, result = text.splitlines(keepends=True), 0, []
    diff = diff.replace(b"\n\\ No newline at end of file\n", b"\0")
    for line in re.findall(rb"[^\n\0]*[\n\0]", diff)[2:]:
        sign, content = line[:1], line[1:].removesuffix(b"\0")
        if hunk := re.match(rb"@@ -(\d+),(\d+) \+(\d+),(\d+)", line):
            start = int(hunk[1]) - (hunk[2] != b"0")
            result += lines[done:start]
            done = start
            assert len(result) == int(hunk[3]) - (hunk[4] != b"0")
            continue
        if sign != b"+":
            assert lines[done] == content
            done += 1
        if sign != b"-":
            result.append(content)
    return b"".join(result + lines[done:])


def test_the_diff_leads_from_the_input_to_the_output():
    for seed in range(300):
        rng = random.Random(seed)
        data = random_stream(rng)
        data = data.rstrip() if seed % 3 == 0 else data
        stream = Stream(data)
        check_edits(stream, full_parse(data), rng)
        stream.add({"kind": "New"})
        assert full_parse(applied(unified_diff(stream), data)) == full_parse(stream.render()), seed


@pytest.mark.parametrize("name", ["hook-{}", "same"])
def test_a_long_document_gets_the_shortest_diff(name):
    items = (f"- name: {name.format(n)}\n  rules:\n  - a\n" for n in range(3000))
    text = "kind: A\nitems:\n" + "".join(items)

    def edit(obj):
        for item in obj["items"].items():
            item["new"] = "b"

    changes = [line for line in diff_of(text, edit).splitlines()[3:] if line[0] in "+-"]
    assert changes == ["+  new: b"] * 3000


def test_long_texts_are_matched_in_order():
    for seed in range(30):
        rng = random.Random(seed)
        old = [b"%d" % rng.randrange(rng.choice([3, 50, 9999])) for _ in range(700)]
        new = [line for line in old[300:] + old[:300] if rng.random() < 0.9]
        i = j = 0
        for a, b, size in equal_runs(old, new):
            assert a >= i and b >= j and old[a : a + size] == new[b : b + size]
            i, j = a + size, b + size
