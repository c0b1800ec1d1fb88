import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from tenbin.cli import main
from tenbin.store import Store
from tests.endpoint import Endpoint

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Every test has its own working folder and store, and none of the developer's keys."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "AZURE_", "TENBIN_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("TENBIN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def store():
    return Store()


@pytest.fixture(scope="session")
def public_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not beside the checkout")
    return folder


@pytest.fixture
def endpoint(monkeypatch):
    """A loopback server that `openai:` models reach through the real SDK."""
    with Endpoint() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789abcdef")
        yield server


@pytest.fixture
def cli():
    """Runs `tenbin ARGUMENTS` in this process. An unexpected exception fails the test."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
