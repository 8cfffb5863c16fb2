"""`--write`, and `--diff --exit-code`, which must agree with it."""

import os
import shutil

import pytest

from fix_webhooks import pipeline
from fix_webhooks.api import writing
from fix_webhooks.api.fixing import fix_streams
from fix_webhooks.krm import KrmError
from fix_webhooks.loading.files import read_paths
from fix_webhooks.loading.writing import replace_files, rewrite_files
from fix_webhooks.model.install import Context

from ..support import (
    EXAMPLES,
    backend,
    command,
    configuration,
    dump,
    excluded,
    load,
    output,
    resource,
    webhook,
)

NEEDS_FIX = dump([configuration(webhook())])


def state(folder):
    """A file that was replaced has another inode, whatever it holds."""
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.name + str(path.parent): (path.read_bytes(), path.stat().st_ino) for path in files}


def test_it_touches_only_what_changes_and_a_second_run_nothing(tmp_path):
    folder = shutil.copytree(EXAMPLES / "fn-run", tmp_path / "app")
    before = state(folder)
    assert command("--diff", "--exit-code", folder).exit_code == 1
    assert command("--diff", folder).exit_code == 0
    assert state(folder) == before

    assert output("--write", folder) == b""
    after = state(folder)
    assert after.keys() == before.keys()
    assert {key.partition(".")[0] for key in after if after[key] != before[key]} == {
        *("webhook", "webhook-post-install", "webhook-upgrade")
    }
    emptied = (folder / "scanner/templates/webhook.yaml").read_text()
    assert emptied.startswith("# fix-webhooks merged") and load(emptied) == []

    assert output("--diff", "--exit-code", folder) == output("--write", folder) == b""
    assert state(folder) == after


def test_it_keeps_line_ends_the_mode_and_a_link(tmp_path):
    file, link = tmp_path / "a.yaml", tmp_path / "link.yaml"
    file.write_bytes(b"\xef\xbb\xbf# mine\r\n" + NEEDS_FIX.replace("\n", "\r\n").encode())
    file.chmod(0o640)
    link.symlink_to(file.name)
    output("--write", link)
    text = file.read_bytes()
    assert text.startswith(b"\xef\xbb\xbf# mine\r\n") and text.count(b"\n") == text.count(b"\r\n")
    assert excluded(load(text)[0]["webhooks"][0]) == ["guard"]
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("bad", ["a: [", dump([configuration(webhook(rules=3), name="b")])])
def test_one_bad_file_stops_all_writing(bad, tmp_path):
    (tmp_path / "a.yaml").write_text(NEEDS_FIX)
    (tmp_path / "z.yaml").write_text(bad)
    before = state(tmp_path)
    done = command("--write", tmp_path)
    assert done.exit_code == 1 and "z.yaml" in done.stderr
    assert state(tmp_path) == before


def test_a_file_that_cannot_be_replaced_stops_all_writing(tmp_path):
    (tmp_path / "a").write_text("old")
    os.mkfifo(tmp_path / "b")
    with pytest.raises(KrmError, match="b: cannot be written"):
        replace_files({str(tmp_path / name): b"new" for name in "ab"})
    assert (tmp_path / "a").read_text() == "old" and sorted(os.listdir(tmp_path)) == ["a", "b"]


def test_an_edit_made_during_the_fix_is_not_lost(tmp_path):
    (tmp_path / "a").write_text("edited")
    with pytest.raises(KrmError, match="was changed during the fix"):
        rewrite_files({str(tmp_path / "a"): (b"read", b"fixed")})
    assert (tmp_path / "a").read_text() == "edited"


@pytest.mark.parametrize("has_home", [True, False])
def test_an_added_object_goes_into_its_neighbours_file(has_home, tmp_path, monkeypatch):
    def add(install):
        service = install.resources.items[0]
        install.resources.add(resource("v1", "Secret", "new"), after=service if has_home else None)
        yield service.root.changed("added one")

    def fix_and_add(sources, settings, **_):
        streams = [source.parse() for source in sources]
        return fix_streams(
            streams, settings, Context(), passes=[*pipeline.FIX, add], with_output=False
        )

    monkeypatch.setattr(writing, "fix", fix_and_add)
    (tmp_path / "a.yaml").write_text(dump(backend()))
    if has_home:
        writing.write(read_paths([str(tmp_path)]))
    else:
        with pytest.raises(KrmError, match="belong to no file"):
            writing.write(read_paths([str(tmp_path)]))
    kinds = [obj["kind"] for obj in load((tmp_path / "a.yaml").read_text())]
    assert kinds == ["Service", *["Secret"] * has_home, "Deployment"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--write"], "not standard input"),
        (["--write", "-"], "not standard input"),
        (["--write", "--set=files=a.yaml", EXAMPLES / "kpt"], "cannot use files"),
        (["--exit-code"], "needs --diff"),
    ],
)
def test_wrong_usage(arguments, cause):
    done = command(*arguments, stdin=NEEDS_FIX)
    assert (done.exit_code, done.stdout) == (2, b"") and cause in done.stderr
