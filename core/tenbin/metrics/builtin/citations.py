"""An answer without what only surrounds it: citations, whose numbers are no claims, and a model's thinking."""

import re

from tenbin.metrics.base import Case
from tenbin.text import without_thinking

_LABEL = r"(?:sources?|references?|citations?|出典|出所|参照元?|引用元|参考(?:資料|文献))"
_NUMBERED = r"(?:source|doc(?:ument)?|chunk|passage|context|ref|資料|文書|出典|参考|チャンク)"
_CITATION = re.compile(
    rf"""[\[【(（]\s?{_LABEL}\s?[:：][^\]】)）\n]{{1,200}}[\]】)）]
    |[\[【(（]\s?(?:{_NUMBERED}[\s_#-]?\d{{1,4}}[,、]?\s?){{1,9}}[\]】)）]
    |【\d{{1,3}}(?:[:†][^】\n]{{1,80}})?】
    |\[\d{{1,2}}(?:,\s?\d{{1,2}}){{1,9}}\](?=[.。]|$)
    |^[ *_>-]{{0,6}}{_LABEL}\**[:：][^\n]{{0,200}}?(?:\.(?:md|pdf|docx?|txt|html?)\b|https?://)[^\n]{{0,200}}$
    |(?<=\])\(https?://[^\s)]{{1,500}}\)""",
    re.I | re.M | re.X,
)
_ASKS_FOR_SOURCE = re.compile(
    r"\b(?:source|url|link|website|(?:which|what) (?:document|file|policy|page|article|section))|"
    r"URL|リンク|出典|根拠|何条|どの(?:文書|資料|規程|規則|条)|どこに(?:書|記載|載)",
    re.I,
)


def plain_answer(case: Case) -> str:
    answer = without_thinking(case.answer or "")
    return answer if _ASKS_FOR_SOURCE.search(case.question.question) else _CITATION.sub("", answer)
