"""Finding, in an experiment's runs, the answers that labels may be about."""

import json
from functools import cache
from typing import NamedTuple

from tenbin.records import Answer, MetricInfo, Question, Score
from tenbin.store.database import Store, among, json_text
from tenbin.store.runs import Run


class Scored(NamedTuple):
    place: tuple[str, int, int]  # run, position and repeat: what two answers share where they can be compared
    variant: str
    question: Question
    answer: Answer
    score: Score


def labelled_answers(store: Store, run: Run, info: MetricInfo) -> list[Scored]:
    """Those of this run, then of the experiment's other runs with the very same metric, the latest first.

    The match is rough, by the question and the answer's text, so that little of a large run is read.
    """
    with store.read() as connection:
        specs = connection.execute(
            "SELECT id, spec -> 'metrics' FROM runs WHERE experiment = ? ORDER BY id <> ?, updated DESC",
            [run.experiment, run.id],
        ).fetchall()
        runs = [name for name, metrics in specs if info.version in _versions(metrics)]
        rows = connection.execute(
            f"""WITH items AS (SELECT * FROM label_items WHERE metric = $metric),
                     asked AS (
                        SELECT id AS run, position, question
                        FROM runs JOIN questions ON dataset = (spec ->> 'dataset')
                        WHERE {among("id").replace("?", "$runs")}
                          AND (question ->> 'question') IN (SELECT question FROM items))
                SELECT run, position, repeat, variant, question, text, CASE WHEN $contexts THEN contexts END,
                       status, value, reason, details
                FROM asked JOIN answers USING (run, position) JOIN scores USING (run, variant, position, repeat)
                WHERE metric = $metric AND (NOT $answer OR text IN (SELECT unnest(answers) FROM items))
                ORDER BY list_position(from_json($runs, '["VARCHAR"]'), run), position, repeat, variant""",
            {"metric": info.name, "runs": json_text(runs)}
            | {part: part in info.needs for part in ("answer", "contexts")},
        ).fetchall()
    read_question = cache(Question.model_validate_json)
    return [
        Scored(
            (name, position, repeat),
            variant,
            read_question(question),
            Answer(text=text, contexts=json.loads(contexts) if contexts else None),
            Score(status=status, value=value, reason=reason, details=json.loads(details) if details else {}),
        )
        for name, position, repeat, variant, question, text, contexts, status, value, reason, details in rows
    ]


def _versions(metrics: str) -> set[str]:
    return {MetricInfo.model_validate(keys).version for keys in json.loads(metrics)}
