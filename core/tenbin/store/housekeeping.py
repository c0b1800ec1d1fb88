"""Renaming experiments and deleting runs."""

import json

from filelock import Timeout

from tenbin.errors import InputError
from tenbin.store.database import Store, among, json_text
from tenbin.store.runs import Run, list_runs, run_lock, stop_flag

# The tables whose rows go with a run, and their columns that name it.
OWNED = {
    "answers": ["run"],
    "scores": ["run"],
    "notes": ["run"],
    "decisions": ["run_a", "run_b"],
    "allowances": ["run"],
}


def rename_experiment(store: Store, name: str, new_name: str, *, merge: bool = False) -> None:
    """Rename all of its runs. Only with `merge` may they join another experiment's."""
    if not (new_name := new_name.strip()):
        raise InputError("The name is empty. Type one.")
    with store.write() as connection:
        taken = connection.execute("SELECT 1 FROM runs WHERE experiment = ?", [new_name]).fetchone()
        if taken and new_name != name and not merge:
            raise InputError("Another experiment is named '{name}'. Choose another name.", name=new_name)
        for run_id, text in connection.execute("SELECT id, spec FROM runs WHERE experiment = ?", [name]).fetchall():
            spec = json.loads(text)
            spec["experiment"]["name"] = new_name
            connection.execute(
                "UPDATE runs SET experiment = ?, spec = ? WHERE id = ?", [new_name, json.dumps(spec), run_id]
            )


def delete_run(store: Store, run: Run) -> None:
    """Remove its rows, and the inputs that no other run uses. Cached replies and people's labels stay."""
    for other in list_runs(store):
        if other.spec.answers_from == run.id and not other.complete:
            raise InputError(
                "Run {other} is judging this run's answers again, and still needs them. Finish or delete it first.",
                other=other.id,
            )
    try:
        with store.lock("launch"), run_lock(store, run.id, timeout=0.5), store.write() as connection:
            connection.execute("DELETE FROM runs WHERE id = ?", [run.id])
            for table, columns in OWNED.items():
                connection.execute(f"DELETE FROM {table} WHERE ? IN ({', '.join(columns)})", [run.id])
            # What was paid stays paid, or deleting runs would refill the monthly budget.
            connection.execute("UPDATE calls SET run = 'deleted' WHERE run = ?", [run.id])
            connection.execute(
                "DELETE FROM questions WHERE dataset = ? AND dataset NOT IN (SELECT spec ->> 'dataset' FROM runs)",
                [run.spec.dataset],
            )
            connection.execute(
                f"""DELETE FROM corpora WHERE {among("corpus")}
                    AND corpus NOT IN (SELECT unnest(spec ->> '$.corpora.*') FROM runs)""",
                [json_text(list(run.spec.corpora.values()))],
            )
            connection.execute("DELETE FROM documents WHERE hash NOT IN (SELECT document FROM corpora)")
    except Timeout:
        raise InputError("Run {run} is still running. Stop it, then delete it.", run=run.id) from None
    stop_flag(store, run.id).unlink(missing_ok=True)
