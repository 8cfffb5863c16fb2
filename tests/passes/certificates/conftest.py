import pytest

from ...support import command, dump, load


@pytest.fixture
def fix(tmp_path):
    """`again` and `previous` are lists of objects. The outcome has the output's `objects`."""

    def run(objects, *flags, again=None, previous=None):
        for name, content in (("again", again), ("previous", previous)):
            (tmp_path / name).write_text(dump(content or []))
        flags += ("--again", tmp_path / "again") * (again is not None)
        flags += (f"--set=previous={tmp_path / 'previous'}",) * (previous is not None)
        outcome = command(*flags, stdin=objects)
        outcome.objects = load(outcome.stdout) if "--diff" not in flags else []
        return outcome

    return run
