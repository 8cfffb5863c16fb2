import shutil

import pytest

from ..support import EXAMPLES
from . import api_server
from .tools import version_id, versions


@pytest.fixture(params=versions("kustomize"), ids=version_id)
def kustomize(request):
    return request.param


@pytest.fixture(params=versions("helm"), ids=version_id)
def helm(request):
    return request.param


@pytest.fixture
def examples(tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(EXAMPLES, tmp_path / "examples")


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    with api_server.running(tmp_path_factory.mktemp("api-server")) as server:
        yield server


@pytest.fixture
def server(running_server):
    yield running_server
    running_server.remove_webhooks()
    running_server.disconnect()
