"""What things are called on screen."""

from tenbin.report.i18n import t


def metric_title(name: str) -> str:
    """The standard metrics in words. Any other goes by the name that the experiment gave it."""
    titles = {
        "answer_correctness": t("Answer correctness"),
        "retrieval_correctness": t("Retrieval correctness"),
        "faithfulness": t("Faithfulness"),
    }
    return titles.get(name, name)


def score_text(value: float) -> str:
    return f"{round(value, 3):g}"
