"""What the editor writes, read back by Kubernetes' own YAML reader."""

import json
import random

import pytest

from fix_webhooks.krm import ResourceList, Stream
from fix_webhooks.krm.nodes import to_builtin

from ..krm.test_input import BASES, JSON_ONLY, MERGES, A, B, as_json
from ..support import load, output
from ..test_properties import random_install
from ..yaml_styles import TRICKY_TEXTS, Styler
from .tools import succeed


def read_by_kubectl(text):
    command = ["kubectl", "patch", "--local", "-f", "-", "--type=merge", "-p", "{}", "-o", "json"]
    printed, objects = succeed(*command, stdin=text).decode(), []
    while printed.strip():
        obj, end = json.JSONDecoder().raw_decode(printed := printed.lstrip())
        objects.append(obj)
        printed = printed[end:]
    return objects


def as_we_read_it(text):
    return [to_builtin(obj.node) for obj in Stream(text).objects]


@pytest.mark.parametrize("seed", range(60))
def test_fixed_installs(seed):
    rng = random.Random(seed)
    text = Styler(rng).stream(random_install(rng)[0])
    # kubectl's splitter knows no directive, and takes a leading brace for JSON throughout.
    text = b"---\n" + text.removeprefix(b"\xef\xbb\xbf").replace(b"%YAML 1.1", b"")
    fixed = output("--set=onConflict=last", "--set=excludeNamespaces=1e3,08,y", stdin=text)
    assert read_by_kubectl(fixed) == as_we_read_it(fixed)


@pytest.mark.parametrize("empty", ["data:\n  a: b\n", "data: {a: b}\n"])
def test_written_text_stays_text(empty):
    texts = [
        *TRICKY_TEXTS,
        "y",
        "N",
        "08",
        "0x1F",
        "1_000",
        ".inf",
        "2001-01-01",
        "null",
        "\x07\u2028",
    ]
    stream = Stream(f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\n{empty}".encode())
    for text in texts:
        stream.objects[0]["data"][text].set(text)
    assert read_by_kubectl(stream.render())[0]["data"] == {"a": "b"} | {
        text: text for text in texts
    }


def test_plain_scalars_get_the_same_types():
    plain = (
        "[0755, 08, 1e3, 12:30, y, On, =, 0x1F, 1_000, 0b11, 0o17, +1, -.5, 1., 1.2.3, ~,"
        " 2001-01-01]"
    )
    text = f"apiVersion: v1\nkind: Thing\nmetadata: {{name: a}}\nspec: {plain}\n".encode()
    assert read_by_kubectl(text) == as_we_read_it(text)


def read_by_kustomize(text, folder):
    (folder / "all.yaml").write_bytes(text)
    (folder / "kustomization.yaml").write_text("resources: [all.yaml]\n")
    return load(succeed("kustomize", "build", folder))


@pytest.mark.parametrize(("merge", "is_disputed"), MERGES.items())
def test_which_merges_kubectl_and_kustomize_dispute(merge, is_disputed, tmp_path):
    text = f"{A}{BASES}{merge}\n".encode()
    [by_kubectl], [by_kustomize] = read_by_kubectl(text), read_by_kustomize(text, tmp_path)
    assert (by_kubectl["x"] != by_kustomize["x"]) == is_disputed
    assert is_disputed or Stream(text).objects[0]["x"] == by_kubectl["x"]


def test_a_comment_may_touch_the_marker(tmp_path):
    stream = Stream(f"{A}---# note\n{B}".encode())
    for names in (["a", "b"], ["b"]):
        text = stream.render()
        assert read_by_kubectl(text) == read_by_kustomize(text, tmp_path) == as_we_read_it(text)
        assert [obj.name for obj in Stream(text).objects] == names
        stream = Stream(text)
        stream.objects[0].remove()


@pytest.mark.parametrize("written", JSON_ONLY)
@pytest.mark.parametrize("order", [1, -1])
def test_json_joined_to_yaml(written, order):
    streams = [Stream(text.encode()) for text in (as_json(written), f"---\n{A}")[::order]]
    command = ["kubectl", "label", "--local", "-f", "-", "a=b", "-o", "jsonpath={.kind}{.x}"]
    values = [json.loads(f'"{written}"'), ""][::order]
    printed = succeed(*command, stdin=ResourceList(streams).render())
    assert printed.decode() == "".join(f"Thing{value}" for value in values)
