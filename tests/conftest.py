import os
from pathlib import Path

import pytest
from hypothesis import settings

from tenbin.store import Store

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
