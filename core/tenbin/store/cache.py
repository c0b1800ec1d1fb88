"""Looking up cached replies. The journal writes them."""

from collections.abc import Sequence

from tenbin.store.database import Store, among, json_text


def cached_keys(store: Store, only_run: str | None = None) -> set[str]:
    """Known up front, so that a miss costs no connection."""
    return {key for (key,) in store.rows("SELECT key FROM cache WHERE run = coalesce(?, run)", only_run)}


def cached_values(store: Store, run_id: str, keys: Sequence[str]) -> dict[str, str]:
    """For each key the value that this run stored itself, else the newest."""
    query = f"SELECT key, value FROM cache WHERE {among('key')} ORDER BY run = ?, time"
    return dict(store.rows(query, json_text(keys), run_id))
