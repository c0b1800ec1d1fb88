"""The values that pass between layers."""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from tenbin.digest import digest
from tenbin.text import column_key

# Told (stage, done, total) as long work advances.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    """The Progress of a caller who is not watching."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Turn(Record):
    role: Literal["system", "user", "assistant"]
    content: str


class Document(Record):
    path: str  # inside the corpus, with forward slashes
    text: str  # Markdown


class Passage(Record):
    """A piece of text that an answer may draw on: a retrieved chunk, or one that the dataset gives."""

    text: str
    source: str | None = None
    heading: tuple[str, ...] = ()
    span: tuple[int, int] | None = None  # offsets in the document's text
    page: int | None = None
    gold: bool | None = None  # whether it hits the question's gold source; None where that is unknown


class Question(Record):
    id: str
    question: str
    reference: tuple[str, ...] = ()  # alternatives, any of which is right
    source: tuple[str, ...] = ()
    evidence: str | None = None
    category: str | None = None
    history: tuple[Turn, ...] = ()
    contexts: tuple[Passage, ...] | None = None
    answerable: bool = True
    columns: dict[str, JsonValue] = {}  # every other column, by its name in the file

    def column(self, name: str) -> JsonValue:
        """The value of any column, standard or not; None where this row has none."""
        wanted = column_key(name)
        if wanted != "columns" and wanted in Question.model_fields:
            value: JsonValue = self.model_dump(mode="json", include={wanted})[wanted]
            return value
        return next((value for key, value in self.columns.items() if column_key(key) == wanted), None)

    def identity(self) -> str:
        """Equal for two rows that ask the same thing and expect the same answer, whatever their ids."""
        return digest(self.question, self.history, self.reference, self.answerable)


class Usage(Record):
    """What one reply took. None is unknown, which is never shown as 0."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    latency: float | None = None  # seconds
    cost: float | None = None  # US dollars


class Answer(Record):
    text: str | None = None  # None for a retrieval-only variant, or where `error` says why
    contexts: tuple[Passage, ...] | None = None  # best first; None where the variant has no passages
    error: str | None = None
    usage: Usage = Usage()  # of the reply itself, also where it came from the cache


class Score(Record):
    status: Literal["scored", "unscored", "not_applicable"] = "scored"
    value: float | None = None
    reason: str = ""  # the judge's reason, or the cause of there being no value
    details: dict[str, JsonValue] = {}


class Cell(Record):
    """One variant's answer to one question, with its scores by metric."""

    variant: str
    position: int  # of the question in the dataset
    repeat: int
    answer: Answer
    scores: dict[str, Score]


class Exchange(Record):
    """One question and its answer in production."""

    time: float  # Unix seconds
    question: str
    answer: str | None = None
    contexts: tuple[Passage, ...] | None = None
    history: tuple[Turn, ...] = ()
    prompt_version: str | None = None
    id: str | None = None  # tells apart identical requests of one instant

    def key(self) -> str:
        """The same in whichever file, line or format it is met."""
        texts = [passage.text for passage in self.contexts or ()]
        return digest(round(self.time * 1000), self.id, self.question, self.answer, texts, self.history)

    def asked(self) -> Question:
        return Question(id="", question=self.question, history=self.history)


# What a metric must have to apply to a row:
#   answer, contexts: the variant gives them
#   answerable:       the question is not marked unanswerable
#   reference:        answerable, with a reference answer
#   expectation:      a reference answer, or the knowledge that declining is right
#   gold:             answerable, with a gold source or evidence
#   model:            the variant prompts a model, which can be asked again
Need = Literal["answer", "contexts", "answerable", "reference", "expectation", "gold", "model"]


class MetricInfo(Record):
    """Everything that a reader of scores must know about their metric."""

    name: str
    needs: tuple[Need, ...]
    low: float
    high: float
    pass_mark: float | None = None
    higher_is_better: bool = True
    judge: str | None = None  # the model's name, or "builtin"; None for a formula
    definition: dict[str, JsonValue] = {}  # the rubric or parameters, whole

    @property
    def version(self) -> str:
        """Scores may be set side by side only where this is equal."""
        return digest(self)[:12]

    @property
    def judges(self) -> tuple[str, ...]:
        """The judge, or each member of a panel."""
        panel = self.definition.get("panel")
        return tuple(map(str, panel)) if isinstance(panel, list) else (self.judge,) if self.judge else ()

    @property
    def kind(self) -> str | None:
        """rubric, checklist, geval or pairwise; None for any other metric."""
        return str(self.definition["type"]) if "type" in self.definition else None

    @property
    def criteria(self) -> list[str]:
        """The names of a checklist's criteria; empty for any other metric."""
        found = self.definition["criteria"] if self.kind == "checklist" else None
        return list(found) if isinstance(found, dict) else []

    @property
    def baseline(self) -> str | None:
        """For a pairwise metric, the variant that every answer is set against."""
        return str(self.definition["baseline"]) if self.kind == "pairwise" else None

    def passes(self, value: float | None) -> bool | None:
        if value is None or self.pass_mark is None:
            return None
        return value >= self.pass_mark if self.higher_is_better else value <= self.pass_mark
