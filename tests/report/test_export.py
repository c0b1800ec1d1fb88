from tenbin.records import Answer, Question, Score
from tenbin.report import export
from tenbin.report.export import export_rows
from tests.stored import NOT_APPLICABLE, PENDING, UNSCORED, stored_run

METRIC = "answer_correctness"


def test_a_reference_is_null_text_or_alternatives(store):
    questions = [Question(id=f"00{n}", question="?", reference=("a", "b")[:n]) for n in range(3)]
    rows = list(export_rows(store, stored_run(store, {"A": [5, 3, 4]}, questions=questions)))
    assert [(row["id"], row["reference"], row["passed"][METRIC]) for row in rows] == [
        ("000", None, True),
        ("001", "a", False),
        ("002", ["a", "b"], True),
    ]
    assert rows[0]["contexts"] == [{"source": "rules.md", "text": "Passage 0"}]
    assert (rows[0]["reasons"], rows[0]["judges"]) == ({METRIC: "It earns 5."}, {METRIC: "openai:judge"})


def test_every_missing_score_has_its_cause_unless_it_does_not_apply(store):
    def answer(variant, position, repeat):
        return Answer(error="Timed out.") if position == 0 else Answer(text="x")

    scores = [Score(status="unscored", reason="Timed out."), UNSCORED, NOT_APPLICABLE, PENDING]
    run = stored_run(store, {"A": scores}, answer=answer, state="stopped", message="The budget ran out.")
    rows = list(export_rows(store, run))
    assert [row["error"] for row in rows] == ["Timed out.", f"{METRIC}: {UNSCORED.reason}", None, "The budget ran out."]
    assert all(row["scores"] == row["passed"] == {METRIC: None} for row in rows)


def test_rows_come_in_order_and_end_where_a_race_dropped_the_variant(store, monkeypatch):
    monkeypatch.setattr(export, "_BATCH", 4)
    scores = {"A": [[PENDING] * 2, [1, 1], [PENDING] * 2], "B": [[5, 5]] * 3}
    rows = list(export_rows(store, stored_run(store, scores, race=True, dropped={"A": 1})))
    assert {(row["variant"], row["partial"]) for row in rows} == {("A", True), ("B", False)}
    assert " ".join(f"{row['variant']}{row['id']}{row['repeat']}" for row in rows) == (
        "Aq10 Aq11 Bq00 Bq01 Bq10 Bq11 Bq20 Bq21"
    )
