"""A failing record as a question of a dataset."""

from datetime import UTC, datetime

from tenbin.records import Exchange, Score
from tenbin.store import Store
from tenbin.workflows import library


def keep_as_question(store: Store, dataset: str, exchange: Exchange, score: Score) -> library.Entry:
    """Add it to the library's dataset of this name, which is made if need be. The logged answer is no reference."""
    columns = {
        "logged_answer": exchange.answer,
        "logged_at": datetime.fromtimestamp(exchange.time, UTC).isoformat(timespec="seconds"),
        "prompt_version": exchange.prompt_version,
        "judge_reason": score.reason,
    }
    question = exchange.asked().model_copy(update={"id": "1", "contexts": exchange.contexts, "columns": columns})
    try:
        return library.save_questions(store, dataset, [question])
    except library.NameTaken:
        return library.append_question(store, f"datasets/{library.safe_name(dataset)}", question)
