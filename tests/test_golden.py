"""Whole commands. A case has `args`, `stdin` and `files`; `make goldens` writes the rest."""

import shlex
from pathlib import Path

import pytest

from .support import command


@pytest.mark.golden_test("golden/*/*.yaml")
def test_command(golden, tmp_path, monkeypatch):
    work = tmp_path / "work"
    work.mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("COLUMNS", "100")
    for name, value in (golden.get("env") or {}).items():
        monkeypatch.setenv(name, value)
    files = golden.get("files") or {}
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)

    outcome = command(*shlex.split(golden.get("args") or ""), stdin=golden.get("stdin") or "")

    written = {
        name: Path(name).read_text() for name in files if Path(name).read_text() != files[name]
    }
    assert outcome.exit_code == golden.out["exit_code"]
    assert (outcome.stderr or None) == golden.out.get("stderr")
    assert (outcome.stdout.decode() or None) == golden.out.get("stdout")
    assert (written or None) == golden.out.get("written")
