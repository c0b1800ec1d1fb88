"""A stored run with every kind of answer that a diagnosis tells apart."""

from tests.stored import CORRECTNESS, NOT_APPLICABLE, UNSCORED, make_questions, stored_run

BOTH = (CORRECTNESS, CORRECTNESS.model_copy(update={"name": "retrieval_correctness"}))


def graded(retrieval, answer):
    return {"retrieval_correctness": retrieval, "answer_correctness": answer}


def diagnosed_run(store, names=("old", "new")):
    """Questions 8 and 9 are unanswerable, 7 has no reference, and both variants fail 3, 5 and 9."""
    rest = [(NOT_APPLICABLE, NOT_APPLICABLE), (NOT_APPLICABLE, 5), (NOT_APPLICABLE, 1)]
    old = [(5, 5), (4, 4), (5, 2), (5, 2), (3, 5), (1, 1), (5, UNSCORED), *rest]
    new = [(5, 5), (5, 5), (5, 5), (5, 1), (1, 1), (2, 1), (5, 5), *rest]
    questions = make_questions(10)
    questions[8:] = [question.model_copy(update={"answerable": False}) for question in questions[8:]]
    scores = {name: [graded(*pair) for pair in row] for name, row in zip(names, (old, new), strict=False)}
    return stored_run(store, scores, metrics=BOTH, questions=questions)
