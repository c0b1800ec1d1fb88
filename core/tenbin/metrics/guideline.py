"""What to tell people who grade in a judge's place."""

from tenbin.metrics import catalogue
from tenbin.metrics.rubric import rubric_guideline, shipped_rubric, shipped_rubrics
from tenbin.records import MetricInfo
from tenbin.text import Language

_PLAIN = {
    "en": "{summary}\n\nThe score runs from {low:g} to {high:g}.",
    "ja": "「{name}」の観点で評価してください。\n\n点数は{low:g}から{high:g}までです。",
}


def guideline(info: MetricInfo, language: Language) -> str:
    """The metric's criteria and levels as plain text, without its examples or the format of a model's reply."""
    own = info.definition.get("guideline")
    if isinstance(own, dict):
        return str(own[language])
    name = str(info.definition.get("use", info.name))
    if name in shipped_rubrics():  # scored by the builtin judge
        return rubric_guideline(shipped_rubric(name)[language], language)
    summary = catalogue.find_entry(name).summary
    return _PLAIN[language].format(summary=summary, name=info.name, low=info.low, high=info.high)
