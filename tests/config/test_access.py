import pytest

from tenbin.config.paths import without_paths
from tenbin.config.settings import Access


@pytest.mark.parametrize(
    ("email", "role"),
    [
        ("desk@example.com", "editor"),
        ("Desk@Example.COM", "editor"),
        ("other@example.com", "viewer"),
        ("des\u212a@example.com", None),
        ("other@mail.example.com", None),
        ("other@notexample.com", None),
        ("other@example.com.example.org", None),
        ("desk@example.com@example.org", None),
        ("example.com", None),
    ],
)
def test_a_role_comes_from_the_whole_address_or_the_whole_domain(email, role):
    assert Access(viewers=["@example.com"], editors=["DESK@example.com"]).role_of(email) == role


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Cannot load local:/srv/models/ours: gone", "Cannot load local:…/ours: gone"),
        ("No such file: '/srv/rag/rules.txt'", "No such file: '…/rules.txt'"),
        (r"C:\Users\me\rag\system.py:answer failed", "…/system.py:answer failed"),
        ("https://example.com/v1/chat, ${URL}/v1/ask, handbook/pay/a.md, 1/2/2027, 入力/出力/結果", None),
    ],
)
def test_absolute_paths_are_cut_to_their_last_name(message, shown):
    assert without_paths(message) == (shown or message)


def test_a_home_folder_with_spaces_goes_whole(monkeypatch):
    monkeypatch.setenv("TENBIN_HOME", "/srv/our team/state")
    assert without_paths("Cannot use /srv/our team/state/index/abc") == "Cannot use …/abc"
