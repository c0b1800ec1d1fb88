"""What has been paid, and what jobs under way may still pay."""

from tenbin.store.database import Store, among, json_text
from tenbin.store.runs import is_alive


def record_allowance(store: Store, job: str, since: float, budget: float) -> None:
    with store.write() as connection:
        connection.execute("DELETE FROM allowances WHERE run = ?", [job])
        connection.execute("INSERT INTO allowances VALUES (?, ?, ?)", [job, since, budget])


def committed_since(store: Store, since: float) -> float:
    """US dollars paid since then, plus the unspent allowance of each job whose run lock is held."""
    with store.write() as connection:
        [(paid,)] = connection.execute("SELECT coalesce(sum(cost), 0) FROM calls WHERE time >= ?", [since]).fetchall()
        unspent = connection.execute(
            """SELECT allowances.run, greatest(any_value(budget) - coalesce(sum(cost), 0), 0) FROM allowances
               LEFT JOIN calls ON calls.run = allowances.run AND calls.time >= allowances.time GROUP BY 1"""
        ).fetchall()
        # Checked inside the store's lock, so that a job cannot pay and end between the sums and the check.
        held = {job: dollars for job, dollars in unspent if is_alive(store, job)}
        connection.execute(f"DELETE FROM allowances WHERE NOT {among('run')}", [json_text(list(held))])
    return float(paid + sum(held.values()))
