import time
from pathlib import Path

import pytest

from tenbin.workflows.sharing import find_link, live_links


def new_token(cli, *arguments):
    address = cli("links", "new", *arguments).stdout.strip()
    assert address.startswith("https://host/tenbin/?key=")
    return address.partition("key=")[2]


def test_links_are_made_listed_and_revoked_and_only_hashes_are_kept(cli, store):
    assert "no address yet" in cli("links", "new", "viewer").stderr
    for url in ("host:8501", "http://[", "https://host/?a=1"):
        assert "not the address of a dashboard" in cli("links", "new", "viewer", "--url", url).stderr
    viewer = new_token(cli, "viewer", "--url", "https://host/tenbin/")
    rater = new_token(cli, "rater", "--name", "サポート　窓口")
    assert len(viewer) >= 43
    listed = cli("links").stdout
    kept = "".join(path.read_text(encoding="utf-8") for path in store.home.rglob("*") if path.is_file())
    assert "サポート 窓口" in listed and viewer not in listed + kept
    link = find_link(store.home, viewer)
    assert link.role == "viewer"
    assert [find_link(store.home, wrong) for wrong in ("", viewer[:-1], link.token_hash, "鍵")] == [None] * 4

    assert cli("links", "revoke").exit_code == cli("links", "revoke", link.id, "typo").exit_code == 2
    assert find_link(store.home, viewer)
    cli("links", "revoke", link.id)
    assert not find_link(store.home, viewer) and find_link(store.home, rater)
    cli("links", "revoke", "--all")
    assert not live_links(store.home)


def test_a_link_expires(cli, store, monkeypatch):
    token = new_token(cli, "viewer", "--days", 1, "--url", "https://host/tenbin")
    now = time.time()
    for hours, works in ((23, True), (25, False)):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        assert bool(find_link(store.home, token)) is works


@pytest.mark.parametrize(
    ("settings", "options", "problem"),
    [
        ("", ["--address", "0.0.0.0"], "would show nothing"),
        ("", ["--share", "--url", "host"], "not the address of a dashboard"),
        ("[access]", ["--share"], "links do not work"),
        ('[access]\nviewers = ["example.com"]', [], "neither name@example.com nor @example.com"),
        ('[access]\nviewers = ["*@example.com"]', [], "neither name@example.com nor @example.com"),
        ('[access]\nviewers = ["a@example.com"]\neditors = ["A@example.com"]', [], "two roles"),
    ],
)
def test_a_dashboard_that_could_not_work_is_not_started(cli, settings, options, problem):
    Path("tenbin.toml").write_text(settings)
    result = cli("ui", *options)
    assert result.exit_code == 2 and problem in result.stderr
