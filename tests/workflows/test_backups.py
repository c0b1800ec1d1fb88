import threading
import time
import zipfile
from pathlib import Path

import pytest

import tenbin
from tenbin.files import write_whole
from tenbin.ingest.figures import figure_file
from tenbin.store import Store, list_runs, load_cells
from tenbin.store.runs import run_lock
from tenbin.workflows import library
from tenbin.workflows.sharing import create_link, live_links
from tests.experiments import write_experiment
from tests.stored import stored_run


def run_ids(store):
    return [run.id for run in list_runs(store)]


def test_a_backup_made_during_a_run_restores_and_resumes(store, endpoint, cli, monkeypatch, tmp_path):
    library.save_dataset(store, "質問", ("q.csv", b"question\nWhy?\n"))
    write_whole(figure_file("abc"), b"picture")
    write_whole(store.home / "index" / "rebuilt", b"")
    create_link(store, "editor", url="http://host")
    Path("tenbin.toml").write_text("[endpoints.openai]\nmax_concurrency = 2")
    backed_up = threading.Event()
    endpoint.script = lambda seen: None if backed_up.is_set() else time.sleep(0.2)
    running = threading.Thread(target=tenbin.run, args=(write_experiment(40),))
    running.start()
    try:
        while running.is_alive() and not any(run.answered for run in list_runs(store)):
            time.sleep(0.1)
        archive = cli("backup").stdout.strip()
    finally:
        backed_up.set()
        running.join()
    [original] = list_runs(store)
    assert original.complete and Path(archive).stat().st_mode & 0o077 == 0

    monkeypatch.setenv("TENBIN_HOME", str(tmp_path / "new"))
    assert cli("restore", archive).exit_code == 0
    restored = Store()
    [run] = list_runs(restored)
    assert run.state == "interrupted" and 0 < run.answered < run.planned
    assert all(cell.scores for cell in load_cells(restored, run))
    assert library.read_dataset(library.find_entry(restored, "datasets", "datasets/質問"))[0].question == "Why?"
    assert figure_file("abc").read_bytes() == b"picture"
    assert not live_links(restored.home) and not (restored.home / "index").exists()
    assert cli("resume", run.id).exit_code == 0
    scores = [[cell.scores for cell in load_cells(each, run)] for each in (store, restored)]
    assert scores[0] == scores[1]


def test_a_restore_replaces_a_store_only_when_asked_and_keeps_it(store, cli):
    first = stored_run(store, {"A": [5]})
    (store.home / "tenbin.toml").write_text('[access]\neditors = ["left@example.com"]')
    archive = tenbin.backup("first.zip")
    second = stored_run(store, {"A": [1]})
    (store.home / "tenbin.toml").write_text("[access]")
    refused = cli("restore", archive)
    assert refused.exit_code == 2 and "--replace" in refused.stderr
    with run_lock(store, second.id, 0), pytest.raises(tenbin.InputError, match="still running"):
        tenbin.restore(archive, replace=True)
    assert run_ids(store) == [second.id, first.id]
    aside = tenbin.restore(archive, replace=True)
    assert run_ids(store) == [first.id] and run_ids(Store(aside)) == [second.id, first.id]
    assert (store.home / "tenbin.toml").read_text() == "[access]"
    assert sorted(zipfile.ZipFile(tenbin.backup()).namelist()) == ["tenbin.duckdb", "tenbin.toml"]


def test_a_store_past_reading_can_be_replaced(store):
    run = stored_run(store, {"A": [5]})
    archive = tenbin.backup()
    store.path.write_bytes(b"ruined")
    tenbin.restore(archive, replace=True)
    assert run_ids(store) == [run.id]


@pytest.mark.parametrize("fault", ["cut", "flipped", "foreign", "missing", "newer"])
def test_a_bad_archive_changes_nothing(store, cli, tmp_path, fault):
    run = stored_run(store, {"A": [5]})
    archive = tenbin.backup()
    data = archive.read_bytes()
    if fault == "cut":
        archive.write_bytes(data[: len(data) // 2])
    elif fault == "flipped":
        archive.write_bytes(data[:500] + bytes([data[500] ^ 0xFF]) + data[501:])
    elif fault == "foreign":
        zipfile.ZipFile(archive, "w").close()
    elif fault == "missing":
        archive.unlink()
    else:
        newer = Store(tmp_path / "newer")
        with newer.write() as connection:
            connection.execute("INSERT INTO migrations VALUES ('9999_future')")
        mark = zipfile.ZipFile(archive).comment
        with zipfile.ZipFile(archive, "w") as rewritten:
            rewritten.comment = mark
            rewritten.write(newer.path, newer.path.name)
    assert cli("restore", archive, "--replace").exit_code == 2
    assert run_ids(store) == [run.id]
    assert sorted(path.name for path in store.home.iterdir()) == ["locks", "tenbin.duckdb"]


def test_a_backup_overwrites_nothing_and_says_what_is_wrong(store, cli):
    assert "holds no store" in cli("backup").stderr
    stored_run(store, {"A": [5]})
    Path("kept.zip").write_text("mine")
    assert "exists already" in cli("backup", "kept.zip").stderr and Path("kept.zip").read_text() == "mine"
    assert "lost together" in cli("backup", store.home).stderr
    assert "Check that it exists" in cli("backup", "nowhere/backup.zip").stderr
