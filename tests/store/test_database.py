from concurrent.futures import ThreadPoolExecutor

import pytest

from tenbin.errors import InputError
from tenbin.store import Store, database
from tenbin.store.database import insert


def test_a_later_migration_is_applied_once_and_keeps_the_rows(store, tmp_path, monkeypatch):
    with store.write() as connection:
        insert(connection, "documents", [{"hash": "h", "document": "kept"}])
    later = tmp_path / "9999_later.sql"
    later.write_text("ALTER TABLE documents ADD COLUMN size INTEGER DEFAULT 7")
    monkeypatch.setattr(database, "_MIGRATIONS", [*database._MIGRATIONS, later])
    assert Store().rows("FROM documents") == Store().rows("FROM documents") == [("h", "kept", 7)]


def test_a_store_from_a_newer_version_is_refused_untouched(store):
    with store.write() as connection:
        insert(connection, "migrations", [{"name": "9999_later"}])
    before = store.path.read_bytes()
    with pytest.raises(InputError, match="newer version"), Store().write():
        pass
    assert store.path.read_bytes() == before


def test_a_failed_transaction_leaves_nothing(store):
    with pytest.raises(ZeroDivisionError), store.write() as connection:
        insert(connection, "documents", [{"hash": "h", "document": "lost"}])
        raise ZeroDivisionError
    assert store.rows("FROM documents") == []


def test_threads_read_and_write_in_turn(store):
    def visit(index):
        with store.write() as connection:
            insert(connection, "documents", [{"hash": str(index), "document": "'); DROP TABLE runs; -- \0"}])
        return store.rows("SELECT document FROM documents WHERE hash = ?", str(index))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(visit, range(16))) == [[("'); DROP TABLE runs; -- \0",)]] * 16
